package io.ebbcache.store.heap;

import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_ADAPTIVE;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.jcache.TestManagers;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is evicted under {@code allkeys-adaptive}, and who is not. */
class AdaptiveTest {
  private static final String POLICY = "maxmemory-policy = allkeys-adaptive";
  private static final int SIZE = 1000;

  @RegisterExtension final TestManagers managers = new TestManagers();

  private EbbCache<Integer, String> fullCache() {
    EbbCache<Integer, String> cache = managers.cache(POLICY, "maxentries = " + SIZE);
    request(cache, IntStream.range(0, SIZE));
    return cache;
  }

  /** Gets each key, puts it on a miss, and returns the share of hits. */
  private static double request(EbbCache<Integer, String> cache, IntStream keys) {
    return keys.map(
            key -> {
              if (cache.get(key) != null) {
                return 1;
              }
              cache.put(key, "v");
              return 0;
            })
        .average()
        .orElseThrow();
  }

  private static IntStream loop(int first, int length, int laps) {
    return IntStream.range(0, length * laps).map(i -> first + i % length);
  }

  /** Writes new keys, and asks for each once more after 300 others. */
  private static IntStream echoes(int first, int count) {
    return IntStream.range(first, first + count).flatMap(key -> IntStream.of(key, key - 300));
  }

  private static long present(EbbCache<Integer, String> cache, int from, int to) {
    return IntStream.range(from, to).filter(cache::containsKey).count();
  }

  @Test
  void scan_twentyTimesTheCache_displacesOnlyAWindow() {
    var cache = fullCache();

    request(cache, IntStream.range(SIZE, 21 * SIZE));

    assertThat(present(cache, 0, SIZE)).isGreaterThan(980);
    assertThat(present(cache, 21 * SIZE - 10, 21 * SIZE)).as("the newest").isEqualTo(10);
  }

  @Test
  void scan_readsEachKeyRightAfterWritingIt_provesNothing() {
    var cache = fullCache();

    request(cache, IntStream.range(2 * SIZE, 20 * SIZE).map(i -> i / 2));

    assertThat(present(cache, 0, SIZE)).isGreaterThan(980);
  }

  @Test
  void scan_unevenWeightsUnderAByteLimit_keepsTheKeysInUse() {
    EbbCache<Integer, String> cache = managers.cache(POLICY, "maxmemory = 1mb");
    var random = new Random(1);
    IntStream.range(0, 500).forEach(key -> cache.put(key, "v".repeat(400)));

    for (int key = SIZE; key < 21 * SIZE; key++) {
      cache.put(key, "v".repeat(random.nextInt(800)));
      if (key % (4 * SIZE) == 2 * SIZE) { // Once in two turnovers: too seldom for LRU.
        IntStream.range(0, 500).forEach(cache::get);
      }
    }

    assertThat(present(cache, 0, 500)).isGreaterThan(490);
    assertThat(cache.usedMemory()).isLessThanOrEqualTo(1 << 20);
  }

  @Test
  void scan_fromTwoThreads_keepsTheLimitAndMostResidents() {
    EbbCache<Integer, String> cache = managers.cache(POLICY, "maxentries = 10000");
    request(cache, IntStream.range(0, 10_000));

    var other = CompletableFuture.runAsync(() -> request(cache, IntStream.range(100_000, 150_000)));
    request(cache, IntStream.range(200_000, 250_000));
    other.join();

    assertThat(cache.size()).isEqualTo(10_000);
    assertThat(present(cache, 0, 10_000)).isGreaterThan(9000);
  }

  @Test
  void newKey_usedOnProbation_outlivesItsUnusedNeighbours() {
    var cache = fullCache();
    request(cache, IntStream.range(SIZE, SIZE + 5));
    managers.time.runCycle();

    cache.get(SIZE + 2);
    request(cache, IntStream.range(2 * SIZE, 3 * SIZE));

    assertThat(IntStream.range(SIZE, SIZE + 5).filter(cache::containsKey))
        .containsExactly(SIZE + 2);
  }

