package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.jcache.Threads.Gate;
import io.ebbcache.jcache.Threads.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.processor.EntryProcessor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A callback keeps other writers from exactly its key, and keeps nobody else waiting. */
final class ExclusionTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  private final Gate gate = new Gate();

  @ParameterizedTest
  @EnumSource
  void write_sameKeyAsACallback_waitsAndSeesItsResult(Callback callback) {
    var host = callback.open(managers);
    Task<Object> first = host.stall("k", gate);

    Task<String> second = Threads.call(() -> host.cache.getAndPut("k", "later")).blocked();
    gate.open();

    first.join();
    assertThat(second.join()).isEqualTo(Callback.VALUE);
    assertThat(host.cache.get("k")).isEqualTo("later");
  }

  @ParameterizedTest
  @EnumSource
  void write_interruptedWhileItWaits_finishesAndKeepsTheInterrupt(Callback callback) {
    var host = callback.open(managers);
    Task<Object> first = host.stall("k", gate);
    Task<Boolean> second =
        Threads.call(() -> host.cache.remove("k") && Thread.interrupted()).blocked();

    second.thread().interrupt();
    gate.open();

    first.join();
    assertThat(second.join()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void operations_otherKeysDuringACallback_doNotWait(Callback callback) {
    var host = callback.open(managers);
    Task<Object> stalled = host.stall("Aa", gate);

    host.write("BB", () -> {}); // The same hash code.
    for (int i = 0; i < 500; i++) {
      host.cache.put("key" + i, "grows the table");
    }
    host.cache.setMaxentries(1000);
    assertThat(host.cache.containsKey("Aa")).isFalse();
    assertThat(host.cache).hasSize(501);

    gate.open();
    stalled.join();
    assertThat(host.cache.get("Aa")).isEqualTo(Callback.VALUE);
  }

  @Test
  void reads_keyHeldByAProcessor_returnTheCommittedValueAtOnce() {
    EbbCache<String, String> cache = managers.cache(new Database().readThrough(), "cache.*.tti=1m");
    cache.put("k", "old");
    Task<String> processor = Threads.call(() -> cache.invoke("k", setThenStall("new")));
    gate.awaitArrival();

    assertThat(cache.get("k")).isEqualTo("old");
    assertThat(cache.getAll(Set.of("k"))).containsEntry("k", "old");
    assertThat(cache.containsKey("k")).isTrue();
    assertThat(cache.ttl("k")).contains(Duration.ofMinutes(1));
    assertThat(cache.iterator().next().getValue()).isEqualTo("old");

    gate.open();
    processor.join();
    assertThat(cache.get("k")).isEqualTo("new");
  }

  @Test
  void get_keyExpiresUnderAProcessor_missesWhileTheProcessorKeepsItsSnapshot() {
    EbbCache<String, String> cache = managers.cache("cache.*.ttl = 1s");
    cache.put("k", "old");
    Task<String> processor = Threads.call(() -> cache.invoke("k", stallThenGet()));
    gate.awaitArrival();

    managers.time.advance(Duration.ofSeconds(1));
    managers.time.runCycle();
    assertThat(cache.get("k")).isNull();
    assertThat(cache.containsKey("k")).isFalse();
    assertThat(cache).isEmpty();

    gate.open();
    assertThat(processor.join()).isEqualTo("old");
    assertThat(cache.get("k")).isNull();
  }

  @Test
  void invoke_cacheClearedMeanwhile_keepsItsSnapshot() {
    EbbCache<String, String> cache = managers.cache("cache.*.tti = 1s");
    cache.put("k", "old");
    Task<String> processor = Threads.call(() -> cache.invoke("k", stallThenGet()));
    gate.awaitArrival();

    cache.clear();
    gate.open();

    assertThat(processor.join()).isEqualTo("old");
    assertThat(cache.size()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void write_slowCallback_startsTheLifetimeAtTheCommit(Callback callback) {
    var host = callback.open(managers, "cache.*.ttl = 1m");

    host.write("k", () -> managers.time.advance(Duration.ofMinutes(5)));

    assertThat(host.cache.ttl("k")).contains(Duration.ofMinutes(1));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NOEVICTION")
  void put_obviousVictimIsHeldByAProcessor_evictsOthersAndGoesOn(MaxmemoryPolicy policy) {
    var manager =
        managers.open("maxentries = 10", "maxmemory-policy = " + policy, "cache.*.ttl=1h");
    EbbCache<String, String> idle = TestManagers.create(manager, "idle");
    EbbCache<Integer, Integer> busy = TestManagers.create(manager, "busy");
    idle.put("k", "old", Duration.ofMinutes(1));
    Task<String> processor = Threads.call(() -> idle.invoke("k", setThenStall("new")));
    gate.awaitArrival();

    for (int i = 0; i < 200; i++) {
      busy.put(i, i);
      assertThat(busy.get(i)).isEqualTo(i);
      assertThat(manager.info().keys()).isLessThanOrEqualTo(10);
    }

    gate.open();
    processor.join();
    assertThat(idle.get("k")).isEqualTo("new");
  }

  @ParameterizedTest
  @EnumSource
  void write_callbackThrows_changesNothingAndFreesTheKey(Callback callback) {
    var host = callback.open(managers, "maxentries = 1");
    for (Sneaky failure : Sneaky.values()) {
      assertThatThrownBy(() -> host.write("k", failure::raise))
          .hasStackTraceContaining("on purpose");
      assertThat(host.cache.size()).isZero();
    }

    assertThat(Threads.call(() -> host.cache.putIfAbsent("k", "v")).join()).isTrue();
  }

  @Test
  void invoke_manyThreadsWhileOtherKeysExpireAndAreEvicted_losesNoUpdateAndRunsOnce() {
    EbbCache<String, Integer> cache =
        managers.cache("maxentries = 20", "maxmemory-policy = volatile-lru");
    var runs = new AtomicInteger();
    cache.put("count", 0);

    Threads.race(
        4,
        thread -> {
          for (int i = 0; i < 500; i++) {
            cache.put(thread + ":" + i, i, Duration.ofMillis(30));
            managers.time.advance(Duration.ofMillis(1));
            cache.invoke(
                "count",
                (entry, arguments) -> {
                  entry.setValue(entry.getValue() + 1);
                  return runs.incrementAndGet();
                });
          }
          return thread;
        });

    assertThat(cache.get("count")).isEqualTo(2000);
    assertThat(runs).hasValue(2000);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void get_hundredVirtualThreadsWithABlockingLoader_loadSideBySide() throws Exception {
    loadSideBySide(
        (ExecutorService)
            Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
  }

  @Test
  void get_hundredThreadsWithABlockingLoader_loadSideBySide() throws Exception {
    loadSideBySide(Executors.newCachedThreadPool());
  }

  private void loadSideBySide(ExecutorService threads) throws Exception {
    var database = new Database();
    var allLoading = new CountDownLatch(100);
    database.onKey =
        key -> {
          allLoading.countDown();
          Threads.await(allLoading);
        };
    EbbCache<String, String> cache = managers.cache(database.readThrough());
    List<Callable<String>> reads = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      String key = "key" + i / 2; // Each load has a second reader waiting for it.
      database.rows.put(key, "v");
      reads.add(() -> cache.get(key));
    }

    for (Future<String> read : threads.invokeAll(reads)) {
      assertThat(read.get()).isEqualTo("v");
    }
    threads.shutdown();

    assertThat(database.calls).hasSize(100);
  }

  private EntryProcessor<String, String, String> setThenStall(String value) {
    return (entry, arguments) -> {
      entry.setValue(value);
      gate.pass();
      return null;
    };
  }

  private EntryProcessor<String, String, String> stallThenGet() {
    return (entry, arguments) -> {
      gate.pass();
      return entry.exists() ? entry.getValue() : "lost";
    };
  }
}
