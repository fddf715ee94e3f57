package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Hold;
import io.ebbcache.store.heap.Environment;
import io.ebbcache.store.heap.Heap;
import io.ebbcache.store.heap.HeapAudit;
import io.ebbcache.store.heap.ManualEnvironment;
import java.net.URI;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.Configuration;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Opens managers on a manual clock. After each test it audits their structure, closes them, and
 * checks that every byte came back. Register it with {@code @RegisterExtension}.
 */
public final class TestManagers implements AfterEachCallback, AutoCloseable {
  private static final AtomicInteger NAMES = new AtomicInteger();

  public final ManualEnvironment time = new ManualEnvironment();
  private final List<EbbCacheManager> managers = new CopyOnWriteArrayList<>();

  /** A claim that an earlier test left on this thread must fail that test alone. */
  private final Object leftOver = HeapAudit.claimOfThisThread();

  /** Opens a manager with settings written as {@code "key = value"}. */
  public EbbCacheManager open(String... settings) {
    return open(time, settings);
  }

  public EbbCacheManager open(Environment environment, String... settings) {
    EbbCacheManager manager = openUnaudited(environment, settings);
    managers.add(manager);
    return manager;
  }

  /** Opens a manager that the caller audits and closes. */
  public static EbbCacheManager openUnaudited(Environment environment, String... settings) {
    var properties = new Properties();
    for (String setting : settings) {
      int equals = setting.lastIndexOf('=');
      properties.put(setting.substring(0, equals).strip(), setting.substring(equals + 1).strip());
    }
    return new ManagerRegistry(new EbbCachingProvider(), environment)
        .open(
            URI.create("urn:test:" + NAMES.incrementAndGet()),
            TestManagers.class.getClassLoader(),
            properties);
  }

  /** Creates a cache named "test", with no configuration but the settings, in a new manager. */
  public <K, V> EbbCache<K, V> cache(String... settings) {
    return cache(new EbbConfiguration<>(), settings);
  }

  public <K, V> EbbCache<K, V> cache(Configuration<K, V> configuration, String... settings) {
    return create(open(settings), "test", configuration);
  }

  public static <K, V> EbbCache<K, V> create(
      CacheManager manager, String name, Configuration<K, V> configuration) {
    return (EbbCache<K, V>) manager.<K, V, Configuration<K, V>>createCache(name, configuration);
  }

  public static <K, V> EbbCache<K, V> create(CacheManager manager, String name) {
    return create(manager, name, new EbbConfiguration<>());
  }

  /** Returns the configuration that is in effect. */
  @SuppressWarnings("unchecked")
  public static <K, V> EbbConfiguration<K, V> configurationOf(Cache<K, V> cache) {
    return cache.getConfiguration(EbbConfiguration.class);
  }

  public static Heap heapOf(CacheManager manager) {
    return ((Backends.OnHeap) ((Manager) manager).backend).heap();
  }

  /** Returns the key's live value, or null, without counting as an access. */
  public static <K, V> V peek(EbbCache<K, V> cache, K key) {
    Claim<V> claim = ((CacheFacade<K, V>) cache).core.store.claim(key, Hold.BRIEF);
    try {
      return claim.value();
    } finally {
      claim.release();
    }
  }

  /** Waits until no background thread is announcing the cache's expired entries. */
  public static void awaitAnnouncements(EbbCache<?, ?> cache) {
    Threads.await(() -> ((CacheFacade<?, ?>) cache).core.expired.requests.get() == 0);
  }

  /** Audits a manager. A background thread may hold a claim for a moment, so it tries again. */
  public static void audit(CacheManager manager) {
    for (int attempt = 0; ; attempt++) {
      try {
        HeapAudit.check(heapOf(manager));
        return;
      } catch (AssertionError fault) {
        if (attempt == 10 * Threads.PATIENCE_SECONDS) {
          throw fault;
        }
        LockSupport.parkNanos(10_000_000);
      }
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  @Override
  public void close() {
    try {
      managers.forEach(TestManagers::audit);
    } finally {
      managers.forEach(CacheManager::close);
    }
    for (EbbCacheManager manager : managers) {
      audit(manager);
      assertThat(heapOf(manager).usedEntries()).as("entries after closing").isZero();
    }
    managers.clear();
    assertThat(HeapAudit.claimOfThisThread()).as("a claim of this thread").isSameAs(leftOver);
  }
}
