package io.ebbcache.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCacheManager;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CacheConfig;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AsyncCachingTest {
  private final AnnotationConfigApplicationContext context =
      new AnnotationConfigApplicationContext();
  private final AtomicInteger calls = new AtomicInteger();
  private final CompletableFuture<Object> pending = new CompletableFuture<>();
  private Service service;
  private Cache cache;

  @BeforeEach
  void start() {
    TestPropertyValues.of(properties()).applyTo(context);
    context.register(Application.class, Service.class);
    context.refresh();
    service = context.getBean(Service.class);
    cache = context.getBean(CacheManager.class).getCache("async");
  }

  List<String> properties() {
    return List.of();
  }

  void fill() {
    context.getBean(EbbCacheManager.class).setMaxentries(1);
    cache.put("other", "value");
  }

  @AfterEach
  void close() {
    context.close();
  }

  @ParameterizedTest
  @EnumSource
  void cacheable_calledTwice_runsOnce(Shape shape) {
    assertThat(call(shape, done("first")).join()).isEqualTo("first");
    assertThat(call(shape, done("second")).join()).isEqualTo("first");

    assertThat(calls).hasValue(1);
    var info = Contexts.ebbCache(context, "async").info();
    assertThat(List.of(info.hits(), info.misses())).containsExactly(1L, 1L);
  }

  @ParameterizedTest
  @EnumSource
  void cacheable_emptyResult_isCached(Shape shape) {
    assertThat(call(shape, done(null)).join()).isNull();
    assertThat(call(shape, done("second")).join()).isNull();

    assertThat(calls).hasValue(1);
  }

  @ParameterizedTest
  @EnumSource
  void cacheable_failure_reachesTheCallerAndIsNotCached(Shape shape) {
    var failure = new IOException("down");

    assertThatThrownBy(call(shape, CompletableFuture.failedFuture(failure))::join)
        .rootCause()
        .isSameAs(failure);
    assertThat(call(shape, done("second")).join()).isEqualTo("second");
  }

  @ParameterizedTest
  @EnumSource(names = "SYNC.*", mode = EnumSource.Mode.MATCH_ALL)
  void sync_callersDuringTheLoad_shareItAndGetTheirOwnCopies(Shape shape) {
    var first = call(shape, pending);
    var second = call(shape, done("unused"));
    assertThat(second).isNotDone();

    pending.complete(new ArrayList<>(List.of("value")));

    assertThat(second.join()).isEqualTo(List.of("value")).isNotSameAs(first.join());
    assertThat(calls).hasValue(1);
  }

  @ParameterizedTest
  @EnumSource(names = "SYNC.*", mode = EnumSource.Mode.MATCH_ALL)
  void sync_firstCallerCancels_othersStillGetTheValue(Shape shape) {
    var first = call(shape, pending);
    var second = call(shape, done("unused"));

    first.cancel(true);
    pending.complete("value");

    assertThat(second.join()).isEqualTo("value");
  }

  @ParameterizedTest
  @EnumSource(names = "SYNC.*", mode = EnumSource.Mode.MATCH_ALL)
  void sync_cacheIsFull_failsWithOomAfterOneRun(Shape shape) {
    fill();

    assertThatThrownBy(call(shape, done("value"))::join)
        .hasRootCauseInstanceOf(CacheOutOfMemoryException.class);
    assertThat(calls).hasValue(1);
  }

  static Stream<Named<Consumer<Cache>>> invalidations() {
    return Stream.of(
        Named.of("evict", cache -> cache.evict(1)),
        Named.of("evictIfPresent", cache -> cache.evictIfPresent(1)),
        Named.of("clear", Cache::clear),
        Named.of("invalidate", Cache::invalidate),
        Named.of("put", cache -> cache.put(1, "fresh")),
        Named.of("putIfAbsent", cache -> cache.putIfAbsent(1, "fresh")));
  }

  @ParameterizedTest
  @MethodSource("invalidations")
  void sync_invalidatedDuringTheLoad_neverServesItAfterwards(Consumer<Cache> invalidation) {
    var before = call(Shape.SYNC_FUTURE, pending);
    invalidation.accept(cache);
    var fresh = new CompletableFuture<Object>();
    var after = call(Shape.SYNC_FUTURE, fresh);

    pending.complete("stale");
    fresh.complete("fresh");

    assertThat(before.join()).isEqualTo("stale");
    assertThat(after.join()).isEqualTo("fresh");
    assertThat(cache.get(1, String.class)).isEqualTo("fresh");
  }

  @Test
  void sync_allCachesResetDuringTheLoad_storesNothing() {
    var before = call(Shape.SYNC_FUTURE, pending);

    context.getBean(SpringCacheManager.class).resetCaches();
    pending.complete("stale");

    assertThat(before.join()).isEqualTo("stale");
    assertThat(cache.get(1)).isNull();
  }

  @Test
  void sync_methodThrowsAtOnce_leavesTheKeyFree() {
    var failure = new IllegalStateException();

    assertThatThrownBy(
            () ->
                service
                    .syncFuture(
                        1,
                        () -> {
                          throw failure;
                        })
                    .join())
        .isSameAs(failure);
    assertThat(call(Shape.SYNC_FUTURE, done("value")).join()).isEqualTo("value");
  }

  @Test
  void sync_methodAsksForItsOwnKey_doesNotWaitForItself() {
    var outer = service.syncFuture(1, () -> call(Shape.SYNC_FUTURE, done("inner")));

    assertThat(outer.join()).isEqualTo("inner");
  }

  @Test
  void sync_manyThreadsOnManyKeys_loadEachOnce() {
    IntStream.range(0, 8_000)
        .parallel()
        .mapToObj(
            i ->
                service.syncFuture(
                    i % 500, () -> CompletableFuture.supplyAsync(calls::incrementAndGet)))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(calls).hasValue(500);
  }

  private static CompletableFuture<Object> done(Object value) {
    return CompletableFuture.completedFuture(value);
  }

  private CompletableFuture<Object> call(Shape shape, CompletableFuture<Object> result) {
    Work work =
        () -> {
          calls.incrementAndGet();
          return result;
        };
    return switch (shape) {
      case FUTURE -> service.future(1, work);
      case MONO -> service.mono(1, work).toFuture();
      case FLUX -> service.flux(1, work).singleOrEmpty().toFuture();
      case SYNC_FUTURE -> service.syncFuture(1, work);
      case SYNC_MONO -> service.syncMono(1, work).toFuture();
      case SYNC_FLUX -> service.syncFlux(1, work).singleOrEmpty().toFuture();
    };
  }

  enum Shape {
    FUTURE,
    MONO,
    FLUX,
    SYNC_FUTURE,
    SYNC_MONO,
    SYNC_FLUX
  }

  interface Work extends Supplier<CompletableFuture<Object>> {}

  @EnableCaching
  @ImportAutoConfiguration(EbbAutoConfiguration.class)
  static class Application {}

  @CacheConfig(cacheNames = "async")
  static class Service {
    @Cacheable(key = "#key")
    public CompletableFuture<Object> future(int key, Work work) {
      return work.get();
    }

    @Cacheable(key = "#key")
    public Mono<Object> mono(int key, Work work) {
      return Mono.fromFuture(work.get());
    }

    @Cacheable(key = "#key")
    public Flux<Object> flux(int key, Work work) {
      return mono(key, work).flux();
    }

    @Cacheable(key = "#key", sync = true)
    public CompletableFuture<Object> syncFuture(int key, Work work) {
      return future(key, work);
    }

    @Cacheable(key = "#key", sync = true)
    public Mono<Object> syncMono(int key, Work work) {
      return mono(key, work);
    }

    @Cacheable(key = "#key", sync = true)
    public Flux<Object> syncFlux(int key, Work work) {
      return flux(key, work);
    }
  }
}
