package io.ebbcache.jcache;

import static io.ebbcache.jcache.AllEvents.synchronous;
import static io.ebbcache.jcache.TestManagers.awaitAnnouncements;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.Threads.Gate;
import io.ebbcache.jcache.Threads.Task;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryListenerException;
import javax.cache.event.EventType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each expired entry gives one event, ahead of its key's later ones, however it comes to leave. */
final class ExpiredEventTest {
  private static final Duration TTL = Duration.ofSeconds(1);

  @RegisterExtension final TestManagers managers = new TestManagers();
  @RegisterExtension final Warnings warnings = new Warnings();
  private final Gate gate = new Gate();

  private enum Encounter {
    GET,
    GET_ALL,
    CONTAINS_KEY,
    TTL,
    PERSIST,
    REPLACE,
    REMOVE,
    INVOKE,
    LOAD_ALL,
    // The rest come across the key without naming it, and announce it in the background.
    CYCLE,
    ITERATOR,
    CLEAR,
    REMOVE_ALL,
    MAKING_ROOM,
    FIRST_BYTE_LIMIT,
    MANAGERS_FIRST_BYTE_LIMIT;

    void apply(EbbCache<String, String> cache, TestManagers managers) {
      switch (this) {
        case GET -> cache.get("k");
        case GET_ALL -> cache.getAll(Set.of("k"));
        case CONTAINS_KEY -> cache.containsKey("k");
        case TTL -> cache.ttl("k");
        case PERSIST -> cache.persist("k");
        case REPLACE -> cache.replace("k", "new");
        case REMOVE -> cache.remove("k");
        case INVOKE -> cache.invoke("k", (entry, arguments) -> entry.exists());
        case LOAD_ALL -> Threads.loadAll(cache, Set.of("k"), false).join();
        case CYCLE -> managers.time.runCycle();
        case ITERATOR -> assertThat(cache).isEmpty();
        case CLEAR -> cache.clear();
        case REMOVE_ALL -> cache.removeAll();
        case MAKING_ROOM -> TestManagers.create(cache.getCacheManager(), "other").put(1, 1);
        case FIRST_BYTE_LIMIT -> cache.setMaxmemory(1_000_000);
        case MANAGERS_FIRST_BYTE_LIMIT ->
            cache.getCacheManager().unwrap(EbbCacheManager.class).setMaxmemory(1_000_000);
      }
    }
  }

  private EbbCache<String, String> withExpiredKey(EbbConfiguration<String, String> configuration) {
    var cache = managers.cache(configuration, "maxentries = 1");
    cache.put("k", "old", TTL);
    managers.time.advance(TTL);
    return cache;
  }

  @ParameterizedTest
  @EnumSource
  void expiry_howeverItIsFound_givesOneEvent(Encounter encounter) {
    var configuration = new Database().readThrough();
    configuration.setReadThrough(false);
    var cache = withExpiredKey(configuration);
    Journal journal = Journal.of(cache);

    encounter.apply(cache, managers);
    if (encounter.compareTo(Encounter.CYCLE) >= 0) {
      managers.time.runCycle();
      awaitAnnouncements(cache);
    }

    assertThat(journal.lines()).containsExactly("EXPIRED k=old");
    cache.remove("k");
    assertThat(journal.lines()).hasSize(1);
    assertThat(cache.info().expiredKeys()).isOne();
  }

  @Test
  void get_readThroughWhileTheExpiryIsBeingAnnounced_loadsOnlyAfterIt() {
    var database = new Database();
    database.rows.put("k", "loaded");
    var cache = withExpiredKey(database.readThrough());
    cache.registerCacheEntryListener(synchronous(event -> gate.pass()));
    Journal journal = Journal.of(cache);
    managers.time.runCycle();
    gate.awaitArrival();

    Task<String> read = Threads.call(() -> cache.get("k")).blocked();
    assertThat(database.calls).isEmpty();
    gate.open();

    assertThat(read.join()).isEqualTo("loaded");
    assertThat(journal.lines()).containsExactly("EXPIRED k=old", "CREATED k=loaded");
  }

  @Test
  void put_updateWithNoLife_announcesItsExpiryBeforeReturning() {
    EbbCache<String, String> cache = managers.cache();
    cache.put("k", "old");
    Journal journal = Journal.of(cache);

    cache.put("k", "new", Duration.ZERO);

    assertThat(journal.lines()).containsExactly("UPDATED k=new", "EXPIRED k=new");
  }

