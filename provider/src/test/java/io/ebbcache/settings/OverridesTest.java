package io.ebbcache.settings;

import static io.ebbcache.settings.Samples.file;
import static io.ebbcache.settings.Samples.meaning;
import static io.ebbcache.settings.Samples.properties;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.Jitter;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.OnOom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverridesTest {
  @Test
  void parse_chainOfDefaults_nearestWins() {
    Properties middle = new Properties(properties("hz", "1", "maxentries", "1", "MAXMEMORY", "1"));
    middle.setProperty("maxentries", "2");
    Properties top = new Properties(middle);
    top.put("maxmemory", 3);
    assertThat(meaning(file("", top))).isEqualTo(meaning(file("hz 1\nmaxentries 2\nmaxmemory 3")));
  }

  @Test
  void parse_valuesThatAreNotStrings_meanWhatTheirTextDoes() {
    Properties typed = new Properties();
    typed.putAll(
        Map.of(
            "maxmemory",
            1024L,
            "maxmemory-policy",
            MaxmemoryPolicy.ALLKEYS_LFU,
            "auto-create",
            true,
            "cache.a.ttl",
            Duration.ofMinutes(5),
            "cache.a.tti",
            EbbCache.FOREVER,
            "cache.a.ttl-jitter",
            new Jitter.Share(0.12345),
            "cache.a.on-oom",
            OnOom.SKIP,
            "cache.b.ttl-jitter",
            new Jitter.Fixed(Duration.ofSeconds(3))));
    String text =
        """
        maxmemory 1kb
        maxmemory-policy allkeys-lfu
        auto-create yes
        cache.a.ttl 5m
        cache.a.tti none
        cache.a.ttl-jitter 12.345%
        cache.a.on-oom skip
        cache.b.ttl-jitter 3s
        """;
    assertThat(meaning(file("", typed))).isEqualTo(meaning(file(text)));
  }

  @Test
  void parse_defaultThatIsNotAString_isNotDroppedSilently() {
    assertThatThrownBy(() -> file("", new Properties(properties("maxmemory", 1024L))))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("'maxmemory'", "only a String");
  }

  @Test
  void parse_foreignKeys_areIgnoredQuietly() {
    Properties shared = new Properties(properties("hz", "50"));
    shared.putAll(Map.of("hazelcast.instance.itself", new Object(), 7, "seven", "ttl", "x"));
    assertThat(warnings(shared)).isEmpty();
    assertThat(meaning(file("", shared))).isEqualTo(meaning(file("hz 50")));
  }

  @ParameterizedTest
  @CsvSource({
    "cache.region.factory_class, a cache's keys are",
    "cache.ttl, cache.*.ttl",
    "maxmemroy, did you mean 'maxmemory'?",
    "ebb.maxmemory, did you mean 'maxmemory'?"
  })
  void parse_keyThatMayBeOurs_isIgnoredWithAWarning(String key, String advice) {
    assertThat(warnings(properties(key, "x"))).singleElement().asString().contains(key, advice);
  }

  @ParameterizedTest
  @CsvSource({
    "cache.books.tlt, 1m, did you mean 'cache.books.ttl'?",
    "cache.books.statistic, true, did you mean 'cache.books.statistics'?",
    "cache.*.expiry, 1m, a cache's keys are",
    "maxmemory, lots, 'lots' is not a size",
    "cache.books.ttl, 5, with a unit"
  })
  void parse_mistakeInOurKey_fails(String key, String value, String advice) {
    assertThatThrownBy(() -> file("", properties(key, value)))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll(key, "the cache manager's properties", advice);
  }

  @Test
  void parse_twoSpellingsThatDisagree_namesBoth() {
    assertThatThrownBy(() -> file("", properties("maxMemory", "1mb", "maxmemory", "2mb")))
        .hasMessageContainingAll("'maxMemory'", "'maxmemory'", "keep one");
  }

  private static List<String> warnings(Properties overrides) {
    List<String> warnings = new ArrayList<>();
    Logger logger = Logger.getLogger(Overrides.class.getName());
    logger.setFilter(record -> !warnings.add(record.getMessage()));
    try {
      assertThat(file("", overrides).declaredCaches()).isEmpty();
    } finally {
      logger.setFilter(null);
    }
    return warnings;
  }
}