  @Test
  void rejectedKey_returnsSoonerThanResidentsAreUsed_takesAPlace() {
    var cache = fullCache();

    request(cache, IntStream.range(2 * SIZE, 2 * SIZE + 30));
    assertThat(cache.containsKey(2 * SIZE)).isFalse();
    request(cache, IntStream.of(2 * SIZE));
    request(cache, IntStream.range(3 * SIZE, 4 * SIZE));

    assertThat(cache.containsKey(2 * SIZE)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {1100, 1500, 3000})
  void loop_longerThanTheCache_hitsNearlyAsOftenAsCanBe(int length) {
    var cache = fullCache();
    request(cache, loop(0, length, 5));

    assertThat(request(cache, loop(0, length, 10))).isGreaterThan(0.9 * SIZE / length);
  }

  @Test
  void workingSet_shifts_replacesTheOldOneHoweverHot() {
    var cache = fullCache();
    for (int lap = 0; lap < 10; lap++) {
      managers.time.runCycle();
      request(cache, IntStream.range(0, SIZE));
    }

    request(cache, new Random(1).ints(8000, SIZE, SIZE + 800));

    assertThat(present(cache, SIZE, SIZE + 800)).isGreaterThan(780);
  }

  @Test
  void window_loadTurnsFromRecencyToALoop_growsAndThenShrinks() {
    var cache = fullCache();

    request(cache, echoes(10 * SIZE, 2 * SIZE));
    assertThat(request(cache, echoes(12 * SIZE, 5 * SIZE))).isGreaterThan(0.49);

    request(cache, loop(0, 1500, 20));
    assertThat(request(cache, loop(0, 1500, 10))).isGreaterThan(0.5);
  }

  @Test
  void window_atItsLargest_shrinksAgainForALoop() {
    var cache = fullCache();
    var random = new Random(1);
    request(cache, IntStream.range(0, 20_000).map(i -> 10 * SIZE + i / 5 + random.nextInt(900)));

    request(cache, loop(0, 1500, 30));

    assertThat(request(cache, loop(0, 1500, 5))).isGreaterThan(0.5);
  }

  @Test
  void sharedLimit_idleCache_givesWayEvenToAScan() {
    EbbCacheManager manager = managers.open(POLICY, "maxentries = " + SIZE);
    EbbCache<Integer, String> idle = TestManagers.create(manager, "idle");
    EbbCache<Integer, String> busy = TestManagers.create(manager, "busy");
    request(idle, IntStream.range(0, SIZE));

    request(busy, IntStream.range(0, 10 * SIZE));

    assertThat(idle.size()).isLessThan(50);
  }

  @Test
  void sharedLimit_cacheInUse_isNotFlushedByAScanOfAnother() {
    EbbCacheManager manager = managers.open(POLICY, "maxentries = " + SIZE);
    EbbCache<Integer, String> used = TestManagers.create(manager, "used");
    EbbCache<Integer, String> scanned = TestManagers.create(manager, "scanned");
    request(used, IntStream.range(0, 500));

    for (int first = 0; first < 20 * SIZE; first += SIZE) {
      IntStream.range(0, 500).forEach(used::get);
      request(scanned, IntStream.range(first, first + SIZE));
    }

    assertThat(used.size()).isGreaterThan(475);
  }

  @Test
  void limit_raisedThenLowered_stillResistsLoops() {
    var cache = fullCache();
    request(cache, loop(0, 1500, 2));

    for (int limit : new int[] {4000, 400}) {
      cache.getCacheManager().unwrap(EbbCacheManager.class).setMaxentries(limit);
      cache.clear();
      request(cache, loop(0, limit * 3 / 2, 20));
      assertThat(request(cache, loop(0, limit * 3 / 2, 5))).isGreaterThan(0.5);
    }
  }

  @Test
  void policy_switchedToWhileFull_takesOver() {
    EbbCache<Integer, String> cache =
        managers.cache("maxmemory-policy = allkeys-lru", "maxentries = " + SIZE);
    request(cache, loop(0, 1500, 2));

    cache.setMaxmemoryPolicy(ALLKEYS_ADAPTIVE);
    request(cache, loop(0, 1500, 20));

    assertThat(request(cache, loop(0, 1500, 5))).isGreaterThan(0.5);
  }

  @Test
  void put_byteLimit_chargesForThePolicysArrays() {
    EbbCache<Integer, String> adaptive = managers.cache(POLICY, "maxmemory = 1mb");
    EbbCache<Integer, String> plain = managers.cache("maxmemory = 1mb");

    adaptive.put(1, "v");
    plain.put(1, "v");

    assertThat(adaptive.usedMemory() - plain.usedMemory()).isEqualTo(9);
  }
}
