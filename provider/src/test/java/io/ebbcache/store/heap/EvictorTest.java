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
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How a victim is looked for: which cache is drawn, and which keys are spared. */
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
