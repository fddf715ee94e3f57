package io.ebbcache.store.heap;

import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_LRU;
import static io.ebbcache.MaxmemoryPolicy.NOEVICTION;
import static io.ebbcache.MaxmemoryPolicy.VOLATILE_LRU;
import static io.ebbcache.MaxmemoryPolicy.VOLATILE_TTL;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.jcache.TestManagers;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Hold;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a sample sees, and which of those keys the pool gives up. */
class EvictionPoolTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  private EbbCache<Integer, Integer> cache;
  private HeapStore<Integer, Integer> store;
  private EvictionPool pool;

  /** Fills a cache with keys from 0 up, each of which lives a second longer than the last. */
  @SuppressWarnings("unchecked")
  private void fill(MaxmemoryPolicy policy, int keys) {
    var manager = managers.open();
    var configuration = new EbbConfiguration<Integer, Integer>().setMaxmemoryPolicy(policy);
    cache = TestManagers.create(manager, "cache", configuration);
    IntStream.range(0, keys).forEach(key -> cache.put(key, key, ofSeconds(key + 1)));
    store = (HeapStore<Integer, Integer>) TestManagers.heapOf(manager).stores()[0];
    pool = new EvictionPool(store, store.rule);
  }

  /** Asks the pool for a sample, and returns the keys that it scored. */
  private List<Integer> sample(int samples, int evictions) {
    List<Integer> scored = new ArrayList<>();
    EvictionRule rule = store.rule;
    Ranking recording =
        node -> {
          scored.add((Integer) node.key);
          return rule.ranking().score(node);
        };
    pool.sample(
        store, new EvictionRule(rule.policy(), rule.candidates(), recording), samples, evictions);
    return scored;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 64})
  void sample_manyEvictions_scoresAsManyKeysForEachAsAsked(int samples) {
    fill(ALLKEYS_LRU, 5000);

    int scored = IntStream.range(0, 600).map(i -> sample(samples, 5).size()).sum();

    assertThat(scored).isBetween(600 * samples, 604 * samples + 10);
  }

  @Test
  void sample_forOneEviction_takesAsManyAsAskedAndTheRestOfAChainWhateverCameBefore() {
    fill(ALLKEYS_LRU, 5000);
    sample(5, 5);

    var sizes = IntStream.range(0, 200).map(i -> sample(5, 1).size());

    assertThat(sizes).contains(5).allMatch(size -> size >= 5 && size < 10);
  }

  @Test
  void sample_forSeveralEvictions_sparesTheNextOnesUnlessThePoolRunsDry() {
    fill(ALLKEYS_LRU, 5000);
    sample(5, 5).forEach(cache::remove);

    assertThat(sample(5, 5)).isEmpty();
    assertThat(pool.evictBest(null)).isFalse();
    assertThat(sample(5, 5)).hasSizeGreaterThanOrEqualTo(25);
  }

  @Test
  void sample_moreKeysThanAreRankedAtOnce_keepsTheBestSixteenInOrder() {
    fill(VOLATILE_TTL, 300);

    sample(64, 5);

    for (int key = 0; key < 16; key++) {
      assertThat(pool.evictBest(null)).isTrue();
      assertThat(cache.containsKey(key)).isFalse();
    }
    assertThat(pool.evictBest(null)).isFalse();
  }

  @Test
  void sample_oneKeyAtATime_reachesEveryKeyOfEveryChain() {
    fill(ALLKEYS_LRU, 700);

    var scored = IntStream.range(0, 30_000).boxed().flatMap(i -> sample(1, 1).stream());

    assertThat(scored.distinct()).hasSize(700);
  }

  @Test
  void sample_claimedAndShieldedKeys_passesOverThemAndCountsTheClaimed() {
    fill(ALLKEYS_LRU, 10);
    IntStream.range(1, 8).forEach(key -> store.shields.raise(store.table.find(key), 1000));
    Claim<Integer> claim = store.claim(0, Hold.BRIEF);

    List<Integer> scored = sample(5, 1);
    claim.release();

    assertThat(scored).containsExactlyInAnyOrder(8, 9);
    assertThat(pool.claimed()).isEqualTo(1);
  }

  @Test
  void sample_deadlinesHaveBeenLifted_meetsEachOtherOnceAndDropsTheirBlocksFromTheIndex() {
    fill(VOLATILE_LRU, 4000);
    IntStream.range(10, 4000).forEach(cache::persist);

    for (int i = 0; i < 5; i++) {
      assertThat(sample(64, 1)).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    }

    int indexed = 0;
    for (int segment = 0; segment < Table.SEGMENTS; segment++) {
      var blocks = store.table.segment(segment).blocks();
      for (int first = 0; first < blocks.buckets().length; first += DeadlineIndex.BLOCK) {
        indexed += blocks.firstBucket(first, Node.LATEST) == first ? 1 : 0;
      }
    }
    assertThat(indexed).isBetween(1, 10);
  }

  @Test
  void sample_policyHasChangedSinceTheLast_takesTheNewCandidates() {
    fill(VOLATILE_LRU, 3);
    cache.persist(0);

    cache.setMaxmemoryPolicy(ALLKEYS_LRU);

    assertThat(sample(5, 1)).containsExactlyInAnyOrder(0, 1, 2);
  }

  @Test
  void evictBest_pooledKeysHaveLeft_evictsNothing() {
    fill(ALLKEYS_LRU, 3);
    sample(5, 1);

    cache.clear();

    assertThat(pool.evictBest(null)).isFalse();
  }

  @Test
  void evictBest_policyHasChanged_evictsNothing() {
    fill(ALLKEYS_LRU, 3);
    sample(5, 1);

    cache.setMaxmemoryPolicy(NOEVICTION);

    assertThat(pool.evictBest(null)).isFalse();
    assertThat(cache.size()).isEqualTo(3);
  }

  @Test
  void evictBestAbove_victimScoresTheBar_sparesIt() {
    fill(VOLATILE_TTL, 1);
    long score = store.rule.ranking().score(store.table.find(0));
    sample(5, 1);

    assertThat(pool.evictBestAbove(score, null)).isFalse();
    assertThat(pool.evictBestAbove(score - 1, null)).isTrue();
  }
}
