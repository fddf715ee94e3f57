package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.jcache.Threads.Gate;
import io.ebbcache.jcache.Threads.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import javax.cache.Cache;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What was being computed before a removal or a clear is not served after it. */
final class InvalidationTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  private final Gate gate = new Gate();

  private enum Invalidation {
    REMOVE,
    GET_AND_REMOVE,
    REMOVE_IN_A_PROCESSOR,
    REMOVE_KEYS,
    REMOVE_ALL,
    CLEAR;

    void apply(Cache<String, String> cache) {
      switch (this) {
        case REMOVE -> cache.remove("k");
        case GET_AND_REMOVE -> cache.getAndRemove("k");
        case REMOVE_IN_A_PROCESSOR ->
            cache.invoke(
                "k",
                (entry, arguments) -> {
                  entry.remove();
                  return null;
                });
        case REMOVE_KEYS -> cache.removeAll(Set.of("k", "other"));
        case REMOVE_ALL -> cache.removeAll();
        case CLEAR -> cache.clear();
      }
    }
  }

  private record Case(Callback callback, Invalidation invalidation, boolean listening) {
    Callback.Host open(TestManagers managers) {
      var host = callback.open(managers, "maxmemory = 1mb", "cache.*.ttl = 1m");
      if (listening) {
        Journal.of(host.cache);
      }
      return host;
    }
  }

  static List<Case> cases() {
    List<Case> cases = new ArrayList<>();
    for (Callback callback : Callback.values()) {
      for (Invalidation invalidation : Invalidation.values()) {
        cases.add(new Case(callback, invalidation, false));
        cases.add(new Case(callback, invalidation, true));
      }
    }
    return cases;
  }

  /** The cases whose callback also runs for a key that is present. */
  static Stream<Case> updates() {
    var onlyIfAbsent =
        Set.of(Callback.LOADER_OF_GET, Callback.LOADER_OF_INVOKE, Callback.LOADER_OF_GET_ALL);
    return cases().stream().filter(each -> !onlyIfAbsent.contains(each.callback()));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("cases")
  void invalidate_duringACreation_leavesNothing(Case each) {
    var host = each.open(managers);

    invalidateDuring(host.stall("k", gate), each, host.cache);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("updates")
  void invalidate_duringAnUpdate_leavesNothing(Case each) {
    var host = each.open(managers);
    host.cache.put("k", "old");

    invalidateDuring(host.stall("k", gate), each, host.cache);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("updates")
  void invalidate_duringAnUpdateOfAKeyThatHasExpiredMeanwhile_leavesNothing(Case each) {
    var host = each.open(managers);
    host.cache.put("k", "old");
    Task<Object> write = host.stall("k", gate);
    managers.time.advance(Duration.ofMinutes(1));

    invalidateDuring(write, each, host.cache);
  }

  private void invalidateDuring(Task<Object> write, Case each, EbbCache<String, String> cache) {
    Task<Object> invalidation = Threads.run(() -> each.invalidation().apply(cache)).settled();
    gate.open();
    write.join();
    invalidation.join();

    assertThat(cache.containsKey("k")).isFalse();
    assertThat(cache.usedMemory()).isZero();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void invalidate_fromInsideTheCallback_leavesNothing(Case each) {
    var host = each.open(managers);

    host.write("k", () -> each.invalidation().apply(host.cache));

    assertThat(host.cache.containsKey("k")).isFalse();
    assertThat(host.cache.usedMemory()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void clearAndRemoveAll_duringACreation_doNotWaitAndNoEventFires(Callback callback) {
    for (Invalidation invalidation : List.of(Invalidation.CLEAR, Invalidation.REMOVE_ALL)) {
      var host = callback.open(managers, "cache.*.statistics = true");
      Journal journal = Journal.of(host.cache);
      var stop = new Gate();
      Task<Object> write = host.stall("k", stop);

      Threads.run(() -> invalidation.apply(host.cache)).join();
      stop.open();
      write.join();

      assertThat(journal.lines()).isEmpty();
      assertThat(Beans.statistics(host.cache).getCachePuts()).isZero();
      assertThat(Beans.statistics(host.cache).getCacheRemovals()).isZero();
    }
  }

  @Test
  void remove_clearedWhileItsWriterRuns_firesNoEvent() {
    var database = new Database();
    EbbCache<String, String> cache = managers.cache(database.writeThrough());
    cache.put("k", "old");
    Journal journal = Journal.of(cache);
    database.onKey = key -> cache.clear();

    cache.remove("k");

    assertThat(journal.lines()).isEmpty();
  }

  @Test
  void get_waitingForALoadThatIsVoided_loadsAfresh() {
    var database = new Database();
    database.rows.put("k", "stale");
    database.onKey = key -> gate.pass();
    EbbCache<String, String> cache = managers.cache(database.readThrough());
    Task<String> before = Threads.call(() -> cache.get("k"));
    gate.awaitArrival();

    database.rows.put("k", "fresh");
    cache.clear();
    Task<String> after = Threads.call(() -> cache.get("k")).blocked();
    gate.open();

    assertThat(before.join()).isEqualTo("stale");
    assertThat(after.join()).isEqualTo("fresh");
    assertThat(cache.get("k")).isEqualTo("fresh");
  }

  @ParameterizedTest
  @EnumSource
  void put_afterAnInvalidationInsideAProcessor_outlastsTheOlderWrite(Invalidation invalidation) {
    var host = Callback.PROCESSOR.open(managers);

    host.write(
        "k",
        () -> {
          invalidation.apply(host.cache);
          host.cache.put("k", "later");
        });

    assertThat(host.cache.get("k")).isEqualTo("later");
  }

  @ParameterizedTest
  @EnumSource
  void invoke_voidedWriteReachesTheWriter_leavesNoValueThatDiffers(Invalidation invalidation) {
    var database = new Database();
    EbbCache<String, String> cache = managers.cache(database.writeThrough());

    cache.invoke(
        "k",
        (entry, arguments) -> {
          invalidation.apply(cache);
          cache.put("k", "inner");
          entry.setValue("outer");
          return null;
        });

    assertThat(database.rows).containsEntry("k", "outer");
    assertThat(cache.get("k")).isNull();
  }

  @Test
  void clear_fromTwoProcessorsAtOnce_doesNotDeadlock() {
    var host = Callback.PROCESSOR.open(managers);
    var bothInside = new CountDownLatch(2);

    Threads.race(
        2,
        number -> {
          host.cache.put("key" + number, "old");
          host.write(
              "key" + number,
              () -> {
                bothInside.countDown();
                Threads.await(bothInside);
                host.cache.clear();
                host.cache.removeAll();
              });
          return number;
        });

    assertThat(host.cache).isEmpty();
  }
}
