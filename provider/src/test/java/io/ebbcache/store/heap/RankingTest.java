package io.ebbcache.store.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.TestManagers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scores behind the policies, which a sample of victims shows only on average. */
class RankingTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  private EbbCache<Integer, String> cache;
  private HeapStore<Integer, String> store;

  /** Opens a cache whose entries weigh a byte each, with the keys from 0 on. */
  @SuppressWarnings("unchecked")
  private void open(String policy, String limit, int keys) {
    var configuration = new EbbConfiguration<Integer, String>().setWeigher((key, value) -> 1);
    cache = managers.cache(configuration, "maxmemory-policy = " + policy, limit);
    store = (HeapStore<Integer, String>) TestManagers.heapOf(cache.getCacheManager()).stores()[0];
    fill(0, keys);
  }

  private void fill(int from, int to) {
    IntStream.range(from, to).forEach(key -> cache.put(key, "v"));
  }

  private long score(int key) {
    return store.rule.ranking().score(store.table.find(key));
  }

  private void tick(int times) {
    IntStream.range(0, times).forEach(i -> store.heap.recency.advance());
  }

  @ParameterizedTest
  @CsvSource({
    "maxentries = 128, 128, true",
    "maxentries = 129, 129, false",
    "maxentries = 20, 11, true",
    "maxentries = 20, 10, false",
    "maxmemory = 20, 11, true",
    "maxmemory = 20, 10, false",
    "cache.*.maxentries = 20, 11, true",
    "cache.*.maxmemory = 20, 11, true"
  })
  void recency_hit_movesTheSharedClockOnlyWhereAFewEntriesFillTheLimit(
      String limit, int keys, boolean moves) {
    open("allkeys-lru", limit, keys);
    long before = store.heap.recency.now();

    cache.get(0);
    cache.get(0);

    assertThat(store.heap.recency.now() - before).isEqualTo(moves ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource({
    "allkeys-lru, maxentries = 0, false",
    "allkeys-lru, maxentries = 5, true",
    "allkeys-lrm, maxmemory = 5, true",
    "allkeys-adaptive, cache.*.maxentries = 5, true",
    "allkeys-lru, cache.*.maxmemory = 5, true",
    "allkeys-random, maxentries = 5, false"
  })
  void recency_noDeadlines_hasAThreadForItsTicksOnlyUnderALimit(
      String policy, String limit, boolean ticks) {
    open(policy, limit, 1);

    assertThat(managers.time.isCycleRunning()).isEqualTo(ticks);
  }

  @ParameterizedTest
  @CsvSource({"0, 5, 5", "1, 6, 6", "100, 11, 19", "10000, 92, 118", "100000, 255, 255"})
  void frequency_hits_countAsTheirSquareRootUpToAByte(int hits, int least, int most) {
    open("allkeys-lfu", "maxentries = 10", 1);

    IntStream.range(0, hits).forEach(i -> cache.get(0));

    assertThat(255 - (int) (score(0) >> Integer.SIZE)).isBetween(least, most);
  }

  @Test
  void frequency_hit_endsTheIdleness() {
    open("allkeys-lfu", "maxentries = 10", 10);
    cache.get(0);
    fill(10, 15);
    assertThat((int) score(0)).isPositive();

    cache.get(0);

    assertThat((int) score(0)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "3, 4", "7, 8", "20, 8"})
  void adaptive_usesInDifferentTicks_divideTheIdleTimeUpToSeven(int uses, int divisor) {
    open("allkeys-adaptive", "maxentries = 10", 1);
    for (int use = 0; use < uses; use++) {
      tick(1);
      cache.get(0);
      cache.get(0);
    }
    cache.put(1, "never used");

    tick(800);

    assertThat((double) score(1) / score(0)).isCloseTo(divisor, within(0.1));
  }

  @Test
  void adaptive_keyThatReturns_isExpectedBackAsSoonAndIsAdmittedAsUsedOnce() {
    open("allkeys-adaptive", "maxentries = 256", 256);
    var adaptive = (Adaptive) store.rule.ranking();
    fill(1000, 1000 + 640);
    int returning =
        IntStream.range(1512, 1520)
            .filter(key -> !Adaptive.isStranger(putAndFind(key)))
            .findFirst()
            .orElseThrow();
    Node<?, ?> node = store.table.find(returning);
    long stranger = adaptive.expectedScore(putAndFind(2000));

    // It was away for half a turnover, a stranger counts as four, and a return counts as a use.
    assertThat((double) stranger / adaptive.expectedScore(node)).isBetween(13.0, 17.0);

    tick(1000);
    long onProbation = adaptive.score(node);
    assertThat((double) score(2000) / onProbation).isCloseTo(2, within(0.1));
    Adaptive.admit(node);
    assertThat(adaptive.score(node)).isEqualTo(onProbation);
    fill(3000, 3010);
    assertThat(cache.containsKey(returning)).isTrue();
    assertThat(cache.containsKey(2000)).isFalse();
  }

  private Node<?, ?> putAndFind(int key) {
    cache.put(key, "v");
    return store.table.find(key);
  }

  @Test
  void adaptive_usedKeys_areNeverOfferedAsUnproven() {
    open("allkeys-adaptive", "maxentries = 10", 11);
    cache.setMaxentries(0);
    cache.clear();
    fill(20, 23);
    tick(1);
    IntStream.range(20, 23).forEach(cache::get);

    assertThat(((Adaptive) store.rule.ranking()).nextUnproven()).isNull();
  }

  @Test
  void probation_moreKeysThanTheWindow_endsThoseOfTheOldestInOrder() {
    var probation = new Probation(1000, 0.01);
    IntStream.rangeClosed(1, 10).forEach(hash -> probation.begin(hash, 1000));
    assertThat(probation.end(1000)).isEqualTo(Probation.NONE);

    IntStream.rangeClosed(11, 12).forEach(hash -> probation.begin(hash, 1000));

    assertThat(probation.end(1000)).isEqualTo(1);
    assertThat(probation.end(1000)).isEqualTo(2);
    assertThat(probation.end(1000)).isEqualTo(Probation.NONE);
  }

  @Test
  void probation_keyReturns_givesTheTimeSinceItsFailedProbationBegan() {
    var probation = new Probation(100, 0.2);
    probation.remember(-1, /* unproven= */ true);
    IntStream.range(0, 150).forEach(hash -> probation.begin(hash, 100));

    assertThat(probation.begin(-1, 100)).isCloseTo(0.2 + 1.5, within(0.01));
    assertThat(probation.begin(-1, 100)).isInfinite();
  }

  @ParameterizedTest
  @CsvSource({"399, false", "400, true", "900, true", "901, false"})
  void probation_cacheGrowsOrShrinks_suitsItWithinAFactorOfTwo(int entries, boolean suits) {
    assertThat(new Probation(800, 0.01).suits(entries)).isEqualTo(suits);
  }
}
