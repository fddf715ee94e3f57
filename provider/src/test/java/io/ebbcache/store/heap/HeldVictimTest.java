package io.ebbcache.store.heap;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;
import static org.junit.jupiter.params.provider.EnumSource.Mode.MATCH_ALL;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.jcache.TestManagers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a write when all that could be evicted is being written. Entries weigh 10. */
class HeldVictimTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  private static EbbCache<Integer, String> create(
      EbbCacheManager manager, String name, MaxmemoryPolicy policy) {
    var configuration = new EbbConfiguration<Integer, String>().setWeigher((key, value) -> 10);
    return TestManagers.create(manager, name, configuration.setMaxmemoryPolicy(policy));
  }

  private static void fillForGood(EbbCache<Integer, String> cache, int keys) {
    IntStream.range(100, 100 + keys).forEach(key -> cache.put(key, "eternal"));
  }

  private static void whileHolding(EbbCache<Integer, String> cache, int key, Runnable work) {
    cache.invoke(
        key,
        (entry, arguments) -> {
          work.run();
          return null;
        });
  }

  private static void requireEvictedAtOnce(EbbCache<Integer, String> cache) {
    cache.put(1, "new", ofHours(1));

    assertThat(cache.containsKey(1)).isFalse();
    assertThat(cache.info().evictedKeys()).isEqualTo(1);
    assertThat(cache.info().refusedWrites()).isZero();
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "NOEVICTION")
  void put_onlyVictimIsHeld_countsAsEvictedAtOnce(MaxmemoryPolicy policy) {
    for (String limit : new String[] {"maxentries = 1", "cache.*.maxmemory = 10"}) {
      var cache = create(managers.open(limit), "test", policy);
      cache.put(0, "held", ofHours(1));

      whileHolding(cache, 0, () -> requireEvictedAtOnce(cache));

      assertThat(cache.get(0)).isEqualTo("held");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 200})
  void put_onlyVictimIsHeldAmongEternalKeys_refusesOnlyAnotherEternalOne(int eternal) {
    var manager = managers.open("maxmemory = " + 10 * (eternal + 1));
    var cache = create(manager, "test", MaxmemoryPolicy.VOLATILE_LRU);
    fillForGood(cache, eternal);
    cache.put(0, "held", ofHours(1));

    whileHolding(
        cache,
        0,
        () -> {
          requireEvictedAtOnce(cache);
          assertThatThrownBy(() -> cache.put(2, "eternal"))
              .isInstanceOf(CacheOutOfMemoryException.class);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 200})
  void put_onlyVictimIsHeldInAnotherCache_isRefusedOnlyUnderNoeviction(int eternal) {
    var manager = managers.open("maxentries = " + (eternal + 1));
    var holder = create(manager, "holder", MaxmemoryPolicy.VOLATILE_LRU);
    var evicting = create(manager, "evicting", MaxmemoryPolicy.ALLKEYS_LRU);
    var strict = create(manager, "strict", MaxmemoryPolicy.NOEVICTION);
    fillForGood(holder, eternal);
    holder.put(0, "held", ofHours(1));

    whileHolding(
        holder,
        0,
        () -> {
          requireEvictedAtOnce(evicting);
          assertThatThrownBy(() -> strict.put(1, "new"))
              .isInstanceOf(CacheOutOfMemoryException.class);
        });
  }

  /** The key's own claim is no rival to wait for. */
  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = "(ALLKEYS|VOLATILE)_LRU")
  void put_growsTheOnlyEvictableKeyPastWhatOthersLeave_isRefused(MaxmemoryPolicy policy) {
    var manager = managers.open("maxmemory = 30");
    fillForGood(create(manager, "strict", MaxmemoryPolicy.NOEVICTION), 2);
    var configuration = new EbbConfiguration<Integer, Integer>().setWeigher((key, value) -> value);
    var cache = TestManagers.create(manager, "test", configuration.setMaxmemoryPolicy(policy));
    cache.put(0, 10, ofHours(1));

    assertThatThrownBy(() -> cache.put(0, 11, ofHours(1)))
        .isInstanceOf(CacheOutOfMemoryException.class);

    assertThat(cache.get(0)).isEqualTo(10);
  }

  @Test
  void setMaxentries_victimsAreHeld_returnsAndLeavesThemToTheNextWrite() {
    var cache = create(managers.open(), "test", MaxmemoryPolicy.ALLKEYS_LRU);
    IntStream.range(0, 5).forEach(key -> cache.put(key, "v"));

    whileHolding(cache, 0, () -> whileHolding(cache, 1, () -> cache.setMaxentries(1)));
    assertThat(cache.size()).isEqualTo(2);

    cache.put(9, "v");
    assertThat(cache.size()).isEqualTo(1);
    assertThat(cache.get(9)).isEqualTo("v");
  }

  /** Counting them is what tells a victim that others keep snatching from no victim at all. */
  @Test
  void pinned_eachKindOfPolicy_isWhatItMayNotEvict() {
    var manager = managers.open("maxmemory = 1mb");
    var cache = create(manager, "test", MaxmemoryPolicy.ALLKEYS_LRU);
    HeapStore<?, ?> store = TestManagers.heapOf(manager).stores()[0];
    fillForGood(cache, 3);
    cache.put(0, "v", ofHours(1));
    assertThat(Pinned.in(store, false)).isZero();

    cache.setMaxmemoryPolicy(MaxmemoryPolicy.NOEVICTION);
    assertThat(Pinned.in(store, false)).isEqualTo(4);
    assertThat(Pinned.in(store, true)).isEqualTo(40);

    cache.setMaxmemoryPolicy(MaxmemoryPolicy.VOLATILE_TTL);
    assertThat(Pinned.in(store, false)).isEqualTo(3);
    assertThat(Pinned.in(store, true)).isEqualTo(30);

    fillForGood(cache, 100);
    assertThat(Pinned.in(store, false)).as("too many to count").isEqualTo(101);
  }
}
