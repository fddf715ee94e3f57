package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.Info;
import io.ebbcache.MaxmemoryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.cache.management.CacheStatisticsMXBean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The figures of INFO, their text, JCache's statistics, and the words of a refusal. */
final class InfoTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  private static EbbConfiguration<String, String> weighed() {
    return new EbbConfiguration<String, String>().setWeigher((key, value) -> 400);
  }

  /** Makes 1 hit, 2 misses, 3 expiries, 4 evictions, 5 refusals, 1 removal and 11 puts. */
  private void exercise(EbbCache<String, String> cache) {
    List.of("a", "b", "c").forEach(key -> cache.put(key, "v", Duration.ofSeconds(1)));
    managers.time.advance(Duration.ofSeconds(1));
    List.of("d", "e", "f", "g").forEach(key -> cache.put(key, "v", Duration.ofHours(1)));
    List.of("h", "i", "j").forEach(key -> cache.put(key, "v"));
    for (int i = 0; i < 5; i++) {
      assertThatThrownBy(() -> cache.put("k", "v")).isInstanceOf(CacheOutOfMemoryException.class);
    }
    List.of("h", "x", "y").forEach(cache::get);
    cache.remove("h");
    cache.put("i", "v", Duration.ofHours(1));
  }

  private EbbCache<String, String> limited(String... settings) {
    return managers.cache(
        weighed()
            .setMaxmemory(1536)
            .setMaxentries(9)
            .setMaxmemoryPolicy(MaxmemoryPolicy.VOLATILE_LRU),
        settings);
  }

  @Test
  void info_statisticsOff_printsEveryFigureAsRedisDoes() {
    var cache = limited();

    exercise(cache);

    assertThat(cache.info())
        .hasToString(
            """
            # Memory
            used_memory:800
            used_memory_human:800B
            maxmemory:1536
            maxmemory_human:1.50K
            maxentries:9
            maxmemory_policy:volatile-lru

            # Stats
            keyspace_hits:1
            keyspace_misses:2
            expired_keys:3
            evicted_keys:4
            refused_writes:5
            expired_stale_perc:0.00
            expire_cycle_cpu_milliseconds:0

            # Keyspace
            keys:2
            expires:1
            """);
  }

  @ParameterizedTest
  @CsvSource({"1023, 1023B", "1kb, 1.00K", "256mb, 256.00M", "1536mb, 1.50G", "2048gb, 2.00T"})
  void info_anySize_isPrintedInTheRightUnit(String size, String human) {
    assertThat(managers.open("maxmemory = " + size).info().toString())
        .contains("maxmemory_human:" + human + "\n");
  }

  @Test
  void managersInfo_cachesOpenAndClosed_sumsThemAndNeverCountsBack() {
    var manager =
        managers.open(
            "maxmemory = 1mb", "cache.*.maxentries = 3", "maxmemory-policy = volatile-lru");
    for (String name : List.of("first", "second", "third")) {
      exercise(TestManagers.create(manager, name, weighed()));
    }

    manager.destroyCache("first");

    assertThat(manager.info())
        .isEqualTo(
            new Info(
                1600,
                1 << 20,
                0,
                MaxmemoryPolicy.VOLATILE_LRU,
                4,
                2,
                3,
                6,
                9,
                12,
                15,
                0,
                Duration.ZERO,
                Info.Source.HEAP));
  }

  @Test
  void managersInfo_cycleFallsBehind_weighsTheStaleShareAndSumsTheTime() {
    var manager = managers.open();
    EbbCache<Integer, Integer> stale = TestManagers.create(manager, "stale");
    EbbCache<Integer, Integer> fresh = TestManagers.create(manager, "fresh");
    IntStream.range(0, 120).forEach(key -> stale.put(key, key, Duration.ofSeconds(1)));
    IntStream.range(0, 300).forEach(key -> fresh.put(key, key, Duration.ofHours(1)));
    managers.time.advance(Duration.ofSeconds(1));
    managers.time.spendPerRead(Duration.ofMillis(30));

    managers.time.runCycle();

    assertThat(stale.info().expiredStalePercent()).isEqualTo(100);
    assertThat(manager.info().expiredStalePercent())
        .isCloseTo(100.0 * stale.size() / (stale.size() + 300), within(0.001));
    Duration spent = stale.info().expireCycleTime();
    assertThat(manager.info().expireCycleTime()).isPositive().isEqualTo(spent);
    stale.close();
    assertThat(manager.info().expireCycleTime()).isEqualTo(spent);
  }

  @Test
  void statistics_switchedOnInTheSettings_keepEachKindOfLeavingApart() {
    var cache = limited("cache.*.statistics = true");
    CacheStatisticsMXBean bean = Beans.statistics(cache);

    exercise(cache);

    assertThat(counts(bean)).containsExactly(1L, 2L, 3L, 11L, 1L, 4L);
    assertThat(bean.getCacheHitPercentage()).isCloseTo(33.33f, within(0.01f));
    assertThat(bean.getCacheMissPercentage()).isCloseTo(66.67f, within(0.01f));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void statistics_clearedOrSwitchedOnAgain_startFromZeroWhileInfoGoesOn(boolean switching) {
    var cache = limited("cache.*.statistics = true");
    managers.time.spendPerRead(Duration.ofNanos(1000));
    exercise(cache);
    CacheStatisticsMXBean bean = Beans.statistics(cache);
    cache.getCacheManager().enableStatistics("test", true);
    assertThat(bean.getCacheHits()).isOne();

    if (switching) {
      cache.getCacheManager().enableStatistics("test", false);
      cache.getCacheManager().enableStatistics("test", true);
    } else {
      bean.clear();
    }

    assertThat(counts(bean)).containsOnly(0L);
    assertThat(times(bean)).containsOnly(0f);
    assertThat(List.of(bean.getCacheHitPercentage(), bean.getCacheMissPercentage()))
        .containsOnly(0f);
    assertThat(cache.info().hits()).isOne();
  }

  private static List<Long> counts(CacheStatisticsMXBean bean) {
    return List.of(
        bean.getCacheHits(),
        bean.getCacheMisses(),
        bean.getCacheGets(),
        bean.getCachePuts(),
        bean.getCacheRemovals(),
        bean.getCacheEvictions());
  }

  private static List<Float> times(CacheStatisticsMXBean bean) {
    return List.of(bean.getAverageGetTime(), bean.getAveragePutTime(), bean.getAverageRemoveTime());
  }

  @Test
  void statistics_operationsOfKnownLength_averageMicrosecondsPerKey() {
    EbbCache<Integer, Integer> cache = managers.cache("cache.*.statistics = true");
    CacheStatisticsMXBean bean = Beans.statistics(cache);
    managers.time.spendPerRead(Duration.ofNanos(8000));

    cache.getAll(Set.of());
    cache.putAll(Map.of(1, 1, 2, 2));
    cache.getAll(Set.of(1, 2, 3, 4));
    cache.removeAll(Set.of(1));
    assertThat(times(bean)).containsExactly(2f, 4f, 8f);

    bean.clear();
    long reads = managers.time.reads();
    for (int key = 0; key < 2000; key++) {
      cache.put(key, key);
      cache.get(key);
      cache.remove(key);
    }
    assertThat(managers.time.reads() - reads).as("clock readings").isBetween(20L, 300L);
    assertThat(times(bean)).containsOnly(8f);
  }

  @Test
  void refusal_underEachKindOfPolicy_namesTheCacheTheFiguresAndTheRemedy() {
    var manager = managers.open("maxmemory = 800", "cache.full.maxentries = 5");
    var full = TestManagers.create(manager, "full", weighed());
    var other = TestManagers.create(manager, "other", weighed());
    full.putAll(Map.of("a", "v", "b", "v"));

    assertThatThrownBy(() -> full.put("c", "v"))
        .hasMessage(
            "OOM command not allowed when used memory > 'maxmemory'. Cache 'full' (noeviction) holds"
                + " 2 keys of maxentries 5 in 800 bytes; its manager holds 2 keys in 800 bytes of"
                + " maxmemory 800. Raise the limit, remove entries, choose a maxmemory-policy that"
                + " evicts, such as allkeys-lru, or set on-oom = skip.");
    other.setMaxmemoryPolicy(MaxmemoryPolicy.VOLATILE_LRU);
    assertThatThrownBy(() -> other.put("c", "v"))
        .hasMessageContainingAll("holds 0 keys;", "give keys a ttl");
    other.setMaxmemoryPolicy(MaxmemoryPolicy.ALLKEYS_LRU);
    assertThatThrownBy(() -> other.put("c", "v")).hasMessageContaining("other caches evict too");
  }
}