  @Test
  void put_expiryIsQueuedBehindAStalledAnnouncement_announcesItFirst() {
    EbbCache<String, String> cache = managers.cache();
    cache.put("first", "old", TTL);
    cache.put("k", "old", TTL.multipliedBy(2));
    Journal journal = Journal.of(cache);
    cache.registerCacheEntryListener(synchronous(this::stallOnFirst));
    expireAndSweep();
    gate.awaitArrival();
    expireAndSweep();

    cache.put("k", "new");
    gate.open();
    awaitAnnouncements(cache);

    assertThat(journal.lines())
        .containsExactly("EXPIRED first=old", "EXPIRED k=old", "CREATED k=new");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void write_listenerRenewsTheExpiredKey_seesTheRenewal(boolean bulk) {
    var database = new Database();
    var cache = withExpiredKey(database.readThrough());
    cache.registerCacheEntryListener(synchronous(event -> cache.putIfAbsent("k", "renewed")));

    if (bulk) {
      Threads.loadAll(cache, Set.of("k"), false).join();
    } else {
      assertThat(cache.putIfAbsent("k", "new")).isFalse();
    }

    assertThat(cache.get("k")).isEqualTo("renewed");
    assertThat(database.calls).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void put_listenerCleansUpAfterTheExpiredKey_stillLands(boolean clears) {
    var cache = withExpiredKey(new EbbConfiguration<>());
    cache.registerCacheEntryListener(
        synchronous(
            event -> {
              if (event.getEventType() == EventType.EXPIRED && clears) {
                cache.clear();
              } else if (event.getEventType() == EventType.EXPIRED) {
                cache.remove(event.getKey());
              }
            }));

    assertThat(cache.putIfAbsent("k", "new")).isTrue();

    assertThat(cache.get("k")).isEqualTo("new");
  }

  @Test
  void putAll_listenerClearsOnOneKeysExpiry_stillStoresEveryKeyAsACreation() {
    var cache = managers.cache(new Database().writeThrough());
    cache.put("a", "old");
    cache.put("b", "old", TTL);
    managers.time.advance(TTL);
    Journal journal = Journal.of(cache);
    CacheEntryExpiredListener<String, String> listener = events -> cache.clear();
    cache.registerCacheEntryListener(
        new MutableCacheEntryListenerConfiguration<>(() -> listener, null, true, true));

    cache.putAll(new TreeMap<>(Map.of("a", "new", "b", "new")));

    assertThat(journal.lines()).containsExactly("EXPIRED b=old", "CREATED a=new", "CREATED b=new");
  }

  @Test
  void operations_listenerFailsOnTheExpiry_takeEffectAndThenThrow() {
    var cache = withExpiredKey(new EbbConfiguration<>());
    cache.registerCacheEntryListener(synchronous(event -> Sneaky.UNCHECKED.raise()));

    assertThatThrownBy(() -> cache.get("k")).isInstanceOf(CacheEntryListenerException.class);
    assertThatThrownBy(() -> cache.put("k", "v", TTL)).hasRootCauseMessage("on purpose");
    managers.time.advance(TTL);
    Throwable both = catchThrowable(() -> cache.put("k", "new"));

    assertThat(both.getSuppressed()).hasSize(1);
    assertThat(cache.get("k")).isEqualTo("new");
  }

  @ParameterizedTest
  @EnumSource
  void cycle_listenerFails_logsItAndAnnouncesTheRest(Sneaky failure) {
    EbbCache<Integer, Integer> cache = managers.cache("cache.*.ttl = 1s");
    IntStream.range(0, 3).forEach(i -> cache.put(i, i));
    Journal journal = Journal.of(cache);
    cache.registerCacheEntryListener(synchronous(event -> failure.raise()));

    expireAndSweep();
    awaitAnnouncements(cache);

    assertThat(journal.lines()).hasSize(3);
    assertThat(warnings.messages())
        .hasSize(3)
        .containsOnly("A listener failed on an expired entry");
  }

  @Test
  void cycle_listenerHasStalled_stopsAtABoundAndLosesNoEvent() {
    int keys = 2 * Mailbox.CAPACITY;
    EbbCache<Integer, Integer> cache = managers.cache("cache.*.ttl = 1s");
    IntStream.range(0, keys).forEach(i -> cache.put(i, i));
    cache.registerCacheEntryListener(synchronous(event -> gate.pass()));
    Journal journal = Journal.of(cache);

    expireAndSweep();
    assertThat(cache.info().expiredKeys()).isCloseTo(Mailbox.CAPACITY, within(25L));
    gate.open();
    while (cache.size() > 0) {
      awaitAnnouncements(cache);
      expireAndSweep();
    }

    assertThat(Set.copyOf(journal.await(keys))).hasSize(keys);
    assertThat(journal.lines()).hasSize(keys);
  }

  @Test
  void put_makesRoomFromExpiredKeysFasterThanTheyAreAnnounced_helpsToAnnounceThem() {
    int keys = 2 * Mailbox.CAPACITY;
    EbbCache<String, String> cache = managers.cache("maxentries = " + keys);
    IntStream.range(0, keys - 1).forEach(i -> cache.put("old" + i, "v", TTL.multipliedBy(2)));
    cache.put("first", "v", TTL);
    var heard = new AtomicInteger();
    cache.registerCacheEntryListener(
        synchronous(
            event -> {
              heard.addAndGet(event.getEventType() == EventType.EXPIRED ? 1 : 0);
              stallOnFirst(event);
            }));
    expireAndSweep();
    gate.awaitArrival();
    managers.time.advance(TTL);

    IntStream.range(0, keys).forEach(i -> cache.put("new" + i, "v"));

    assertThat(cache.info().expiredKeys()).isEqualTo(keys);
    assertThat(keys - heard.get()).isLessThanOrEqualTo(Mailbox.CAPACITY);
    gate.open();
  }

  private void stallOnFirst(CacheEntryEvent<?, ?> event) {
    if (event.getKey().equals("first")) {
      gate.pass();
    }
  }

  private void expireAndSweep() {
    managers.time.advance(TTL);
    managers.time.runCycle();
  }
}
