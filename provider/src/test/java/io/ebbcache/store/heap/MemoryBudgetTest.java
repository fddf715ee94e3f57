package io.ebbcache.store.heap;

import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_LRU;
import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_RANDOM;
import static io.ebbcache.MaxmemoryPolicy.NOEVICTION;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.jcache.TestManagers;
import io.ebbcache.value.Sizer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Bytes, shared limits and live changes. In a weighed cache, a value is its own weight. */
class MemoryBudgetTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  private static EbbConfiguration<Integer, Integer> weighed() {
    return new EbbConfiguration<Integer, Integer>().setWeigher((key, value) -> value);
  }

  private static EbbCache<Integer, Integer> weighed(
      EbbCacheManager manager, String name, MaxmemoryPolicy policy) {
    return TestManagers.create(manager, name, weighed().setMaxmemoryPolicy(policy));
  }

  private static void fill(EbbCache<Integer, Integer> cache, int from, int to, int weight) {
    IntStream.range(from, to).forEach(key -> cache.put(key, weight));
  }

  @Test
  void put_byteLimit_chargesKeyValueAndOverhead() {
    EbbCache<String, byte[]> cache = managers.cache("maxmemory = 1mb");
    byte[] value = new byte[1000];

    cache.put("key", value);

    assertThat(cache.usedMemory() - Sizer.sizeOf("key") - Sizer.sizeOf(value))
        .isEqualTo(Sizer.shallowSizeOf(Node.class) + 2L * Sizer.referenceSize() + 2);
  }

  @Test
  void put_noByteLimit_doesNotWeigh() {
    var cache =
        managers.cache(
            new EbbConfiguration<Integer, Integer>()
                .setWeigher(
                    (key, value) -> {
                      throw new AssertionError("weighed");
                    }),
            "maxentries = 10");

    cache.put(1, 1);

    assertThat(cache.usedMemory()).isZero();
  }

  @Test
  void put_negativeWeight_failsAndChangesNothing() {
    var cache = managers.cache(weighed(), "maxmemory = 100");
    cache.put(1, 10);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> cache.put(1, -1))
        .withMessageContaining("-1");

    assertThat(cache.get(1)).isEqualTo(10);
  }

  @Test
  void put_noevictionAndFull_refusesOnlyGrowth() {
    var cache = managers.cache(weighed(), "maxmemory = 100");
    fill(cache, 0, 2, 50);

    assertThatThrownBy(() -> cache.put(0, 51))
        .isInstanceOf(CacheOutOfMemoryException.class)
        .hasMessageContaining("100 bytes of maxmemory 100");
    assertThat(cache.get(0)).isEqualTo(50);
    cache.put(0, 50);
    cache.put(0, 20);
    cache.put(1, 80);

    assertThat(cache.usedMemory()).isEqualTo(100);
  }

  @Test
  void put_largeValue_evictsJustEnoughAndNeverItself() {
    var cache = managers.cache(weighed(), "maxmemory = 1000", "maxmemory-policy = allkeys-lru");
    fill(cache, 0, 100, 10);

    cache.put(0, 255);

    assertThat(cache.get(0)).isEqualTo(255);
    assertThat(cache.info().evictedKeys()).isEqualTo(25);
    assertThat(cache.usedMemory()).isEqualTo(995);
    cache.put(0, 1000);
    assertThat(cache.size()).isEqualTo(1);
    assertThat(cache.get(0)).isEqualTo(1000);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NOEVICTION")
  void put_largerThanTheLimit_countsAsEvictedAndEvictsNothingElse(MaxmemoryPolicy policy) {
    var cache =
        managers.cache(
            weighed().setTtl(ofHours(1)), "maxmemory = 1000", "maxmemory-policy = " + policy);
    fill(cache, 0, 10, 10);

    cache.put(0, 1001);

    assertThat(cache.get(0)).isNull();
    assertThat(cache.size()).isEqualTo(9);
    assertThat(cache.info().evictedKeys()).isEqualTo(1);
    assertThat(cache.info().refusedWrites()).isZero();
  }

  @Test
  void put_largerThanTheLimitInANoevictionCache_refusesAndSparesItsNeighbours() {
    var manager = managers.open("maxmemory = 1000");
    var neighbour = weighed(manager, "neighbour", ALLKEYS_LRU);
    var strict = weighed(manager, "strict", NOEVICTION);
    fill(neighbour, 0, 10, 10);

    assertThatThrownBy(() -> strict.put(0, 1001)).isInstanceOf(CacheOutOfMemoryException.class);

    assertThat(neighbour.size()).isEqualTo(10);
  }

  @Test
  void put_onOomSkip_dropsTheOldValue() {
    var cache = managers.cache(weighed(), "maxmemory = 100", "cache.*.on-oom = skip");
    fill(cache, 0, 2, 50);

    cache.put(0, 51);

    assertThat(cache.get(0)).isNull();
    assertThat(cache.info().refusedWrites()).isEqualTo(1);
  }

  @Test
  void put_ownLimitReached_evictsOnlyFromItself() {
    var manager = managers.open("maxmemory = 1000", "cache.small.maxmemory = 100");
    var other = weighed(manager, "other", ALLKEYS_LRU);
    var small = weighed(manager, "small", ALLKEYS_LRU);
    fill(other, 0, 50, 10);

    fill(small, 0, 500, 10);

    assertThat(small.usedMemory()).isEqualTo(100);
    assertThat(other.size()).isEqualTo(50);
    assertThat(manager.info().usedMemory()).isEqualTo(600);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "ALLKEYS_.*")
  void put_sharedLimit_idleCacheGivesWayToABusyOne(MaxmemoryPolicy policy) {
    var manager = managers.open("maxmemory = 10000");
    var idle = weighed(manager, "idle", policy);
    var busy = weighed(manager, "busy", policy);
    fill(idle, 0, 1000, 10);
    IntStream.range(0, 1000).forEach(idle::get);

    for (int key = 0; key < 30_000; key++) {
      busy.put(key, 10);
      busy.get(key - 200);
    }

    assertThat(idle.size()).isLessThan(50);
    assertThat(manager.info().usedMemory()).isEqualTo(10_000);
  }

  @Test
  void put_cachesWithOnePolicy_areRankedAgainstEachOther() {
    var manager = managers.open("maxentries = 10000");
    var cold = weighed(manager, "cold", ALLKEYS_LRU);
    var hot = weighed(manager, "hot", ALLKEYS_LRU);
    fill(hot, 0, 5000, 1);
    fill(cold, 0, 5000, 1);
    IntStream.range(0, 5000).forEach(hot::get);

    fill(hot, 5000, 6500, 1);

    assertThat(cold.info().evictedKeys()).isGreaterThan(1450);
  }

  @Test
  void put_cachesWithDifferentPolicies_takesFromEachByItsBytes() {
    var manager = managers.open("maxmemory = 100000");
    var large = weighed(manager, "large", ALLKEYS_LRU);
    var small = weighed(manager, "small", ALLKEYS_RANDOM);
    var strict = weighed(manager, "strict", NOEVICTION);
    fill(large, 0, 7500, 10);
    fill(small, 0, 2500, 10);

    fill(strict, 0, 4000, 10);

    assertThat(large.info().evictedKeys()).isBetween(2850L, 3150L);
    assertThat(small.info().evictedKeys()).isBetween(850L, 1150L);
  }

  @Test
  void put_noevictionCacheFillsTheBudget_neverLosesAnEntry() {
    var manager = managers.open("maxentries = 100");
    var evicting = weighed(manager, "evicting", ALLKEYS_LRU);
    var strict = weighed(manager, "strict", NOEVICTION);
    fill(evicting, 0, 100, 1);
    fill(strict, 0, 99, 1);

    fill(evicting, 100, 1000, 1);
    strict.put(99, 1);

    assertThatThrownBy(() -> evicting.put(0, 1))
        .isInstanceOf(CacheOutOfMemoryException.class)
        .hasMessageContaining("other caches");
    assertThat(strict.size()).isEqualTo(100);
  }

  @Test
  void put_expiredEntryInAnotherNoevictionCache_takesItsRoom() {
    var manager = managers.open("maxentries = 3");
    List<EbbCache<Integer, Integer>> caches = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      caches.add(weighed(manager, "cache" + i, NOEVICTION));
      caches.get(i).put(0, 1, ofSeconds(3 - i));
    }

    for (int i = 1; i <= 3; i++) {
      managers.time.advance(ofSeconds(1));
      caches.get(1).put(i, 1);
      assertThat(manager.info().expiredKeys()).isEqualTo(i);
    }
  }

  @Test
  void remove_byReferenceValueGrewAfterItsPut_refundsWhatWasCharged() {
    EbbCache<Integer, List<String>> cache =
        managers.cache("maxmemory = 1mb", "cache.*.store-by-value = false");
    List<String> value = new ArrayList<>();
    cache.put(1, value);

    value.add("x".repeat(10_000));
    cache.remove(1);

    assertThat(cache.usedMemory()).isZero();
  }

  @Test
  void setMaxmemory_lower_evictsDownToIt() {
    var manager = managers.open("maxmemory = 1000");
    var cache = weighed(manager, "test", ALLKEYS_LRU);
    fill(cache, 0, 100, 10);

    manager.setMaxmemory(500);
    assertThat(cache.usedMemory()).isEqualTo(500);
    cache.setMaxmemory(300);
    assertThat(cache.usedMemory()).isEqualTo(300);
    cache.setMaxentries(20);
    assertThat(cache.size()).isEqualTo(20);
    manager.setMaxentries(10);
    fill(cache, 0, 100, 10);

    assertThat(cache.size()).isEqualTo(10);
    assertThat(manager.info().maxmemory()).isEqualTo(500);
  }

  @Test
  void setMaxmemory_zero_liftsTheLimit() {
    var manager = managers.open("maxmemory = 100");
    var cache = weighed(manager, "test", NOEVICTION);

    manager.setMaxmemory(0);
    fill(cache, 0, 100, 10);

    assertThat(cache.size()).isEqualTo(100);
  }

  @Test
  void setMaxmemory_firstByteLimit_weighsWhatIsThere() {
    var manager = managers.open();
    var first = weighed(manager, "first", ALLKEYS_LRU);
    var second = weighed(manager, "second", NOEVICTION);
    fill(first, 0, 100, 10);
    fill(second, 0, 10, 10);

    first.setMaxmemory(800);
    assertThat(manager.info().usedMemory()).isEqualTo(800);
    manager.setMaxmemory(500);

    assertThat(first.usedMemory()).isEqualTo(400);
    assertThat(second.usedMemory()).isEqualTo(100);
  }

  @Test
  void setMaxmemory_belowUseUnderNoeviction_keepsAllAndRefusesGrowthUntilThePolicyChanges() {
    var manager = managers.open("maxmemory = 1000");
    var cache = TestManagers.create(manager, "test", weighed());
    fill(cache, 0, 100, 10);

    manager.setMaxmemory(500);
    cache.remove(99);
    cache.put(0, 10);
    assertThatThrownBy(() -> cache.put(99, 10)).isInstanceOf(CacheOutOfMemoryException.class);
    assertThat(cache.size()).isEqualTo(99);

    manager.setMaxmemoryPolicy(ALLKEYS_RANDOM);
    assertThat(cache.usedMemory()).isEqualTo(500);
  }

  @Test
  void setMaxmemoryPolicy_cacheStartsToEvictWhileTheManagerIsOver_trimsTheExcess() {
    var manager = managers.open("maxentries = 100");
    var cache = weighed(manager, "test", NOEVICTION);
    fill(cache, 0, 100, 1);
    manager.setMaxentries(50);

    cache.setMaxmemoryPolicy(ALLKEYS_LRU);

    assertThat(cache.size()).isEqualTo(50);
  }

  @Test
  void put_whileALowerLimitIsBeingReached_evictsOnlyForItself() {
    var manager = managers.open("maxentries = 1000");
    var cache = weighed(manager, "test", ALLKEYS_LRU);
    fill(cache, 0, 1000, 1);
    Meter entries = TestManagers.heapOf(manager).budget.entries;
    entries.aimFor(10);
    entries.tighten();

    cache.put(1000, 1);

    assertThat(cache.info().evictedKeys()).isEqualTo(1);
  }

  @Test
  void setMaxmemory_negative_isRefused() {
    var cache = managers.cache("maxmemory = 100");
    var manager = (EbbCacheManager) cache.getCacheManager();

    assertThatIllegalArgumentException().isThrownBy(() -> cache.setMaxmemory(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> manager.setMaxentries(-1));

    assertThat(manager.info().maxentries()).isZero();
  }
}
