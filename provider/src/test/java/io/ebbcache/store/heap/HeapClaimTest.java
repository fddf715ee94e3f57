package io.ebbcache.store.heap;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.TestManagers;
import io.ebbcache.store.Admission;
import io.ebbcache.store.Hold;
import io.ebbcache.store.Lifetime;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What other threads would find between the steps of one write. A value is its own weight. */
class HeapClaimTest {
  private static final Lifetime MINUTE = Lifetime.of(60_000);

  @RegisterExtension final TestManagers managers = new TestManagers();
  private EbbCache<String, Integer> cache;
  private HeapStore<String, Integer> store;

  @SuppressWarnings("unchecked")
  private void open(String... settings) {
    cache =
        managers.cache(
            new EbbConfiguration<String, Integer>().setWeigher((key, value) -> value), settings);
    store = (HeapStore<String, Integer>) TestManagers.heapOf(cache.getCacheManager()).stores()[0];
  }

  private void holding(String key, Consumer<HeapClaim<String, Integer>> steps) {
    var claim = (HeapClaim<String, Integer>) store.claim(key, Hold.BRIEF);
    try {
      steps.accept(claim);
    } finally {
      claim.release();
    }
  }

  private void requireCharged(long entries, long bytes) {
    assertThat(store.heap.usedEntries()).as("entries").isEqualTo(entries);
    assertThat(store.heap.usedBytes()).as("bytes").isEqualTo(bytes);
  }

  @Test
  void reserve_newKeyEvictsALargerOne_holdsAllItsRoomUntilTheWrite() {
    open("maxmemory = 30", "maxmemory-policy = allkeys-lru");
    cache.put("victim", 30);

    holding(
        "new",
        claim -> {
          claim.reserve(10, MINUTE, false);
          requireCharged(1, 30);
          claim.write(10, MINUTE);
          requireCharged(1, 10);
        });
  }

  @Test
  void reserve_keyThatGrowsEvictsAnother_takesItsBytesButNotItsPlace() {
    open("maxmemory = 30", "maxmemory-policy = allkeys-lru");
    cache.put("victim", 20);
    cache.put("growing", 10);

    holding(
        "growing",
        claim -> {
          claim.reserve(15, MINUTE, false);
          requireCharged(1, 30);
        });
  }

  @Test
  void reserve_forcedAfterEvictingTooLittle_chargesOnlyTheRest() {
    open("maxmemory = 30", "maxmemory-policy = volatile-lru");
    cache.put("eternal", 20);
    cache.put("victim", 10, ofSeconds(60));

    holding(
        "forced",
        claim -> {
          assertThat(claim.reserve(25, MINUTE, true)).isEqualTo(Admission.ADMITTED);
          requireCharged(2, 45);
          assertThat(claim.isOverLimit()).isTrue();
        });
  }

  @ParameterizedTest
  @CsvSource({"volatile-lru, true", "noeviction, false"})
  void reserve_firstKeyWithADeadline_showsOtherWritersACandidate(String policy, boolean shown) {
    open("maxentries = 1", "maxmemory-policy = " + policy);

    holding(
        "new",
        claim -> {
          assertThat(store.mayEvict()).isFalse();
          claim.reserve(1, MINUTE, false);
          assertThat(store.mayEvict()).isEqualTo(shown);
        });
  }

  @Test
  void removeOrWriteWithNoLife_liveEntry_letsGoOfTheValueAtOnce() {
    open();
    cache.put("removed", 1);
    cache.put("ended", 1);

    holding("removed", claim -> requireGone(claim, claim.remove()));
    holding("ended", claim -> requireGone(claim, claim.write(2, Lifetime.of(0))));
  }

  private static void requireGone(HeapClaim<String, Integer> claim, boolean changed) {
    assertThat(changed).isTrue();
    assertThat(claim.value()).isNull();
    assertThat(claim.node.value).isNull();
  }

  @Test
  void write_clearedMeanwhile_leavesNeitherValueNorShield() {
    open();
    cache.put("key", 1);
    Node<String, Integer> node = store.table.find("key");

    holding(
        "key",
        claim -> {
          store.clear();
          claim.shield(60_000);
          assertThat(claim.write(2, MINUTE)).isFalse();
        });

    assertThat(node.value).isNull();
    assertThat(store.shields.count()).isZero();
  }

  @Test
  void hasRivals_claimsThatASampleMet_countsAllButItsOwn() {
    open("maxentries = 9", "maxmemory-policy = allkeys-lru");
    TestManagers.create(cache.getCacheManager(), "other");
    HeapStore<?, ?> other = store.heap.stores()[1];
    cache.put("own", 1);

    holding(
        "own",
        claim -> {
          assertThat(claim.hasRivals(other, 0)).isFalse();
          assertThat(claim.hasRivals(other, 1)).isTrue();
          assertThat(claim.hasRivals(store, 2)).as("the other claim holds no room").isFalse();
          cache.put("rival", 1);
          assertThat(claim.hasRivals(store, 1)).isFalse();
          assertThat(claim.hasRivals(store, 2)).isTrue();
        });
    cache.clear();
    holding(
        "new",
        claim -> {
          claim.reserve(1, MINUTE, false);
          assertThat(claim.hasRivals(store, 2)).as("the only room is its own").isFalse();
        });
  }

  @Test
  void claim_expiredEntryIsClearedAsTheClockIsRead_findsNothing() {
    open();
    cache.put("key", 1, ofSeconds(1));
    managers.time.advance(ofSeconds(1));

    managers.time.duringNextRead(store::clear);

    holding("key", claim -> assertThat(claim.value()).isNull());
  }

  @Test
  void claim_expiredEntryIsRenewedByAnEarlierReader_findsIt() {
    open();
    cache.put("key", 1, ofSeconds(1));
    Node<String, Integer> node = store.table.find("key");
    managers.time.advance(ofSeconds(1));

    managers.time.duringNextRead(() -> store.moveDeadline(node, node.state, Node.LATEST));

    holding("key", claim -> assertThat(claim.value()).isEqualTo(1));
  }

  @Test
  void read_expiredUnderAWriterThatFoundItLive_waitsForTheNewValue() {
    open();
    cache.put("key", 1, ofSeconds(1));

    holding(
        "key",
        claim -> {
          managers.time.advance(ofSeconds(1));
          afterReadsOfTheClock(3, () -> claim.write(2, MINUTE));
          assertThat(store.read("key")).isEqualTo(2);
        });
  }

  private void afterReadsOfTheClock(int reads, Runnable step) {
    managers.time.duringNextRead(reads == 0 ? step : () -> afterReadsOfTheClock(reads - 1, step));
  }

  @Test
  void timeToLive_renewedAsTheClockIsRead_givesTheNewLife() {
    open();
    cache.put("key", 1, ofSeconds(1));
    Node<String, Integer> node = store.table.find("key");
    managers.time.advance(ofSeconds(1));
    long later = store.clock.now() + 500;

    managers.time.duringNextRead(() -> store.moveDeadline(node, node.state, later));

    assertThat(store.timeToLive("key")).isEqualTo(500);
  }

  @Test
  void moveDeadline_stateHasChangedSince_leavesIt() {
    open();
    cache.put("key", 1, ofSeconds(1));
    Node<String, Integer> node = store.table.find("key");
    long outdated = node.state;
    cache.put("key", 2, ofSeconds(2));

    assertThat(store.moveDeadline(node, outdated, Node.LATEST)).isFalse();
    assertThat(cache.ttl("key")).hasValue(ofSeconds(2));
  }
}
