package io.ebbcache.jcache;

import static io.ebbcache.jcache.AllEvents.synchronous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.Threads.Gate;
import io.ebbcache.jcache.Threads.Task;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.cache.event.CacheEntryListenerException;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheLoaderException;
import javax.cache.integration.CacheWriterException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How keys are grouped into calls to the loader and the writer, and what a failure leaves. */
final class BulkOperationsTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  @RegisterExtension final Warnings warnings = new Warnings();
  private final Database database = new Database();
  private final Gate gate = new Gate();

  private static Map<String, String> rows(int count) {
    Map<String, String> rows = new LinkedHashMap<>();
    IntStream.range(0, count).forEach(i -> rows.put("key" + i, "value" + i));
    return rows;
  }

  private static Set<String> ordered(String... keys) {
    return new LinkedHashSet<>(List.of(keys));
  }

  @ParameterizedTest
  @ValueSource(strings = {"noeviction", "allkeys-lru", "volatile-ttl"})
  void getAll_moreColdKeysThanFit_loadsOnceAndReturnsThemAll(String policy) {
    database.rows.putAll(rows(100));
    var cache =
        managers.cache(database.readThrough(), "maxentries=10", "maxmemory-policy=" + policy);

    assertThat(cache.getAll(rows(100).keySet())).isEqualTo(rows(100));

    assertThat(database.calls).containsExactly("loadAll " + rows(100).keySet());
    assertThat(cache.size()).isEqualTo(10);
  }

  @Test
  void get_fiftyThreadsOnOneColdKey_loadsOnce() {
    database.rows.put("k", "v");
    var cache = managers.cache(database.readThrough());
    database.onKey = key -> Threads.await(() -> cache.info().misses() == 50);

    List<String> values =
        Threads.race(50, i -> i % 2 == 0 ? cache.get("k") : cache.getAll(Set.of("k")).get("k"));

    assertThat(values).containsOnly("v");
    assertThat(database.calls).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a d c b", "c b a d", "a b d c"})
  void getAll_someKeysAreBeingLoaded_waitsHoldingNoneAndLoadsOnlyTheRest(String order) {
    database.rows.putAll(Map.of("a", "1", "b", "2", "c", "3", "d", "4"));
    database.onKey =
        key -> {
          if (key.equals("b")) {
            gate.pass();
          }
        };
    var cache = managers.cache(database.readThrough());
    Task<?> first = Threads.call(() -> cache.getAll(ordered("b", "c")));
    gate.awaitArrival();

    Task<Map<String, String>> second =
        Threads.call(() -> cache.getAll(ordered(order.split(" ")))).blocked();
    Threads.run(() -> List.of("a", "d").forEach(cache::persist)).join();
    gate.open();

    first.join();
    assertThat(second.join()).isEqualTo(database.rows);
    assertThat(database.calls).containsExactly("loadAll [b, c]", "loadAll [a, d]");
  }

  @Test
  void bulkOperations_overlappingInOppositeOrders_neverDeadlock() {
    var configuration = database.readThrough();
    configuration.setCacheWriterFactory(() -> database).setWriteThrough(true);
    var cache = managers.cache(configuration);

    Threads.race(
        4,
        thread -> {
          Map<String, String> values =
              thread % 2 == 0 ? new TreeMap<>() : new TreeMap<>(Collections.reverseOrder());
          rows(20).keySet().forEach(key -> values.put(key, "from " + thread));
          for (int round = 0; round < 30; round++) {
            cache.removeAll(values.keySet());
            cache.putAll(values);
            cache.clear();
            cache.getAll(values.keySet());
          }
          return thread;
        });

    assertThat(cache.getAll(rows(20).keySet())).isEqualTo(database.rows);
  }

  @Test
  void getAll_loaderReturnsNoMap_isAMiss() {
    var configuration = new EbbConfiguration<String, String>();
    configuration
        .setReadThrough(true)
        .setCacheLoaderFactory(
            () ->
                new CacheLoader<>() {
                  @Override
                  public String load(String key) {
                    return null;
                  }

                  @Override
                  public Map<String, String> loadAll(Iterable<? extends String> keys) {
                    return null;
                  }
                });
    var cache = managers.cache(configuration);

    assertThat(cache.getAll(Set.of("a", "b"))).isEmpty();
    assertThat(cache.info().misses()).isEqualTo(2);
  }

  @Test
  void putAllAndRemoveAll_writeThrough_callTheWriterOnceInTheOrderGiven() {
    var cache = managers.cache(database.writeThrough());

    cache.putAll(rows(100));
    cache.removeAll(rows(100).keySet());
    cache.removeAll();
    cache.putAll(Map.of());

    assertThat(database.calls)
        .containsExactly("writeAll " + rows(100).keySet(), "deleteAll " + rows(100).keySet());
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCHECKED", "CHECKED"})
  void putAll_immutableMapAndTheWriterFailsHalfway_storesWhatWasWritten(Sneaky failure) {
    var cache = managers.cache(database.writeThrough());
    database.onKey =
        key -> {
          if (database.rows.size() == 2) {
            failure.raise();
          }
        };

    assertThatThrownBy(() -> cache.putAll(Map.of("a", "1", "b", "2", "c", "3", "d", "4")))
        .isInstanceOf(CacheWriterException.class)
        .cause()
        .hasMessage("on purpose");

    assertThat(cache.getAll(Set.of("a", "b", "c", "d"))).hasSize(2).isEqualTo(database.rows);
  }

  @ParameterizedTest
  @EnumSource
  void putAll_listenerFailsAfterTheWriter_leavesNoOldValueBehind(Sneaky failure) {
    var cache = managers.cache(database.writeThrough());
    cache.putAll(Map.of("a", "old", "b", "old"));
    cache.registerCacheEntryListener(synchronous(event -> failure.raise()));

    assertThatThrownBy(() -> cache.putAll(Map.of("a", "new", "b", "new")))
        .isInstanceOf(failure == Sneaky.ERROR ? Error.class : CacheEntryListenerException.class)
        .hasMessageEndingWith("on purpose");

    assertThat(cache.getAll(Set.of("a", "b"))).isEqualTo(database.rows);
  }

  @Test
  void putAll_largerThanAnEvictingCache_writesEachKeyOnceAndKeepsTheLast() {
    var cache =
        managers.cache(database.writeThrough(), "maxentries=10", "maxmemory-policy=allkeys-lru");
    var written = new AtomicInteger();
    database.onKey = key -> written.incrementAndGet();

    cache.putAll(rows(100));

    assertThat(database.rows).isEqualTo(rows(100));
    assertThat(written).hasValue(100);
    assertThat(cache.size()).isEqualTo(10);
    assertThat(cache.get("key99")).isEqualTo("value99");
  }

  @Test
  void putAll_manyKeysAreRefused_reportsOnlyAFew() {
    EbbCache<String, String> cache = managers.cache("maxentries = 10");

    Throwable refusal = catchThrowable(() -> cache.putAll(rows(100)));

    assertThat(refusal).isInstanceOf(CacheOutOfMemoryException.class);
    assertThat(refusal.getSuppressed()).hasSize(8);
    assertThat(cache.info().refusedWrites()).isEqualTo(90);
  }

  @Test
  void putAll_keyAfterARefusedOneFits_storesItAndStillThrows() {
    EbbCache<String, String> cache = managers.cache("maxentries = 1");
    cache.put("b", "old");

    Throwable refusal =
        catchThrowable(() -> cache.putAll(new TreeMap<>(Map.of("a", "new", "b", "new"))));

    assertThat(refusal).isInstanceOf(CacheOutOfMemoryException.class);
    assertThat(cache.get("b")).isEqualTo("new");
  }

  @Test
  void evictionExpiryAndClear_writeThrough_neverCallTheWriter() {
    var cache =
        managers.cache(
            database.writeThrough().setTtl(Duration.ofSeconds(1)).setMaxentries(2),
            "maxmemory-policy = allkeys-lru");
    rows(3).forEach(cache::put);
    cache.expire("key2", Duration.ofHours(1));
    managers.time.advance(Duration.ofSeconds(1));
    managers.time.runCycle();
    cache.clear();

    assertThat(cache.info().evictedKeys()).isOne();
    assertThat(cache.info().expiredKeys()).isOne();
    assertThat(database.calls).containsExactly("write key0", "write key1", "write key2");
  }

  @Test
  void bulkOperations_oneBadArgument_changeNothing() {
    var cache = managers.cache(database.writeThrough().setTypes(String.class, String.class));
    cache.put("a", "old");
    Set<String> keys = new LinkedHashSet<>(Arrays.asList("a", null));
    Map<String, String> values = new LinkedHashMap<>(Map.of("a", "new"));
    values.put("b", null);

    assertThatNullPointerException().isThrownBy(() -> cache.putAll(values));
    assertThatNullPointerException().isThrownBy(() -> cache.removeAll(keys));
    assertThatNullPointerException().isThrownBy(() -> cache.getAll(keys));
    assertThatNullPointerException().isThrownBy(() -> cache.loadAll(keys, true, null));
    assertThatNullPointerException().isThrownBy(() -> cache.invokeAll(keys, (entry, extra) -> 1));

    assertThat(cache.info().hits()).isZero();
    assertThat(cache.get("a")).isEqualTo("old");
    assertThat(database.calls).containsExactly("write a");
  }

  @Test
  void removeAll_nullAmongTheKeysAndNoWriter_removesNothing() {
    EbbCache<String, String> cache = managers.cache();
    cache.put("a", "old");

    assertThatNullPointerException()
        .isThrownBy(() -> cache.removeAll(new LinkedHashSet<>(Arrays.asList("a", null))));

    assertThat(cache.get("a")).isEqualTo("old");
  }

  @Test
  void removeAll_listenerFails_removesEveryKeyAndThenThrows() {
    EbbCache<String, String> cache = managers.cache();
    cache.putAll(rows(3));
    cache.registerCacheEntryListener(synchronous(event -> Sneaky.UNCHECKED.raise()));

    assertThatThrownBy(cache::removeAll).isInstanceOf(CacheEntryListenerException.class);

    assertThat(cache.size()).isZero();
  }

  @Test
  void loadAll_cacheClosesMeanwhile_isWaitedFor() {
    var cache = managers.cache(database.readThrough());
    database.onKey = key -> gate.pass();
    var loaded = Threads.loadAll(cache, Set.of("k"), true);
    gate.awaitArrival();
    var waited = new AtomicBoolean();

    Task<Object> closing = Threads.run(cache::close);
    Threads.await(
        () -> {
          waited.set(closing.thread().getState() == Thread.State.TIMED_WAITING);
          return waited.get() || closing.result().isDone();
        });
    gate.open();

    closing.join();
    loaded.join();
    assertThat(waited).isTrue();
  }

  @Test
  void loadAll_keyIsHeldUntilTheCacheHasClosed_failsAndLeavesTheLoaderAlone() {
    var cache = managers.cache(database.readThrough());
    database.onKey = key -> gate.pass();
    Task<String> holder = Threads.call(() -> cache.get("held"));
    gate.awaitArrival();
    var loaded = Threads.loadAll(cache, Set.of("held"), true);
    Threads.await(
        () ->
            Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().equals(Batch.class.getName())));

    cache.close();
    gate.open();

    holder.join();
    assertThatThrownBy(loaded::join).hasCauseInstanceOf(IllegalStateException.class);
    assertThat(database.calls).containsExactly("load held");
  }

  @Test
  void loadAll_noLoader_completesAtOnce() {
    assertThat(Threads.loadAll(managers.<String, String>cache(), Set.of("k"), true)).isCompleted();
  }

  @Test
  void loadAll_failsWithNobodyListening_isLogged() {
    database.onKey = key -> Sneaky.UNCHECKED.raise();

    managers.cache(database.readThrough()).loadAll(Set.of("k"), false, null);

    Threads.await(() -> warnings.messages().contains("loadAll failed in cache 'test'"));
  }

  @Test
  void load_callbackThrowsJCachesOwnException_isNotWrappedAgain() {
    var loading = new CacheLoaderException("loading");
    var writing = new CacheWriterException("writing");
    database.onKey =
        key -> {
          throw key.equals("load") ? loading : writing;
        };

    assertThatThrownBy(() -> managers.cache(database.readThrough()).get("load")).isSameAs(loading);
    assertThatThrownBy(() -> managers.cache(database.writeThrough()).remove("k")).isSameAs(writing);
  }
}
