package io.ebbcache.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.MaxmemoryPolicy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.CacheManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.CachingConfigurer;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.cache.interceptor.SimpleCacheErrorHandler;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** What Spring's caching annotations must do on Ebb, however the two are wired together. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class CachingContract {
  private final AnnotationConfigApplicationContext context =
      new AnnotationConfigApplicationContext();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  final AtomicInteger calls = new AtomicInteger();
  Catalog catalog;
  EbbCacheManager manager;
  Errors errors;

  /** Returns the configuration that supplies Spring's cache manager. */
  abstract Class<?> wiring();

  List<String> properties() {
    return List.of();
  }

  @BeforeEach
  void start() {
    TestPropertyValues.of(properties()).applyTo(context);
    context.register(Errors.class, Catalog.class, wiring());
    context.refresh();
    catalog = context.getBean(Catalog.class);
    manager = context.getBean(CacheManager.class).unwrap(EbbCacheManager.class);
    errors = context.getBean(Errors.class);
  }

  @AfterEach
  void stop() {
    threads.shutdownNow();
    context.close();
  }

  @Test
  void cacheable_repeatedKey_runsOncePerKey() {
    assertThat(List.of(get("a"), get("b"), get("a"), get("b"))).containsExactly(1, 2, 1, 2);
  }

  @Test
  void cacheable_severalArguments_findsTheCopiedKey() {
    assertThat(catalog.draw("top", new int[] {1, 2}))
        .isEqualTo(catalog.draw("top", new int[] {1, 2}))
        .isNotEqualTo(catalog.draw("top", new int[] {1, 3}));
  }

  @Test
  void cacheable_nullResult_isCached() throws Exception {
    assertThat(catalog.get("a", () -> null)).isNull();
    assertThat(catalog.getSync("b", () -> null)).isNull();

    for (String key : List.of("a", "b")) {
      assertThat(get(key)).isNull();
      assertThat(getSync(key)).isNull();
    }
    assertThat(calls).hasValue(0);
  }

  @Test
  void cacheable_callerChangesTheResult_leavesTheCacheAlone() throws Exception {
    ((List<?>) catalog.get("a", () -> new ArrayList<>(List.of("x")))).clear();
    ((List<?>) get("a")).clear();
    ((List<?>) getSync("a")).clear();

    assertThat(get("a")).isEqualTo(List.of("x"));
  }

  @Test
  void cachePut_existingKey_replacesTheValue() {
    get("a");
    catalog.put("a", "new");

    assertThat(get("a")).isEqualTo("new");
  }

  @Test
  void cacheEvict_oneKeyThenAll_forgetsJustThose() {
    get("a");
    get("b");

    catalog.evict("a");
    assertThat(List.of(get("a"), get("b"))).containsExactly(3, 2);

    catalog.evictAll();
    assertThat(List.of(get("a"), get("b"))).containsExactly(4, 5);

    catalog.evictAllFirst(() -> assertThat(manager.getCache("books")).isEmpty());
  }

  @Test
  void sync_manyThreadsOnOneKey_runOnce() throws Exception {
    var start = new CyclicBarrier(16);
    Callable<Object> ask =
        () -> {
          start.await();
          return catalog.getSync(
              "a",
              () -> {
                Thread.sleep(50);
                return calls.incrementAndGet();
              });
        };

    for (Future<Object> answer : threads.invokeAll(Collections.nCopies(16, ask))) {
      assertThat(answer.get()).isEqualTo(1);
    }
  }

  @Test
  void sync_missThenHit_countsOneOfEach() throws Exception {
    getSync("a");
    getSync("a");

    assertThat(List.of(manager.info().misses(), manager.info().hits())).containsExactly(1L, 1L);
  }

  @Test
  void sync_nestedInAnotherCache_cachesBoth() throws Exception {
    catalog.getSync("a", () -> "by " + catalog.getAuthorSync("a", () -> "Ann"));

    assertThat(getSync("a")).isEqualTo("by Ann");
    assertThat(catalog.getAuthorSync("a", () -> "Bob")).isEqualTo("Ann");
  }

  @Test
  void sync_recursiveInOneCache_computesEachKeyOnce() throws Exception {
    assertThat(fibonacci(50)).isEqualTo(12_586_269_025L);
    assertThat(calls).hasValue(51);
  }

  @Test
  void sync_comesBackToItsOwnKey_doesNotWaitForItself() throws Exception {
    Object result = catalog.getSync("a", () -> "outer " + catalog.getSync("a", () -> "inner"));

    assertThat(result).isEqualTo("outer inner");
    assertThat(getSync("a")).isEqualTo("outer inner");
  }

  @Test
  void sync_checkedException_arrivesUnchangedAndIsNotCached() throws Exception {
    var failure = new IOException("down");

    assertThatThrownBy(() -> catalog.getSync("a", failingWith(failure))).isSameAs(failure);
    assertThat(getSync("a")).isEqualTo(2);
    assertThat(errors.seen).isEmpty();
  }

  @Test
  void sync_clearedWhileItRuns_isNotServedAfterwards() throws Exception {
    var release = new CompletableFuture<Object>();
    Future<Object> slow = startSync("a", release);

    catalog.evictAll();
    release.complete("stale");

    assertThat(slow.get()).isEqualTo("stale");
    assertThat(getSync("a")).isEqualTo(1);
  }

  @Test
  void sync_whileItIsBlocked_otherKeysAreWrittenAndEvicted() throws Exception {
    var release = new CompletableFuture<Object>();
    Future<Object> slow = startSync("slow", release);

    writeUntilSomeAreEvicted();

    release.complete("done");
    assertThat(slow.get()).isEqualTo("done");
    assertThat(getSync("slow")).isEqualTo("done");
  }

  @Test
  void standardAnnotations_resultPutRemove_actOnOneCache() throws Exception {
    assertThat(List.of(standardGet("a"), standardGet("a"))).containsExactly(1, 1);

    catalog.standardPut("b", "put");
    catalog.standardRemove("a");
    assertThat(List.of(standardGet("a"), standardGet("b"))).containsExactly(2, "put");

    catalog.standardRemoveAll();
    assertThat(standardGet("b")).isEqualTo(3);
  }

  @Test
  void standardAnnotations_exceptionCache_throwsAgainWithoutRunning() {
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(() -> catalog.standardGet("a", failingWith(new IOException("down"))))
          .isInstanceOf(IOException.class)
          .hasMessage("down");
    }
    assertThat(calls).hasValue(1);
  }

  @Test
  void oom_defaultHandler_reachesTheCallerAfterOneRun() {
    fill();

    assertThatThrownBy(() -> get("a")).isInstanceOf(CacheOutOfMemoryException.class);
    assertThatThrownBy(() -> getSync("a")).isInstanceOf(CacheOutOfMemoryException.class);
    assertThat(calls).hasValue(2);
    assertThat(errors.seen).hasSize(2);
  }

  @Test
  void oom_forgivingHandler_hearsOfItAndTheCallerGetsTheResult() {
    fill();
    errors.forgiving = true;

    assertThat(get("a")).isEqualTo(1);
    assertThat(catalog.put("b", "value")).isEqualTo("value");
    assertThat(errors.seen)
        .containsExactly("put CacheOutOfMemoryException", "put CacheOutOfMemoryException");
  }

  void writeUntilSomeAreEvicted() throws Exception {
    manager.setMaxmemoryPolicy(MaxmemoryPolicy.ALLKEYS_LRU);
    manager.setMaxentries(10);
    for (int key = 0; key < 100; key++) {
      getSync(key);
    }
    assertThat(manager.info().evictedKeys()).isEqualTo(90);
  }

  void fill() {
    manager.setMaxentries(1);
    catalog.put("full", "value");
  }

  Object getSync(Object key) throws Exception {
    return catalog.getSync(key, calls::incrementAndGet);
  }

  private Object get(Object key) {
    return catalog.get(key, calls::incrementAndGet);
  }

  private Object standardGet(Object key) throws Exception {
    return catalog.standardGet(key, calls::incrementAndGet);
  }

  private Callable<Object> failingWith(Exception failure) {
    return () -> {
      calls.incrementAndGet();
      throw failure;
    };
  }

  private long fibonacci(int n) throws Exception {
    Callable<Long> body =
        () -> {
          calls.incrementAndGet();
          return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
        };
    return (Long) catalog.getSync(n, body);
  }

  /** Returns once another thread is inside the method, where it waits for {@code result}. */
  private Future<Object> startSync(Object key, CompletableFuture<Object> result) {
    var entered = new CompletableFuture<Void>();
    Callable<Object> body =
        () -> {
          entered.complete(null);
          return result.get();
        };
    Future<Object> call = threads.submit(() -> catalog.getSync(key, body));
    entered.join();
    return call;
  }

  /** Switches caching on, with an error handler that records what it hears. */
  @EnableCaching
  static class Errors implements CachingConfigurer {
    final List<String> seen = new CopyOnWriteArrayList<>();
    volatile boolean forgiving;

    @Override
    public CacheErrorHandler errorHandler() {
      return new SimpleCacheErrorHandler() {
        @Override
        public void handleCacheGetError(RuntimeException e, Cache cache, Object key) {
          hear("get", e);
        }

        @Override
        public void handleCachePutError(RuntimeException e, Cache cache, Object key, Object value) {
          hear("put", e);
        }
      };
    }

    private void hear(String operation, RuntimeException e) {
      seen.add(operation + " " + e.getClass().getSimpleName());
      if (!forgiving) {
        throw e;
      }
    }
  }
}
