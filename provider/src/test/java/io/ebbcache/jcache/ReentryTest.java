package io.ebbcache.jcache;

import static io.ebbcache.jcache.AllEvents.synchronous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.Threads.Gate;
import io.ebbcache.jcache.Threads.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.expiry.ExpiryPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A callback may call any cache, its own key included, and a wait cycle ends in an exception. */
final class ReentryTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  @ParameterizedTest
  @EnumSource
  void write_callbackWritesItsOwnKey_landsAfterItAsAnUpdate(Callback callback) {
    var host = callback.open(managers, "maxentries = 5", "maxmemory = 1mb");
    Journal journal = Journal.of(host.cache);

    host.write(
        "k",
        () -> {
          host.cache.put("k", "inner");
          assertThat(host.cache.get("k")).isEqualTo("inner");
          assertThat(host.cache.replace("k", "inner", "again")).isTrue();
        });

    assertThat(host.cache.get("k")).isEqualTo(Callback.VALUE);
    assertThat(journal.lines())
        .containsExactly("CREATED k=inner", "UPDATED k=again", "UPDATED k=computed");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "WRITER.*") // Its room is taken by then.
  void write_callbackWritesItsOwnKeyIntoTheLastRoom_fits(Callback callback) {
    var host = callback.open(managers, "maxentries = 1");

    host.write("k", () -> host.cache.put("k", "inner"));

    assertThat(host.cache.get("k")).isEqualTo(Callback.VALUE);
  }

  @ParameterizedTest
  @EnumSource
  void write_callbackReentersItsKey_stillExcludesOtherThreadsAfterwards(Callback callback) {
    var host = callback.open(managers);
    var rival = new AtomicReference<Task<String>>();

    host.write(
        "k",
        () -> {
          host.cache.put("k", "inner");
          rival.set(Threads.call(() -> host.cache.getAndRemove("k")).blocked());
        });

    assertThat(rival.get().join()).isEqualTo(Callback.VALUE);
  }

  @Test
  void invoke_innerWriteToItsKey_keepsItsSnapshotAndLeavesTheWrite() {
    EbbCache<String, String> cache = managers.cache();
    cache.put("k", "old");

    String seen =
        cache.invoke(
            "k",
            (entry, arguments) -> {
              cache.put("k", "inner");
              return entry.getValue();
            });

    assertThat(seen).isEqualTo("old");
    assertThat(cache.get("k")).isEqualTo("inner");
  }

  @Test
  void invoke_recursesOverKeysOfAFullCache_computesEachOnce() {
    EbbCache<Integer, Long> cache = managers.cache("maxentries=5", "maxmemory-policy=allkeys-lru");
    var computed = new AtomicInteger();

    assertThat(fibonacci(cache, 80, computed)).isEqualTo(23_416_728_348_467_685L);
    assertThat(computed).hasValue(81);
  }

  private static long fibonacci(Cache<Integer, Long> cache, int n, AtomicInteger computed) {
    return cache.invoke(
        n,
        (entry, arguments) -> {
          if (!entry.exists()) {
            computed.incrementAndGet();
            entry.setValue(
                n < 2 ? n : fibonacci(cache, n - 1, computed) + fibonacci(cache, n - 2, computed));
          }
          return entry.getValue();
        });
  }

  @Test
  void put_expiryPolicyCallsTheCacheOnItsKey_doesNotHang() {
    var self = new AtomicReference<EbbCache<String, String>>();
    ExpiryPolicy policy = new Policy(() -> self.get().persist("k") ? null : Policy.MINUTE);
    self.set(
        managers.cache(
            new EbbConfiguration<String, String>().setExpiryPolicyFactory(() -> policy)));

    Threads.run(() -> self.get().put("k", "v")).join();

    assertThat(self.get().ttl("k")).contains(Duration.ofMinutes(1));
  }

  @Test
  void replace_equalsCallsTheCacheOnItsKey_doesNotHang() {
    EbbCache<String, Object> cache = managers.cache("cache.*.store-by-value = false");
    cache.put("k", "old");
    Object expected =
        new Object() {
          @Override
          public boolean equals(Object other) {
            return !cache.putIfAbsent("k", "unused");
          }

          @Override
          public int hashCode() {
            return 0;
          }
        };

    assertThat(Threads.call(() -> cache.replace("k", expected, "new")).join()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void write_callbacksWaitForEachOthersKeys_oneFailsAndTheOtherFinishes(Callback callback) {
    var host = callback.open(managers);

    assertOneFails(ring(List.of(host, host)));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 6})
  void write_waitCycleAcrossManagers_oneFailsAndTheOthersFinish(int length) {
    assertOneFails(
        ring(Stream.generate(() -> Callback.PROCESSOR.open(managers)).limit(length).toList()));
  }

  /** Lets each callback write the next one's key, and returns the failures. */
  private static List<Throwable> ring(List<Callback.Host> hosts) {
    var allInside = new CountDownLatch(hosts.size());
    List<Throwable> outcomes =
        Threads.race(
            hosts.size(),
            number -> {
              int next = (number + 1) % hosts.size();
              Runnable body =
                  () -> {
                    allInside.countDown();
                    Threads.await(allInside);
                    hosts.get(next).cache.put("key" + next, "v");
                  };
              return catchThrowable(() -> hosts.get(number).write("key" + number, body));
            });
    return outcomes.stream().filter(Objects::nonNull).toList();
  }

  private static void assertOneFails(List<Throwable> failures) {
    assertThat(failures).hasSize(1);
    Throwable failure = failures.get(0);
    assertThat(failure instanceof CompletionException ? failure.getCause() : failure)
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("Deadlock on a key of cache 'test'");
  }

  @Test
  void write_chainOfWaitsWithNoCycle_failsNobody() {
    var host = Callback.PROCESSOR.open(managers);
    var gate = new Gate();
    Task<Object> first = host.stall("a", gate);
    Task<Object> second = Threads.run(() -> host.write("b", () -> host.cache.put("a", "b's")));
    second.blocked();
    Task<Object> third = Threads.run(() -> host.write("c", () -> host.cache.put("b", "c's")));
    third.blocked();

    gate.open();

    List.of(first, second, third).forEach(Task::join);
    assertThat(host.cache.getAll(Set.of("a", "b", "c")))
        .isEqualTo(Map.of("a", "b's", "b", "c's", "c", Callback.VALUE));
  }

  @Test
  void put_parallelStreamWhoseListenerFillsACacheThatEvictsFromTheFirst_finishes() {
    var manager = managers.open("maxentries = 50", "maxmemory-policy = allkeys-lru");
    EbbCache<Integer, Integer> first = TestManagers.create(manager, "first");
    EbbCache<Integer, Integer> second = TestManagers.create(manager, "second");
    first.registerCacheEntryListener(synchronous(event -> second.put(event.getKey(), 0)));

    Threads.race(
        3,
        thread -> {
          IntStream.range(0, 1000).parallel().forEach(i -> first.put(3 * i + thread, i));
          return thread;
        });

    assertThat(manager.info().keys()).isLessThanOrEqualTo(50);
    assertThat(manager.info().keys() + manager.info().evictedKeys()).isEqualTo(6000);
    assertThat(first.info().evictedKeys()).isPositive();
  }
}
