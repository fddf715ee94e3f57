package io.ebbcache.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCachingProvider;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.manual.Page.Cell;
import io.ebbcache.settings.CacheKey;
import io.ebbcache.settings.ManagerKey;
import io.ebbcache.settings.Settings;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the tables of keys, defaults, ranges, policies and setters equal to the code. */
class SettingsTableTest {
  private static final Page SETTINGS = Page.read(Path.of("docs/settings.md"));
  private static final Pattern RANGE = Pattern.compile("(\\d+) to ([\\d,]*\\d)\\.");

  record Row(String key, Cell byDefault, String meaning) {
    /** Returns the default as a value, or null where it is told in words. */
    String defaultValue() {
      String first = byDefault.text().split(" ", -1)[0];
      return first.matches("\\d+") || byDefault.code().contains(first) ? first : null;
    }

    @Override
    public String toString() {
      return key;
    }
  }

  @Test
  void managerKeys_areThoseOfTheCode() {
    assertThat(rows("Manager keys").map(Row::key))
        .containsExactlyInAnyOrderElementsOf(names(ManagerKey.values()));
  }

  @Test
  void cacheKeys_areThoseOfTheCode() {
    assertThat(rows("Cache keys").map(Row::key))
        .containsExactlyInAnyOrderElementsOf(names(CacheKey.values()));
  }

  static Stream<Row> managerDefaults() {
    return rows("Manager keys").filter(row -> row.defaultValue() != null);
  }

  @ParameterizedTest
  @MethodSource("managerDefaults")
  void managerDefault_whenWrittenOut_changesNothing(Row row) {
    Map<String, String> written = Map.of(row.key(), row.defaultValue());
    Settings explicit = PartialSettings.load(written);
    Settings implicit = PartialSettings.load(PartialSettings.missingFrom(written));

    assertThat(explicit.manager()).isEqualTo(implicit.manager());
    assertThat(explicit.redis()).isEqualTo(implicit.redis());
  }

  static Stream<Row> cacheDefaults() {
    return rows("Cache keys")
        .filter(row -> row.defaultValue() != null && !PartialSettings.isForRedis(row.key()));
  }

  @ParameterizedTest
  @MethodSource("cacheDefaults")
  void cacheDefault_whenWrittenOut_changesNothing(Row row) {
    assertThat(inEffect(Map.of("cache.*." + row.key(), row.defaultValue())))
        .isEqualTo(inEffect(Map.of()));
  }

  static Stream<Row> ranges() {
    return rows("Manager keys").filter(row -> RANGE.matcher(row.meaning()).find());
  }

  @ParameterizedTest
  @MethodSource("ranges")
  void range_isWhatIsAccepted(Row row) {
    var range = RANGE.matcher(row.meaning()).results().findFirst().orElseThrow();
    int least = Integer.parseInt(range.group(1));
    int most = Integer.parseInt(range.group(2).replace(",", ""));

    load(row.key(), least);
    load(row.key(), most);
    assertThatThrownBy(() -> load(row.key(), least - 1)).isInstanceOf(CacheException.class);
    assertThatThrownBy(() -> load(row.key(), most + 1)).isInstanceOf(CacheException.class);
  }

  @Test
  void policies_areThoseOfTheCode() {
    List<String> policies = names(MaxmemoryPolicy.values());

    assertThat(SETTINGS.rowsUnder("Values"))
        .filteredOn(row -> row.get(0).text().equals("Policy"))
        .flatMap(row -> row.get(1).code())
        .containsExactlyInAnyOrderElementsOf(policies);
    assertThat(firstColumn(Page.read(Path.of("docs/memory.md")), "Policies"))
        .containsExactlyInAnyOrderElementsOf(policies);
  }

  @Test
  void setters_areThoseThatEbbConfigurationAdds() {
    assertThat(firstColumn(SETTINGS, "EbbConfiguration"))
        .isSubsetOf(setters(EbbConfiguration.class))
        .containsAll(
            setters(EbbConfiguration.class).stream()
                .filter(name -> !setters(MutableConfiguration.class).contains(name))
                .toList());
  }

  private static Stream<Row> rows(String heading) {
    return SETTINGS.rowsUnder(heading).stream()
        .map(cells -> new Row(cells.get(0).text(), cells.get(1), cells.get(2).text()));
  }

  private static List<String> firstColumn(Page page, String heading) {
    return page.rowsUnder(heading).stream().flatMap(row -> row.get(0).code().stream()).toList();
  }

  private static List<String> names(Object[] constants) {
    return Arrays.stream(constants).map(Object::toString).toList();
  }

  private static List<String> setters(Class<?> type) {
    return Arrays.stream(type.getMethods())
        .map(Method::getName)
        .filter(name -> name.startsWith("set"))
        .toList();
  }

  private static void load(String key, int value) {
    PartialSettings.load(Map.of(key, value));
  }

  @SuppressWarnings("unchecked")
  private static EbbConfiguration<?, ?> inEffect(Map<String, ?> settings) {
    var properties = new Properties();
    properties.putAll(settings);
    try (var provider = new EbbCachingProvider()) {
      Cache<Object, Object> cache =
          provider
              .getCacheManager(PartialSettings.NO_FILE, null, properties)
              .createCache("any", new MutableConfiguration<>());
      return cache.getConfiguration(EbbConfiguration.class);
    }
  }
}
