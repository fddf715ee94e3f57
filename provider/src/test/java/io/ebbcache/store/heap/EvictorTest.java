package io.ebbcache.store.heap;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.jcache.TestManagers;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Hold;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a victim is looked for: which cache is drawn, and what a sample sees. */
class EvictorTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  /** Creates a cache in which a value is its own weight. */
  private static EbbCache<Integer, Integer> create(
      EbbCacheManager manager, MaxmemoryPolicy policy) {
    var configuration = new EbbConfiguration<Integer, Integer>().setWeigher((key, value) -> value);
    return TestManagers.create(
        manager, policy.name(), configuration.setTtl(ofHours(1)).setMaxmemoryPolicy(policy));
  }

  private static void fill(EbbCache<Integer, Integer> cache, int from, int to, int weight) {
    IntStream.range(from, to).forEach(key -> cache.put(key, weight));
  }

  @SuppressWarnings("unchecked")
  private static HeapStore<Integer, Integer> firstStore(EbbCacheManager manager) {
    return (HeapStore<Integer, Integer>) TestManagers.heapOf(manager).stores()[0];
  }

  /** Returns the store's rule, with a ranking that notes the keys that it scores. */
  private static EvictionRule recording(HeapStore<?, ?> store, Collection<Integer> scored) {
    EvictionRule rule = store.rule;
    return new EvictionRule(
        rule.policy(),
        rule.candidates(),
        node -> {
          scored.add((Integer) node.key);
          return rule.ranking().score(node);
        });
  }

  @Test
  void put_everyPolicyUnderOneLimit_evictsExactlyOneKeyFromAnyOfThem() {
    var manager = managers.open("maxentries = 200");
    List<EbbCache<Integer, Integer>> caches =
        Stream.of(MaxmemoryPolicy.values())
            .filter(policy -> policy != MaxmemoryPolicy.NOEVICTION)
            .map(policy -> create(manager, policy))
            .toList();
    caches.forEach(cache -> fill(cache, 0, 20, 1));
    var random = new Random(1);

    for (int i = 0; i < 3000; i++) {
      caches.get(i % caches.size()).put(random.nextInt(60), 1);
      assertThat(TestManagers.heapOf(manager).usedEntries()).isEqualTo(200);
    }

    assertThat(caches).allMatch(cache -> cache.info().evictedKeys() > 100);
  }

  @Test
  void put_sizesHaveChangedSinceTheFirstDraw_takesByThePresentOnes() {
    var manager = managers.open("maxentries = 2000");
    var early = create(manager, MaxmemoryPolicy.ALLKEYS_RANDOM);
    var late = create(manager, MaxmemoryPolicy.ALLKEYS_LRU);
    fill(early, 0, 2001, 1);

    fill(late, 0, 2000, 1);

    // Each survives 2,000 draws from 2,000 with a chance of 1/e.
    assertThat(early.size()).isBetween(660L, 810L);
  }

  @Test
  void put_entryLimitIsReached_takesFromEachByItsEntriesNotItsBytes() {
    var manager = managers.open("maxentries = 2000", "maxmemory = 1mb");
    var heavy = create(manager, MaxmemoryPolicy.ALLKEYS_RANDOM);
    var light = create(manager, MaxmemoryPolicy.ALLKEYS_LRU);
    fill(heavy, 0, 1000, 100);
    fill(light, 0, 1000, 1);

    fill(create(manager, MaxmemoryPolicy.NOEVICTION), 0, 400, 1);

    assertThat(light.info().evictedKeys()).isBetween(160L, 240L);
  }

  /** Otherwise each later write would look through all caches for it. */
  @Test
  void put_dueDeadlineHasBeenExtended_raisesTheManagersFloorPastIt() {
    var manager = managers.open("maxentries = 1");
    var cache = create(manager, MaxmemoryPolicy.ALLKEYS_LRU);
    Heap heap = TestManagers.heapOf(manager);
    cache.put(0, 1, ofSeconds(1));
    cache.put(0, 1);
    managers.time.advance(ofSeconds(1));

    cache.put(1, 1);

    assertThat(heap.floor.get()).isGreaterThan(heap.clock.now());
    assertThat(cache.info().evictedKeys()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"1, 6", "5, 6", "64, 6"})
  void sample_manyEvictions_scoresAsManyKeysForEachAsAsked(int samples, int evictions) {
    var manager = managers.open();
    fill(create(manager, MaxmemoryPolicy.ALLKEYS_LRU), 0, 5000, 1);
    var store = firstStore(manager);
    var scored = new ArrayList<Integer>();
    var rule = recording(store, scored);
    var pool = new EvictionPool(store, rule);

    for (int i = 0; i < 600; i++) {
      assertThat(pool.sample(store, rule, samples, evictions)).isTrue();
    }

    assertThat(scored.size()).isBetween(600 * samples, (600 + evictions) * samples + 20);
  }

  @Test
  void sample_forOneEviction_takesAsManyAsAskedAndTheRestOfAChainWhateverCameBefore() {
    var manager = managers.open();
    fill(create(manager, MaxmemoryPolicy.ALLKEYS_LRU), 0, 5000, 1);
    var store = firstStore(manager);
    var scored = new ArrayList<Integer>();
    var rule = recording(store, scored);
    var pool = new EvictionPool(store, rule);
    pool.sample(store, rule, 5, 6);
    List<Integer> sizes = new ArrayList<>();

    for (int i = 0; i < 200; i++) {
      scored.clear();
      pool.sample(store, rule, 5, 1);
      sizes.add(scored.size());
    }

    assertThat(sizes).contains(5).allMatch(size -> size >= 5 && size < 10);
  }

  @Test
  void put_fewCandidatesInALargeCache_evictsTheNewestIfItIsDueFirst() {
    var manager = managers.open("maxentries = 5000");
    var cache = create(manager, MaxmemoryPolicy.VOLATILE_TTL);
    fill(cache, 0, 5000, 1);
    IntStream.range(20, 5000).forEach(cache::persist);

    for (int key = 5000; key < 5020; key++) {
      cache.put(key, 1, ofSeconds(1));
    }

    assertThat(IntStream.range(0, 20).filter(cache::containsKey)).hasSize(19);
  }

  @Test
  void sample_forSeveralEvictions_sparesTheNextOnesUnlessThePoolRunsDry() {
    var manager = managers.open();
    var cache = create(manager, MaxmemoryPolicy.ALLKEYS_LRU);
    fill(cache, 0, 5000, 1);
    var store = firstStore(manager);
    var scored = new ArrayList<Integer>();
    var rule = recording(store, scored);
    var pool = new EvictionPool(store, rule);
    pool.sample(store, rule, 5, 6);
    scored.forEach(cache::remove);
    scored.clear();

    pool.sample(store, rule, 5, 6);
    assertThat(scored).isEmpty();
    assertThat(pool.evictBest(null)).isFalse();
    pool.sample(store, rule, 5, 6);

    assertThat(scored).hasSizeGreaterThanOrEqualTo(30);
  }

  @Test
  void sample_moreKeysThanAreRankedAtOnce_keepsTheBestSixteenInOrder() {
    var manager = managers.open();
    var cache = create(manager, MaxmemoryPolicy.VOLATILE_TTL);
    IntStream.range(0, 300).forEach(key -> cache.put(key, 1, ofSeconds(key + 1)));
    var store = firstStore(manager);
    var pool = new EvictionPool(store, store.rule);

    pool.sample(store, store.rule, 64, 6);

    for (int key = 0; key < 16; key++) {
      assertThat(pool.evictBest(null)).isTrue();
      assertThat(cache.containsKey(key)).isFalse();
    }
    assertThat(pool.evictBest(null)).isFalse();
  }

  @Test
  void sample_oneKeyAtATime_reachesEveryKeyOfEveryChain() {
    var manager = managers.open();
    fill(create(manager, MaxmemoryPolicy.ALLKEYS_LRU), 0, 700, 1);
    var store = firstStore(manager);
    var scored = new HashSet<Integer>();
    var rule = recording(store, scored);
    var pool = new EvictionPool(store, rule);

    IntStream.range(0, 30_000).forEach(i -> pool.sample(store, rule, 1, 1));

    assertThat(scored).hasSize(700);
  }

  @Test
  void sample_claimedAndShieldedKeys_passesOverThemAndCountsTheClaimed() {
    var manager = managers.open();
    fill(create(manager, MaxmemoryPolicy.ALLKEYS_LRU), 0, 10, 1);
    var store = firstStore(manager);
    var scored = new ArrayList<Integer>();
    var rule = recording(store, scored);
    var pool = new EvictionPool(store, rule);
    IntStream.range(1, 8).forEach(key -> store.shields.raise(store.table.find(key), 1000));
    Claim<Integer> claim = store.claim(0, Hold.BRIEF);

    pool.sample(store, rule, 5, 1);
    claim.release();

    assertThat(scored).containsExactlyInAnyOrder(8, 9);
    assertThat(pool.claimed()).isEqualTo(1);
  }

  @Test
  void sample_deadlinesHaveBeenLifted_meetsEachOtherOnceAndDropsTheirBlocksFromTheIndex() {
    var manager = managers.open();
    var cache = create(manager, MaxmemoryPolicy.VOLATILE_LRU);
    fill(cache, 0, 4000, 1);
    IntStream.range(10, 4000).forEach(cache::persist);
    var store = firstStore(manager);
    var table = store.table;

    for (int i = 0; i < 5; i++) {
      List<Integer> met = new ArrayList<>();
      var rule = recording(store, met);
      new EvictionPool(store, rule).sample(store, rule, 64, 1);
      assertThat(met).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    }

    int indexed = 0;
    for (int segment = 0; segment < Table.SEGMENTS; segment++) {
      var blocks = table.segment(segment).blocks();
      for (int first = 0; first < blocks.buckets().length; first += DeadlineIndex.BLOCK) {
        indexed += blocks.firstBucket(first, Node.LATEST) == first ? 1 : 0;
      }
    }
    assertThat(indexed).isBetween(1, 10);
  }

  @Test
  void shield_timeIsUp_protectsNoLongerAndIsForgotten() {
    var manager = managers.open();
    fill(create(manager, MaxmemoryPolicy.ALLKEYS_LRU), 0, 2, 1);
    var store = firstStore(manager);
    store.shields.raise(store.table.find(0), 1000);
    store.shields.raise(store.table.find(1), 1001);

    managers.time.advance(ofSeconds(1));

    assertThat(store.shields.protects(store.table.find(0))).isFalse();
    assertThat(store.shields.protects(store.table.find(1))).isTrue();
    assertThat(store.shields.count()).isEqualTo(1);
  }

  @Test
  void shield_entryIsRemovedOrOverwritten_isLifted() {
    var manager = managers.open();
    var cache = create(manager, MaxmemoryPolicy.ALLKEYS_LRU);
    fill(cache, 0, 3, 1);
    var store = firstStore(manager);
    IntStream.range(0, 3).forEach(key -> store.shields.raise(store.table.find(key), 1000));

    cache.remove(0);
    cache.put(1, 1);

    assertThat(store.shields.count()).isEqualTo(1);
  }

  @Test
  void evict_victimHasSinceBeenClaimedShieldedOrPersisted_sparesIt() {
    var manager = managers.open();
    var cache = create(manager, MaxmemoryPolicy.VOLATILE_LRU);
    fill(cache, 0, 4, 1);
    var store = firstStore(manager);
    Claim<Integer> claim = store.claim(0, Hold.BRIEF);
    store.shields.raise(store.table.find(1), 1000);
    cache.persist(2);

    int[] evicted =
        IntStream.range(0, 4).filter(key -> store.evict(store.table.find(key), null)).toArray();
    claim.release();

    assertThat(evicted).containsExactly(3);
    assertThat(cache.size()).isEqualTo(3);
  }

  @Test
  void evictBest_pooledKeysHaveLeftOrChangedPolicy_evictsNothing() {
    var manager = managers.open("maxentries = 10");
    var cache = create(manager, MaxmemoryPolicy.ALLKEYS_LRU);
    var store = firstStore(manager);
    var pool = new EvictionPool(store, store.rule);

    for (Runnable change :
        List.<Runnable>of(
            cache::clear, () -> cache.setMaxmemoryPolicy(MaxmemoryPolicy.NOEVICTION))) {
      fill(cache, 0, 3, 1);
      pool.sample(store, store.rule, 5, 1);
      change.run();
      assertThat(pool.evictBest(null)).isFalse();
    }

    assertThat(cache.size()).isEqualTo(3);
  }

  @Test
  void evictBestAbove_victimScoresTheBar_sparesIt() {
    var manager = managers.open();
    fill(create(manager, MaxmemoryPolicy.VOLATILE_TTL), 0, 1, 1);
    var store = firstStore(manager);
    var pool = new EvictionPool(store, store.rule);
    long score = store.rule.ranking().score(store.table.find(0));
    pool.sample(store, store.rule, 5, 1);

    assertThat(pool.evictBestAbove(score, null)).isFalse();
    assertThat(pool.evictBestAbove(score - 1, null)).isTrue();
  }

  @Test
  void sample_policyHasChangedSinceTheLast_takesTheNewCandidates() {
    var manager = managers.open();
    var cache = create(manager, MaxmemoryPolicy.VOLATILE_LRU);
    fill(cache, 0, 3, 1);
    cache.persist(0);
    var store = firstStore(manager);
    var pool = new EvictionPool(store, store.rule);

    cache.setMaxmemoryPolicy(MaxmemoryPolicy.ALLKEYS_LRU);

    var scored = new ArrayList<Integer>();
    pool.sample(store, recording(store, scored), 5, 1);

    assertThat(scored).containsExactlyInAnyOrder(0, 1, 2);
  }

  @Test
  void free_asBytecode_isTooLongForHotSpotToInline() {
    var listing = new StringWriter();
    var out = new PrintWriter(listing, true);
    String classFile = Evictor.class.getResource("Evictor.class").toString();

    ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-p", "-c", classFile);

    var lastOffset =
        Pattern.compile("(?s)Outcome free\\(.*?(\\d+): areturn\\R\\R").matcher(listing.toString());
    assertThat(lastOffset.find()).isTrue();
    assertThat(Integer.parseInt(lastOffset.group(1))).isGreaterThan(325);
  }

  @Test
  void free_noWriter_tellsEvictionFromHeldKeysFromNone() {
    var manager = managers.open();
    var cache = create(manager, MaxmemoryPolicy.VOLATILE_LRU);
    fill(cache, 0, 3, 1);
    cache.persist(0);
    var store = firstStore(manager);
    Claim<Integer> claim = store.claim(1, Hold.BRIEF);
    List<Evictor.Outcome> outcomes = new ArrayList<>();

    outcomes.add(store.evictor.free(store.budget.entries, null));
    outcomes.add(store.evictor.free(store.budget.entries, null));
    claim.remove();
    claim.release();
    outcomes.add(store.evictor.free(store.budget.entries, null));

    assertThat(outcomes)
        .containsExactly(Evictor.Outcome.FREED, Evictor.Outcome.BUSY, Evictor.Outcome.NOTHING);
  }

  @Test
  void free_floorIsDueButNoKeyIs_freesNothing() {
    var manager = managers.open();
    var cache = create(manager, MaxmemoryPolicy.NOEVICTION);
    cache.put(0, 1, ofSeconds(1));
    cache.put(0, 1);
    managers.time.advance(ofSeconds(1));
    var store = firstStore(manager);

    assertThat(store.evictor.free(store.budget.entries, null)).isEqualTo(Evictor.Outcome.NOTHING);
  }

  @Test
  void tryCharge_oneOfTheFourMetersIsFull_namesItAndChargesNothing() {
    for (int full = 0; full < 4; full++) {
      var shared = new MemoryBudget(null);
      var own = new MemoryBudget(shared);
      List<Meter> meters = List.of(own.entries, own.bytes, shared.entries, shared.bytes);
      meters.get(full).aimFor(1);
      meters.get(full).enforce();

      assertThat(own.tryCharge(2, 2)).isSameAs(meters.get(full));
      assertThat(meters).allMatch(meter -> meter.used() == 0);
    }
  }

  @Test
  void meter_nearItsLimit_admitsExactlyUpToItAndNeverRefusesNothing() {
    var meter = new Meter();
    meter.aimFor(10);
    meter.enforce();

    assertThat(meter.tryAdd(11)).isFalse();
    assertThat(meter.tryAdd(10)).isTrue();
    assertThat(meter.isOver()).isFalse();
    meter.add(1);
    assertThat(meter.isOver()).isTrue();
    assertThat(meter.tryAdd(0)).isTrue();
    assertThat(meter.limit()).isEqualTo(10);
  }
}
