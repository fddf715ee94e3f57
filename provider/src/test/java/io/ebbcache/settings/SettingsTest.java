package io.ebbcache.settings;

import static io.ebbcache.settings.Samples.file;
import static io.ebbcache.settings.Samples.properties;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.ebbcache.EbbCache;
import io.ebbcache.Jitter;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.OnOom;
import io.ebbcache.settings.ManagerSettings.ExpiryClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static final Path MANUAL = Path.of("../docs/settings.md");

  @Test
  void load_nothingSet_givesTheDefaults() {
    assertThat(file("").manager())
        .isEqualTo(
            new ManagerSettings(
                0, 0, MaxmemoryPolicy.NOEVICTION, 5, 10, 20, 0.25, ExpiryClock.EXACT, false));
    assertThat(file("").forCache("a")).hasAllNullFieldsOrProperties();
    assertThat(file("").defaultTtl()).isEqualTo(EbbCache.FOREVER);
  }

  @Test
  void load_everyKey_reachesItsComponent() {
    Settings settings =
        file(
            """
            maxmemory = 1
            maxentries = 2
            maxmemory-policy = allkeys-lru
            maxmemory-samples = 3
            hz = 4
            active-expire-keys = 5
            active-expire-threshold = 6%
            expiry-clock = cached
            auto-create = true
            store = heap
            cache.a.ttl = 7s
            cache.a.tti = 8s
            cache.a.ttl-jitter = 9%
            cache.a.maxmemory = 10
            cache.a.maxentries = 11
            cache.a.maxmemory-policy = volatile-ttl
            cache.a.on-oom = skip
            cache.a.store-by-value = false
            cache.a.statistics = true
            cache.a.key-codec = a.Keys
            cache.a.value-codec = a.Values
            cache.a.near-cache = true
            cache.a.near-cache-maxmemory = 12
            cache.a.near-cache-ttl = 13s
            cache.b.management = true
            """);
    assertThat(settings.manager())
        .isEqualTo(
            new ManagerSettings(
                1, 2, MaxmemoryPolicy.ALLKEYS_LRU, 3, 4, 5, 0.06, ExpiryClock.CACHED, true));
    assertThat(settings.forCache("a"))
        .isEqualTo(
            new CacheSettings(
                ofSeconds(7),
                ofSeconds(8),
                new Jitter.Share(0.09),
                10L,
                11L,
                MaxmemoryPolicy.VOLATILE_TTL,
                OnOom.SKIP,
                false,
                true,
                null,
                "a.Keys",
                "a.Values",
                true,
                12L,
                ofSeconds(13)));
    assertThat(settings.forCache("b").management()).isTrue();
  }

  @Test
  void forCache_severalRules_takesEachKeyFromTheMostSpecific() {
    Settings settings =
        file(
            """
            cache.ab.ttl = none
            cache.*a*b*.ttl = 1s
            cache.*a*b*.tti = 2s
            cache.a*.tti = 3s
            cache.a*.maxentries = 4
            cache.****.maxentries = 5
            cache.*.maxmemory = 6
            """);
    assertThat(settings.forCache("ab"))
        .extracting("ttl", "tti", "maxentries", "maxmemory")
        .containsExactly(EbbCache.FOREVER, ofSeconds(2), 4L, 6L);
    assertThat(settings.forCache("z").maxentries()).isEqualTo(5);
    assertThat(settings.declaredCaches()).containsExactly("ab");
  }

  @Test
  void forCache_globsOfOneLength_longerLiteralStartWinsInAnyOrder() {
    for (String text :
        List.of("cache.a*.ttl 1s\ncache.*b.ttl 2s", "cache.*b.ttl 2s\ncache.a*.ttl 1s")) {
      assertThat(file(text).forCache("ab").ttl()).isEqualTo(ofSeconds(1));
    }
  }

  @Test
  void forCache_nameWithAStar_winsOverLongerGlobs() {
    Settings settings = file("cache.x*?\".ttl = 1s\ncache.*x*?*\"*.ttl = 2s");
    assertThat(settings.forCache("x*?\"").ttl()).isEqualTo(ofSeconds(1));
  }

  @Test
  void load_overrides_replaceTheSameKeyOnly() {
    Settings settings =
        file(
            "hz 1\nmaxentries 2\ncache.*.ttl 3s\ncache.z.ttl 4s",
            properties("HZ", "5", "cache.*.ttl", "6s", "cache.b.tti", "7s"));
    assertThat(settings.manager()).extracting("hz", "maxentries").containsExactly(5, 2L);
    assertThat(settings.forCache("b").ttl()).isEqualTo(ofSeconds(6));
    assertThat(settings.forCache("z").ttl()).isEqualTo(ofSeconds(4));
    assertThat(settings.declaredCaches()).isUnmodifiable().containsExactly("z", "b");
  }

  @Test
  void load_overridesChangedAfterwards_keepsWhatItRead() {
    Properties overrides = properties("cache.a.ttl", "1s");
    Settings settings = file("", overrides);
    overrides.setProperty("cache.a.ttl", "2s");
    assertThat(settings.forCache("a").ttl()).isEqualTo(ofSeconds(1));
  }

  @Test
  void withDefaultTtl_anyTtl_changesOnlyTheWidestGlobOfACopy() {
    Settings before = file("cache.*.ttl 1s\ncache.*.tti 2s\ncache.a*.ttl 3s");
    Settings after = before.withDefaultTtl(EbbCache.FOREVER);
    assertThat(before.defaultTtl()).isEqualTo(ofSeconds(1));
    assertThat(after.defaultTtl()).isEqualTo(EbbCache.FOREVER);
    assertThat(after.forCache("b").tti()).isEqualTo(ofSeconds(2));
    assertThat(after.forCache("a").ttl()).isEqualTo(ofSeconds(3));
    assertThat(after.source()).isEqualTo(before.source());
    assertThat(file("").withDefaultTtl(ofSeconds(4)).forCache("b").ttl()).isEqualTo(ofSeconds(4));
  }

  @Test
  void withDefaultTtl_notPositive_isRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> file("").withDefaultTtl(Duration.ZERO));
    assertThatIllegalArgumentException().isThrownBy(() -> file("").withDefaultTtl(ofSeconds(-1)));
  }

  @Test
  void requireKnownKey_unknownKey_saysWhatIsRight() {
    assertThatNoException().isThrownBy(() -> Settings.requireKnownKey("cache.a.b.ttlJitter"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Settings.requireKnownKey("maxmemory-polcy"))
        .withMessageContaining("did you mean 'maxmemory-policy'?");
  }

  @Test
  void manual_keyTables_listExactlyTheKeys() throws IOException {
    assertThat(firstColumn("Manager keys")).isEqualTo(names(ManagerKey.values()));
    assertThat(firstColumn("Cache keys")).isEqualTo(names(CacheKey.values()));
  }

  @Test
  void manual_examples_areValid() throws IOException {
    Pattern example = Pattern.compile("(?s)```properties(.*?)```");
    assertThat(example.matcher(Files.readString(MANUAL)).results())
        .isNotEmpty()
        .allSatisfy(block -> assertThat(file(block.group(1)).declaredCaches()).isNotEmpty());
  }

  private static List<String> firstColumn(String heading) throws IOException {
    return Files.readAllLines(MANUAL).stream()
        .dropWhile(line -> !line.equals("## " + heading))
        .skip(1)
        .takeWhile(line -> !line.startsWith("#"))
        .filter(line -> line.startsWith("| `"))
        .map(line -> line.substring(3, line.indexOf('`', 3)))
        .toList();
  }

  private static List<String> names(Object[] keys) {
    return Arrays.stream(keys).map(Object::toString).toList();
  }
}
