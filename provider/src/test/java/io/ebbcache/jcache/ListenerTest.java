package io.ebbcache.jcache;

import static io.ebbcache.jcache.AllEvents.asynchronous;
import static io.ebbcache.jcache.AllEvents.synchronous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.Threads.Gate;
import io.ebbcache.jcache.Threads.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryEventFilter;
import javax.cache.event.CacheEntryListenerException;
import javax.cache.event.CacheEntryUpdatedListener;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Delivery to entry listeners and eviction listeners: failures, order and back pressure. */
final class ListenerTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  @RegisterExtension final Warnings warnings = new Warnings();
  private final Journal journal = new Journal();
  private final Gate gate = new Gate();

  @ParameterizedTest
  @EnumSource(names = {"UNCHECKED", "CHECKED"})
  void put_synchronousListenerAndFilterFail_standsTellsTheOthersAndThrows(Sneaky failure) {
    EbbCache<Object, Object> cache = managers.cache();
    CacheEntryEventFilter<Object, Object> filter =
        event -> {
          failure.raise();
          return true;
        };
    cache.registerCacheEntryListener(synchronous(event -> failure.raise()));
    cache.registerCacheEntryListener(
        new MutableCacheEntryListenerConfiguration<>(() -> journal, () -> filter, true, true));
    cache.registerCacheEntryListener(synchronous(journal));

    Throwable thrown = catchThrowable(() -> cache.put("k", "v"));

    assertThat(thrown).isInstanceOf(CacheEntryListenerException.class);
    assertThat(thrown.getCause()).hasMessage("on purpose");
    assertThat(thrown.getSuppressed()).hasSize(1);
    assertThat(cache.get("k")).isEqualTo("v");
    assertThat(journal.lines()).containsExactly("CREATED k=v");
  }

  @Test
  void putAll_listenerThrowsOneExceptionOfJCachesAgainAndAgain_throwsItAsItIs() {
    EbbCache<Object, Object> cache = managers.cache();
    var failure = new CacheEntryListenerException("always the same");
    cache.registerCacheEntryListener(
        synchronous(
            event -> {
              throw failure;
            }));

    assertThatThrownBy(() -> cache.putAll(Map.of(1, 1, 2, 2))).isSameAs(failure);
    assertThat(cache).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCHECKED", "CHECKED"})
  void operations_expiryPolicyFails_standAndLogIt(Sneaky failure) {
    var policy =
        new Policy(
            () -> {
              failure.raise();
              return null;
            });
    var database = new Database();
    var cache = managers.cache(database.writeThrough().setExpiryPolicyFactory(() -> policy));

    cache.put("k", "first");
    cache.put("k", "second");

    assertThat(cache.get("k")).isEqualTo("second");
    assertThat(warnings.messages()).hasSize(3).allMatch(line -> line.contains("expiry policy"));
  }

  @ParameterizedTest
  @EnumSource
  void put_asynchronousListenerFails_logsItAndGoesOnDelivering(Sneaky failure) {
    EbbCache<Object, Object> cache = managers.cache();
    cache.registerCacheEntryListener(
        asynchronous(
            event -> {
              journal.on(event);
              failure.raise();
            }));

    cache.put("k", 1);
    cache.put("k", 2);

    assertThat(journal.await(2)).containsExactly("CREATED k=1", "UPDATED k=2");
    Threads.await(() -> warnings.messages().size() == 2);
  }

  @Test
  void events_listenerOfOneKindWithAFilter_hearsOnlyThose() {
    EbbCache<Object, Object> cache = managers.cache();
    CacheEntryUpdatedListener<Object, Object> listener = events -> events.forEach(journal::on);
    CacheEntryEventFilter<Object, Object> filter = event -> event.getKey().equals("wanted");
    cache.registerCacheEntryListener(
        new MutableCacheEntryListenerConfiguration<>(() -> listener, () -> filter, false, true));

    for (String key : List.of("wanted", "other")) {
      cache.put(key, 1);
      cache.put(key, 2, Duration.ZERO);
      cache.put(key, 3);
      cache.remove(key);
    }

    assertThat(journal.lines()).containsExactly("UPDATED wanted=2");
  }

  @Test
  void event_creationThenUpdate_namesItsSourceAndOldValue() {
    EbbCache<Object, Object> cache = managers.cache();
    List<CacheEntryEvent<?, ?>> events = new ArrayList<>();
    cache.registerCacheEntryListener(synchronous(events::add));

    cache.put("k", 1);
    cache.put("k", 2);

    assertThat(events).allMatch(event -> event.getSource() == cache);
    assertThat(events).map(CacheEntryEvent::isOldValueAvailable).containsExactly(false, true);
    assertThat(events.get(0).unwrap(CacheEntryEvent.class)).isSameAs(events.get(0));
  }

  @Test
  void deregister_oneOfTwo_silencesOnlyThatOne() {
    EbbCache<Object, Object> cache = managers.cache();
    var leaving = synchronous(journal);
    cache.registerCacheEntryListener(leaving);
    Journal staying = Journal.of(cache);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> cache.registerCacheEntryListener(leaving));
    cache.put("before", 1);

    cache.deregisterCacheEntryListener(leaving);
    cache.put("after", 2);

    assertThat(journal.lines()).containsExactly("CREATED before=1");
    assertThat(staying.lines()).hasSize(2);
    assertThat(TestManagers.configurationOf(cache).getCacheEntryListenerConfigurations())
        .hasSize(1);
  }

  @Test
  void put_synchronousListenerWritesTheKeyAgain_isQueuedInOrder() {
    EbbCache<Object, Object> cache = managers.cache();
    cache.registerCacheEntryListener(synchronous(event -> cache.replace("k", 1, 2)));
    cache.registerCacheEntryListener(asynchronous(journal));

    cache.put("k", 1);

    assertThat(journal.await(2)).containsExactly("CREATED k=1", "UPDATED k=2");
  }

  @Test
  void put_oneAsynchronousListenerHasStalled_reachesTheOthers() {
    EbbCache<Object, Object> cache = managers.cache();
    cache.registerCacheEntryListener(asynchronous(journal));
    cache.registerCacheEntryListener(asynchronous(event -> gate.pass()));

    cache.put("k", 1);
    gate.awaitArrival();
    cache.put("k", 2);

    assertThat(journal.await(2)).hasSize(2);
    gate.open();
  }

  private enum Feed {
    PUT,
    PUT_ALL_THROUGH_A_WRITER,
    EXPIRY_FOUND_BY_GET,
    EVICTION
  }

  @ParameterizedTest
  @EnumSource
  void write_listenerIsSlowerThanTheWriter_waitsAtABoundAndLosesNothing(Feed feed) {
    int count = 2 * Mailbox.CAPACITY;
    EbbCache<String, String> cache =
        managers.cache(
            feed == Feed.PUT_ALL_THROUGH_A_WRITER
                ? new Database().writeThrough()
                : new EbbConfiguration<>(),
            "maxentries = " + (feed == Feed.EVICTION ? 1 : 0),
            "maxmemory-policy = allkeys-lru");
    List<String> values = IntStream.range(0, count).mapToObj(Integer::toString).toList();
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    Consumer<String> listener =
        value -> {
          gate.pass();
          heard.add(value);
        };
    if (feed == Feed.EXPIRY_FOUND_BY_GET) {
      values.forEach(value -> cache.put(value, value, Duration.ofMillis(1)));
      managers.time.advance(Duration.ofMillis(1));
    }
    if (feed == Feed.EVICTION) {
      cache.addEvictionListener((name, key, value) -> listener.accept(value));
    } else {
      cache.registerCacheEntryListener(asynchronous(event -> listener.accept(event.getValue())));
    }
    var fed = new AtomicInteger();

    Task<Object> writer =
        Threads.run(
            () -> {
              for (String value : values) {
                switch (feed) {
                  case PUT -> cache.put("k", value);
                  case PUT_ALL_THROUGH_A_WRITER -> cache.putAll(Map.of("k", value));
                  case EXPIRY_FOUND_BY_GET -> cache.get(value);
                  case EVICTION -> cache.put(value, value);
                }
                fed.incrementAndGet();
              }
            });
    writer.blocked();
    assertThat(fed.get()).isCloseTo(Mailbox.CAPACITY, within(30));
    gate.open();
    writer.join();

    List<String> expected = feed == Feed.EVICTION ? values.subList(0, count - 1) : values;
    Threads.await(() -> heard.contains(expected.get(expected.size() - 1)));
    assertThat(List.copyOf(heard)).isEqualTo(expected);
  }

  @Test
  void put_asynchronousListenerFillsItsOwnQueue_doesNotWaitForItself() {
    int count = Mailbox.CAPACITY + 100;
    EbbCache<Object, Object> cache = managers.cache();
    var heard = new CountDownLatch(count + 1);
    cache.registerCacheEntryListener(
        asynchronous(
            event -> {
              for (int i = 0; i < count && event.getKey().equals("start"); i++) {
                cache.put(i, i);
              }
              heard.countDown();
            }));

    cache.put("start", 0);

    Threads.await(heard);
    assertThat(cache.size()).isEqualTo(count + 1);
  }

  @Tag("slow")
  @Test
  void put_fullQueueWhoseListenerWaitsForTheWriter_givesUpWaitingAndKeepsItsInterrupt() {
    EbbCache<Object, Object> cache = managers.cache();
    cache.registerCacheEntryListener(asynchronous(event -> gate.pass()));
    cache.put("stall", 0);
    gate.awaitArrival();

    Task<Boolean> writer =
        Threads.call(
            () -> {
              Thread.currentThread().interrupt();
              IntStream.range(0, Mailbox.CAPACITY).forEach(i -> cache.put("k", i));
              return Thread.interrupted();
            });

    assertThat(writer.join()).isTrue();
    gate.open();
  }
}
