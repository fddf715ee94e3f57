package io.ebbcache.jcache;

import static io.ebbcache.jcache.AllEvents.asynchronous;
import static io.ebbcache.jcache.AllEvents.synchronous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.Tunable;
import io.ebbcache.jcache.Threads.Gate;
import io.ebbcache.jcache.Threads.Task;
import java.io.Closeable;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.Factory;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.event.CacheEntryEventFilter;
import javax.cache.event.CacheEntryListener;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import javax.cache.integration.CompletionListener;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Closing returns in bounded time, whatever the application does, and lets go of everything. */
final class ClosingTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  @RegisterExtension final Warnings warnings = new Warnings();
  private final EbbCacheManager manager =
      managers.open("maxmemory = 1mb", "cache.*.statistics = true", "cache.*.management = true");
  private final Gate gate = new Gate();

  private enum Closing {
    CACHE,
    DESTROY,
    MANAGER;

    void apply(Cache<?, ?> cache) {
      switch (this) {
        case CACHE -> cache.close();
        case DESTROY -> cache.getCacheManager().destroyCache(cache.getName());
        case MANAGER -> cache.getCacheManager().close();
      }
    }
  }

  /** Makes objects of any callback interface that do nothing but run {@code onClose}. */
  private static <T> Factory<T> closeable(Class<? super T> type, Runnable onClose) {
    return () -> {
      @SuppressWarnings("unchecked")
      T callback =
          (T)
              Proxy.newProxyInstance(
                  ClosingTest.class.getClassLoader(),
                  new Class<?>[] {type, Closeable.class},
                  (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                      onClose.run();
                    }
                    return method.getReturnType() == boolean.class ? false : null;
                  });
      return callback;
    };
  }

  private static CacheEntryListenerConfiguration<String, String> listenerAndFilter(
      Runnable onClose) {
    return new MutableCacheEntryListenerConfiguration<>(
        ClosingTest.<CacheEntryListener<String, String>>closeable(
            CacheEntryListener.class, onClose),
        ClosingTest.<CacheEntryEventFilter<String, String>>closeable(
            CacheEntryEventFilter.class, onClose),
        true,
        false);
  }

  /** Returns a configuration with five callbacks to close. */
  private static MutableConfiguration<String, String> allCallbacks(Runnable onClose) {
    return new MutableConfiguration<String, String>()
        .setCacheLoaderFactory(
            ClosingTest.<CacheLoader<String, String>>closeable(CacheLoader.class, onClose))
        .setCacheWriterFactory(
            ClosingTest.<CacheWriter<String, String>>closeable(CacheWriter.class, onClose))
        .setWriteThrough(true)
        .setExpiryPolicyFactory(closeable(ExpiryPolicy.class, onClose))
        .addCacheEntryListenerConfiguration(listenerAndFilter(onClose));
  }

  private void assertNothingIsLeft(Cache<?, ?> cache) {
    assertThat(cache.isClosed()).isTrue();
    assertThat(manager.info().usedMemory()).isZero();
    assertThat(manager.info().keys()).isZero();
    assertThat(Beans.all(manager)).hasSize(manager.isClosed() ? 0 : 1);
  }

  @ParameterizedTest
  @EnumSource
  void close_twice_closesEachCallbackOnceAndFreesAll(Closing closing) {
    var closed = new AtomicInteger();
    var cache = TestManagers.create(manager, "test", allCallbacks(closed::incrementAndGet));
    cache.put("k", "v");

    closing.apply(cache);
    closing.apply(cache);
    cache.close();

    assertThat(closed).hasValue(5);
    assertNothingIsLeft(cache);
    assertThat(warnings.messages()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void close_everyCallbackFailsToClose_closesTheRest(Sneaky failure) {
    var cache = TestManagers.create(manager, "first", allCallbacks(failure::raise));
    TestManagers.create(manager, "second", allCallbacks(failure::raise)).put("k", "v");

    manager.close();

    assertThat(warnings.messages())
        .hasSize(10)
        .allMatch(line -> line.startsWith("Could not close"));
    assertNothingIsLeft(cache);
  }

  @Test
  void deregister_listenerWithAFilter_closesBothOnce() {
    var closed = new AtomicInteger();
    EbbCache<String, String> cache = TestManagers.create(manager, "test");
    var listener = listenerAndFilter(closed::incrementAndGet);
    cache.registerCacheEntryListener(listener);

    cache.deregisterCacheEntryListener(listener);
    assertThat(closed).hasValue(2);
    cache.close();
    assertThat(closed).hasValue(2);
  }

  @Test
  void createCache_listenerFactoryFails_closesWhatWasMadeAndLeavesTheNameFree() {
    var closed = new AtomicInteger();
    var configuration = allCallbacks(closed::incrementAndGet);
    configuration.removeCacheEntryListenerConfiguration(
        configuration.getCacheEntryListenerConfigurations().iterator().next());
    configuration.addCacheEntryListenerConfiguration(
        new MutableCacheEntryListenerConfiguration<>(
            () -> {
              throw new IllegalStateException("on purpose");
            },
            null,
            true,
            true));

    assertThatThrownBy(() -> manager.createCache("test", configuration)).hasMessage("on purpose");

    assertThat(closed).hasValue(3);
    assertThat(manager.getCacheNames()).isEmpty();
    assertThat(Beans.all(manager)).isEmpty();
    assertThat(TestManagers.create(manager, "test").isClosed()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void close_duringACallbackOnAnotherThread_doesNotWaitAndNothingLands(Callback callback) {
    var host = callback.open(manager, "test");
    host.cache.put("other", "v");
    Task<Object> write = host.stall("k", gate);
    Task<Object> waiting = Threads.run(() -> host.cache.put("k", "v")).blocked();

    Threads.run(host.cache::close).join();
    gate.open();
    write.join();
    waiting.join();

    assertNothingIsLeft(host.cache);
  }

  @ParameterizedTest
  @EnumSource
  void close_fromInsideACallback_returnsAndNothingLands(Callback callback) {
    var host = callback.open(manager, "test");

    host.write("k", manager::close);

    assertNothingIsLeft(host.cache);
  }

  @ParameterizedTest
  @CsvSource({"CACHE, true", "CACHE, false", "MANAGER, true", "MANAGER, false"})
  void close_fromAListener_returns(Closing closing, boolean inStep) {
    EbbCache<String, String> cache = TestManagers.create(manager, "test");
    cache.put("k", "old");
    var returned = new CountDownLatch(1);
    AllEvents<String, String> listener =
        event -> {
          closing.apply(cache);
          returned.countDown();
        };
    cache.registerCacheEntryListener(inStep ? synchronous(listener) : asynchronous(listener));

    cache.put("k", "new");

    Threads.await(returned);
    assertNothingIsLeft(cache);
  }

  @Test
  void close_eventsAreQueued_deliversThemFirst() {
    EbbCache<Object, Object> cache = TestManagers.create(manager, "test");
    var journal = new Journal();
    cache.registerCacheEntryListener(
        asynchronous(
            event -> {
              gate.pass();
              journal.on(event);
            }));
    List.of(1, 2, 3).forEach(key -> cache.put(key, key));

    Task<Object> closing = Threads.run(cache::close).settled();
    gate.open();
    closing.join();

    // A machine that stalls for the whole second of grace may drop them, but never in silence.
    assertThat(warnings.messages().isEmpty() ? journal.lines().size() : 3).isEqualTo(3);
  }

  @Tag("slow")
  @Test
  void close_listenerHasStalled_givesUpAndSaysWhatItDrops() {
    EbbCache<Object, Object> cache = TestManagers.create(manager, "test");
    cache.registerCacheEntryListener(asynchronous(event -> gate.pass()));
    List.of(1, 2, 3).forEach(key -> cache.put(key, key));
    gate.awaitArrival();

    Threads.run(manager::close).join();

    assertThat(warnings.messages())
        .containsExactly("2 events were still queued when their listener was closed");
    assertNothingIsLeft(cache);
    gate.open();
  }

  @Test
  void close_loadsAreBlockedAndQueued_failsEveryOneThoughTheirListenersThrow() {
    var database = new Database();
    database.onKey = key -> gate.pass();
    var cache = TestManagers.create(manager, "test", database.readThrough());
    int loads = 20 + Runtime.getRuntime().availableProcessors();
    var failed = new CountDownLatch(loads);
    for (int i = 0; i < loads; i++) {
      cache.loadAll(
          Set.of("key" + i),
          true,
          new CompletionListener() {
            @Override
            public void onCompletion() {}

            @Override
            public void onException(Exception failure) {
              failed.countDown();
              Sneaky.UNCHECKED.raise();
            }
          });
    }
    gate.awaitArrival();

    manager.close();

    Threads.await(failed);
    Threads.await(() -> warnings.messages().size() == loads);
    assertNothingIsLeft(cache);
  }

  @Test
  void operations_afterClosing_areRefused() {
    EbbCache<String, String> cache = TestManagers.create(manager, "test");
    manager.close();

    for (Tunable target : List.of(cache, manager)) {
      assertClosed(() -> target.setMaxmemory(1));
      assertClosed(() -> target.setMaxentries(1));
      assertClosed(() -> target.setMaxmemoryPolicy(MaxmemoryPolicy.ALLKEYS_LRU));
      assertClosed(() -> target.setDefaultTtl(Duration.ofMinutes(1)));
    }
    List.<Runnable>of(
            () -> cache.get("k"),
            () -> cache.put("k", "v", Duration.ofMinutes(1)),
            () -> cache.ttl("k"),
            () -> cache.expire("k", Duration.ofMinutes(1)),
            () -> cache.persist("k"),
            cache::removeAll,
            cache::clear,
            () -> cache.forEach(entry -> {}),
            () -> Journal.of(cache),
            () -> cache.deregisterCacheEntryListener(synchronous(event -> {})),
            () -> cache.addEvictionListener((name, key, value) -> {}),
            () -> manager.addEvictionListener((name, key, value) -> {}),
            () -> manager.addCacheObserver(null),
            () -> manager.getCache("test"),
            () -> manager.getCache("test", String.class, String.class),
            () -> manager.createCache("other", null),
            () -> manager.destroyCache("test"),
            () -> manager.enableStatistics("test", true),
            manager::getCacheNames)
        .forEach(ClosingTest::assertClosed);
  }

  private static void assertClosed(Runnable call) {
    assertThatIllegalStateException().isThrownBy(call::run).withMessageEndingWith("is closed");
  }

  @Test
  void close_managerThatHasUsedAllItsThreads_endsThemAndPinsNoClassLoader() {
    var provider = new EbbCachingProvider();
    List<Thread> threads = new ArrayList<>();

    WeakReference<ClassLoader> application = useAndClose(provider, threads);

    assertThat(threads).map(Thread::getName).contains("ebb-expiry", "ebb-events", "ebb-loader");
    assertThat(threads).allMatch(Thread::isDaemon);
    Threads.await(() -> threads.stream().noneMatch(Thread::isAlive));
    threads.clear();
    assertCollected(List.of(application));
    provider.close();
  }

  private static WeakReference<ClassLoader> useAndClose(
      EbbCachingProvider provider, List<Thread> threads) {
    ClassLoader loader = new ClassLoader(ClosingTest.class.getClassLoader()) {};
    CacheManager own = provider.getCacheManager(URI.create("urn:closing"), loader);
    var cache =
        TestManagers.create(own, "test", new Database().readThrough().setManagementEnabled(true));
    var journal = new Journal();
    cache.registerCacheEntryListener(asynchronous(journal::on));
    cache.put("k", "v", Duration.ofHours(1));
    Threads.loadAll(cache, Set.of("k"), true).join();
    journal.await(1);
    Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getContextClassLoader() == loader)
        .forEach(threads::add);
    own.close();
    return new WeakReference<>(loader);
  }

  @Test
  void close_cacheInAManagerThatLivesOn_pinsNothingOfIt() {
    manager.setMaxmemoryPolicy(MaxmemoryPolicy.ALLKEYS_LRU);
    manager.setMaxentries(10);
    TestManagers.create(manager, "neighbour").put("k", "v");

    assertCollected(fillAndClose());
  }

  private List<WeakReference<?>> fillAndClose() {
    var cache =
        TestManagers.create(manager, "test", new EbbConfiguration<>().setStoreByValue(false));
    List<WeakReference<?>> references = new ArrayList<>();
    references.add(new WeakReference<>(cache));
    references.add(new WeakReference<>(Journal.of(cache)));
    for (int i = 0; i < 50; i++) {
      Object keyAndValue = new Object();
      references.add(new WeakReference<>(keyAndValue));
      cache.put(keyAndValue, keyAndValue, Duration.ofHours(1));
    }
    cache.close();
    return references;
  }

  private static void assertCollected(List<WeakReference<?>> references) {
    Threads.await(
        () -> {
          System.gc();
          return references.stream().allMatch(reference -> reference.refersTo(null));
        });
  }
}
