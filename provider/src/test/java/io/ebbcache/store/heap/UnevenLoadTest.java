package io.ebbcache.store.heap;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;
import static org.junit.jupiter.params.provider.EnumSource.Mode.MATCH_ALL;

import io.ebbcache.EbbCache;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.jcache.TestManagers;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expiry and eviction stay prompt beside a huge cache, after idleness and in a sparse table. */
class UnevenLoadTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  private final ManualEnvironment time = managers.time;

  private static void fill(EbbCache<Integer, String> cache, int from, int to, Duration ttl) {
    IntStream.range(from, to).forEach(key -> cache.put(key, "v", ttl));
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "NOEVICTION")
  void put_onlyVictimsAreInATinyCacheBesideAHugeOne_findsThem(MaxmemoryPolicy policy) {
    var manager = managers.open("maxentries = 5003", "cache.tiny.maxmemory-policy = " + policy);
    EbbCache<Integer, String> huge = TestManagers.create(manager, "huge");
    EbbCache<Integer, String> tiny = TestManagers.create(manager, "tiny");
    fill(huge, 0, 5000, ofHours(1));
    fill(tiny, 0, 10, ofHours(1));

    fill(huge, 5000, 5003, ofHours(1));

    assertThat(tiny.size()).isZero();
    assertThat(huge.size()).isEqualTo(5003);
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "NOEVICTION")
  void put_tinyCacheBesideAHugeOneThatFillsTheLimit_growsAtItsCost(MaxmemoryPolicy policy) {
    var manager = managers.open("maxentries = 5000", "maxmemory-policy = " + policy);
    EbbCache<Integer, String> huge = TestManagers.create(manager, "huge");
    EbbCache<Integer, String> tiny = TestManagers.create(manager, "tiny");
    fill(huge, 0, 5000, ofHours(1));

    fill(tiny, 0, 40, ofHours(2));

    assertThat(tiny.size()).isGreaterThan(35);
    assertThat(manager.info().evictedKeys()).isEqualTo(40);
  }

  /** 2^31 milliseconds are under 25 days, and 2^32 under 50. */
  @ParameterizedTest
  @ValueSource(ints = {1, 25, 50, 36_500})
  void cycle_burstAfterDaysOfIdleness_keepsItsPaceAndExpiresOnTime(int days) {
    EbbCache<Integer, String> cache = managers.cache();
    fill(cache, 0, 10, ofSeconds(1));
    time.advance(ofDays(days));
    assertThat(time.runCycle()).as("makes up for no missed tick").isEqualTo(ofMillis(100));

    fill(cache, 0, 2000, ofMillis(200));

    time.advance(ofMillis(100));
    time.runCycle();
    assertThat(cache.size()).isEqualTo(2000);
    time.advance(ofMillis(100));
    time.runCycle();
    assertThat(cache.size()).isZero();
  }

  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = ".*_(LRU|LRM|LFU|ADAPTIVE)")
  void put_burstAfterLongIdleness_evictsWhatWasNotUsedSince(MaxmemoryPolicy policy) {
    EbbCache<Integer, String> cache =
        managers.cache("maxentries = 2000", "maxmemory-policy = " + policy);
    fill(cache, 0, 2000, ofDays(100));
    for (int day = 0; day < 50; day++) {
      time.advance(ofDays(1));
      time.runCycle();
    }

    fill(cache, 0, 500, ofDays(100));
    fill(cache, 2000, 2500, ofDays(100));

    assertThat(IntStream.range(0, 500).filter(cache::containsKey).count()).isGreaterThan(490);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void cycle_fewDeadlinesLeftOfMany_findsThemAndThenRests(boolean othersStay) {
    EbbCache<Integer, String> cache = managers.cache();
    fill(cache, 0, 10_000, ofSeconds(1));
    IntStream.range(5, 10_000).forEach(othersStay ? cache::persist : cache::remove);
    time.advance(ofSeconds(1));

    time.runCycle();
    assertThat(cache.info().expiredKeys()).isEqualTo(5);

    time.advance(ofSeconds(1));
    long reads = time.reads();
    time.runCycle();
    assertThat(time.reads() - reads).as("a sample would read the clock again").isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "NOEVICTION")
  void put_afterMassRemoval_evictsFromATableThatHasShrunk(MaxmemoryPolicy policy) {
    var manager = managers.open("maxentries = 10000", "maxmemory-policy = " + policy);
    EbbCache<Integer, String> cache = TestManagers.create(manager, "test");
    var table = new TableProbe(TestManagers.heapOf(manager));
    int smallest = table.buckets();
    fill(cache, 0, 10_100, ofHours(1));
    IntStream.range(0, 10_100).forEach(cache::remove);

    manager.setMaxentries(3);
    fill(cache, 0, 100, ofHours(1));

    assertThat(cache.size()).isEqualTo(3);
    assertThat(cache.get(99)).isEqualTo("v");
    assertThat(table.buckets()).isEqualTo(smallest);
  }
}
