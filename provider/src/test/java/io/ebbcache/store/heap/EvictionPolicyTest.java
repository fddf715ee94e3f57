package io.ebbcache.store.heap;

import static io.ebbcache.MaxmemoryPolicy.NOEVICTION;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;
import static org.junit.jupiter.params.provider.EnumSource.Mode.MATCH_ALL;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.jcache.TestManagers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** For each policy: who is evicted, who never is, and when OOM comes. */
class EvictionPolicyTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  private EbbCache<Integer, String> cache(MaxmemoryPolicy policy, int maxentries) {
    return managers.cache("maxmemory-policy = " + policy, "maxentries = " + maxentries);
  }

  private static void fill(EbbCache<Integer, String> cache, int from, int to) {
    IntStream.range(from, to).forEach(key -> cache.put(key, "v", ofHours(1)));
  }

  private static long present(EbbCache<Integer, String> cache, int from, int to) {
    return IntStream.range(from, to).filter(cache::containsKey).count();
  }

  @Test
  void put_noevictionAndFull_refusesAndChangesNothing() {
    var cache = cache(NOEVICTION, 3);
    fill(cache, 0, 3);

    assertThatThrownBy(() -> cache.put(3, "v"))
        .isInstanceOf(CacheOutOfMemoryException.class)
        .hasMessageStartingWith("OOM command not allowed when used memory > 'maxmemory'.")
        .hasMessageContainingAll("'test'", "3 keys of maxentries 3", "allkeys-lru");

    assertThat(present(cache, 0, 4)).isEqualTo(3);
    assertThat(cache.info().refusedWrites()).isEqualTo(1);
    assertThat(cache.info().evictedKeys()).isZero();
  }

  @Test
  void write_noevictionAndFull_stillUpdatesAndRemoves() {
    var cache = cache(NOEVICTION, 3);
    fill(cache, 0, 3);

    cache.put(0, "new");
    cache.remove(1);
    cache.put(3, "v");

    assertThat(cache.get(0)).isEqualTo("new");
    assertThat(present(cache, 0, 4)).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource
  void put_fullWithOneExpiredEntry_takesItsRoom(MaxmemoryPolicy policy) {
    var cache = cache(policy, 1000);
    fill(cache, 0, 999);
    cache.put(999, "short", ofSeconds(1));
    managers.time.advance(ofSeconds(1));

    cache.put(1000, "v");

    assertThat(present(cache, 0, 1001)).isEqualTo(1000);
    assertThat(cache.info().expiredKeys()).isEqualTo(1);
    assertThat(cache.info().evictedKeys()).isZero();
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "NOEVICTION")
  void put_full_evictsOneOtherKey(MaxmemoryPolicy policy) {
    var cache = cache(policy, 100);
    fill(cache, 0, 100);

    for (int key = 100; key < 10_100; key++) {
      cache.put(key, "v", ofMinutes(1));
      assertThat(cache.get(key)).isEqualTo("v");
      assertThat(cache.size()).isEqualTo(100);
    }

    assertThat(cache.info().evictedKeys()).isEqualTo(10_000);
  }

  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = "VOLATILE_.*")
  void put_volatilePolicy_neverEvictsEternalKeysAndThenRefuses(MaxmemoryPolicy policy) {
    var cache = cache(policy, 5000);
    fill(cache, 0, 10);

    IntStream.range(10, 5010).forEach(key -> cache.put(key, "eternal"));

    assertThat(present(cache, 0, 10)).isZero();
    assertThatThrownBy(() -> cache.put(-1, "v", ofHours(1)))
        .isInstanceOf(CacheOutOfMemoryException.class)
        .hasMessageContaining("give keys a ttl");
    assertThat(present(cache, 10, 5010)).isEqualTo(5000);
  }

  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = "VOLATILE_.*")
  void put_pooledVictimWasPersisted_sparesIt(MaxmemoryPolicy policy) {
    var cache = cache(policy, 4);
    fill(cache, 0, 5);
    IntStream.range(0, 5).forEach(cache::persist);

    assertThatThrownBy(() -> cache.put(5, "v")).isInstanceOf(CacheOutOfMemoryException.class);
  }

  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = ".*_LRU")
  void put_fewEntries_evictsInExactOrderOfUse(MaxmemoryPolicy policy) {
    var cache = cache(policy, 4);
    fill(cache, 0, 4);
    int[] order = {2, 0, 3, 1};
    IntStream.of(1, 2, 3, 0).forEach(cache::get);
    IntStream.of(order).forEach(cache::get);

    for (int i = 0; i < order.length; i++) {
      assertThat(cache.containsKey(order[i])).isTrue();
      fill(cache, 10 + i, 11 + i);
      assertThat(cache.containsKey(order[i])).isFalse();
    }
  }

  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = ".*_L[RF]U")
  void put_manyEntries_keepsThoseThatWereRead(MaxmemoryPolicy policy) {
    var cache = cache(policy, 10_000);
    fill(cache, 0, 10_000);
    IntStream.range(0, 5000).forEach(cache::get);

    fill(cache, 10_000, 12_500);

    assertThat(present(cache, 0, 5000)).isGreaterThan(4950);
  }

  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = ".*_LRU")
  void put_afterASpellOfReadsAlone_keepsTheLaterReads(MaxmemoryPolicy policy) {
    var cache = cache(policy, 10_000);
    fill(cache, 0, 10_000);
    IntStream.range(0, 10_000).forEach(cache::get);
    managers.time.advance(ofSeconds(1));
    managers.time.runCycle();
    IntStream.range(0, 5000).forEach(cache::get);

    fill(cache, 10_000, 12_500);

    assertThat(present(cache, 0, 5000)).isGreaterThan(4950);
  }

  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = ".*_LRM")
  void put_lrm_ignoresReadsAndKeepsThoseThatWereWritten(MaxmemoryPolicy policy) {
    var cache = cache(policy, 10_000);
    fill(cache, 0, 10_000);
    fill(cache, 0, 2500);
    IntStream.range(2500, 5000).forEach(cache::get);

    fill(cache, 10_000, 14_000);

    assertThat(present(cache, 0, 2500)).isGreaterThan(2475);
    assertThat(present(cache, 2500, 5000)).isLessThan(present(cache, 5000, 7500)).isLessThan(625);
  }

  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = ".*_RANDOM")
  void put_random_evictsHotAndColdAlike(MaxmemoryPolicy policy) {
    var cache = cache(policy, 10_000);
    fill(cache, 0, 10_000);
    IntStream.range(0, 5000).forEach(cache::get);

    fill(cache, 10_000, 15_000);

    // Each survives 5,000 draws from 10,000 with a chance of e^-0.5, or 61%.
    assertThat(present(cache, 0, 5000)).isBetween(2800L, 3300L);
    assertThat(present(cache, 5000, 10_000)).isBetween(2800L, 3300L);
  }

  @ParameterizedTest
  @EnumSource(mode = MATCH_ALL, names = ".*_LFU")
  void put_lfu_keepsHotKeysThroughAScanButNotForEver(MaxmemoryPolicy policy) {
    var cache = cache(policy, 200);
    fill(cache, 0, 200);
    IntStream.range(0, 100_000).forEach(i -> cache.get(i % 20));

    fill(cache, 200, 1200);
    assertThat(present(cache, 0, 20)).as("after 5 turnovers").isEqualTo(20);

    fill(cache, 1200, 3400);
    assertThat(present(cache, 0, 20)).as("after 16 turnovers").isZero();
  }

  @Test
  void put_volatileTtl_evictsThoseNearestTheirDeadline() {
    var cache = cache(MaxmemoryPolicy.VOLATILE_TTL, 10_000);
    IntStream.range(0, 10_000).forEach(key -> cache.put(key, "v", ofSeconds(20_000 - key)));

    IntStream.range(10_000, 12_500).forEach(key -> cache.put(key, "v", ofHours(24)));

    assertThat(present(cache, 0, 5000)).isGreaterThan(4950);
    assertThat(present(cache, 10_000, 12_500)).isEqualTo(2500);
  }
}
