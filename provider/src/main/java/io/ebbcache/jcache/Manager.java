package io.ebbcache.jcache;

import static java.util.Objects.requireNonNull;

import io.ebbcache.CacheObserver;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.EvictionListener;
import io.ebbcache.Info;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.TunableMXBean;
import io.ebbcache.settings.ManagerSettings;
import io.ebbcache.settings.Settings;
import io.ebbcache.store.Backend;
import io.ebbcache.store.Limits;
import io.ebbcache.store.RemoteBackend;
import io.ebbcache.store.heap.Environment;
import io.ebbcache.store.heap.Heap;
import java.net.URI;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javax.cache.Cache;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/** The cache manager, and the owner of all that its caches share. */
final class Manager implements EbbCacheManager {
  /** What the manager was opened with. */
  record Origin(URI uri, ClassLoader loader, Properties properties) {}

  final Environment environment;
  final Workers workers;
  final Backend backend;
  final Totals totals;
  final Mailbox<Runnable> evictionMailbox;
  final Evictions<Object, Object> evictions;

  private final ManagerRegistry registry;
  private final Origin origin;
  private final CacheDirectory directory;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile Settings settings;
  private volatile Limits limits;
  private @Nullable Bean bean;

  Manager(ManagerRegistry registry, Origin origin, Settings settings) {
    ManagerSettings own = settings.manager();
    this.registry = registry;
    this.origin = origin;
    this.settings = settings;
    this.limits = new Limits(own.maxmemory(), own.maxentries(), own.maxmemoryPolicy());
    this.environment = registry.environment();
    this.workers = new Workers(origin.loader());
    this.backend =
        settings.redis().isPresent()
            ? Backends.onRedis(settings.redis().get(), origin.loader(), workers)
            : new Backends.OnHeap(new Heap(own, limits, environment, workers.named("ebb-expiry")));
    this.totals = new Totals(backend);
    this.evictionMailbox = new Mailbox<>(workers, Runnable::run);
    this.evictions = new Evictions<>(evictionMailbox);
    this.directory = new CacheDirectory(this, settings.declaredCaches());
  }

  @Override
  public <K, V, C extends Configuration<K, V>> Cache<K, V> createCache(
      String name, C configuration) {
    requireOpen(name);
    requireNonNull(configuration, "configuration");
    CompleteConfiguration<K, V> complete =
        configuration instanceof CompleteConfiguration<K, V> whole
            ? whole
            : new MutableConfiguration<K, V>()
                .setTypes(configuration.getKeyType(), configuration.getValueType())
                .setStoreByValue(configuration.isStoreByValue());
    return directory.create(name, new EbbConfiguration<>(complete));
  }

  @Override
  @SuppressWarnings("unchecked") // JCache's untyped lookup is unchecked by design.
  public <K, V> @Nullable Cache<K, V> getCache(String name) {
    requireOpen(name);
    return (Cache<K, V>)
        directory.fetch(name, Object.class, Object.class, settings.manager().autoCreate());
  }

  @Override
  @SuppressWarnings("unchecked") // The types are compared.
  public <K, V> @Nullable Cache<K, V> getCache(String name, Class<K> keyType, Class<V> valueType) {
    requireOpen(name);
    requireNonNull(keyType, "keyType");
    requireNonNull(valueType, "valueType");
    var cache = directory.fetch(name, keyType, valueType, settings.manager().autoCreate());
    if (cache == null) {
      return null;
    }
    Configuration<?, ?> actual = cache.core.tuning().configuration();
    if (actual.getKeyType() != keyType || actual.getValueType() != valueType) {
      throw new ClassCastException(
          "Cache '%s' maps %s to %s, not %s to %s"
              .formatted(name, actual.getKeyType(), actual.getValueType(), keyType, valueType));
    }
    return (Cache<K, V>) cache;
  }

  @Override
  public Iterable<String> getCacheNames() {
    requireOpen();
    return directory.names();
  }

  @Override
  public void destroyCache(String name) {
    requireOpen(name);
    CacheFacade<?, ?> cache = directory.undeclare(name);
    if (cache != null) {
      cache.close();
    }
    backend.destroy(name);
  }

  @Override
  public void enableManagement(String name, boolean enabled) {
    reconfigure(name, configuration -> configuration.setManagementEnabled(enabled));
  }

  @Override
  public void enableStatistics(String name, boolean enabled) {
    reconfigure(name, configuration -> configuration.setStatisticsEnabled(enabled));
  }

  private void reconfigure(String name, Consumer<EbbConfiguration<?, ?>> change) {
    requireOpen(name);
    CacheFacade<?, ?> cache = directory.fetch(name, Object.class, Object.class, false);
    if (cache != null) {
      cache.core.reconfigure(change::accept);
    }
  }

  @Override
  public Info info() {
    return totals.info(limits);
  }

  @Override
  public void setMaxmemory(long bytes) {
    changeLimits(old -> new Limits(bytes, old.maxentries(), old.policy()));
  }

  @Override
  public void setMaxentries(long entries) {
    changeLimits(old -> new Limits(old.maxmemory(), entries, old.policy()));
  }

  @Override
  public void setMaxmemoryPolicy(MaxmemoryPolicy policy) {
    requireNonNull(policy, "policy");
    changeLimits(old -> new Limits(old.maxmemory(), old.maxentries(), policy));
  }

  private void changeLimits(UnaryOperator<Limits> change) {
    requireOpen();
    synchronized (this) {
      Limits changed = change.apply(limits);
      backend.limit(changed);
      limits = changed;
    }
    retuneCaches();
    backend.trim();
  }

  @Override
  public void setDefaultTtl(Duration ttl) {
    requireOpen();
    new EbbConfiguration<>().setTtl(ttl); // Refuses what a cache would.
    synchronized (this) {
      settings = settings.withDefaultTtl(ttl);
    }
    retuneCaches();
  }

  @Override
  public Duration getDefaultTtl() {
    return settings.defaultTtl();
  }

  private void retuneCaches() {
    directory.all().forEach(cache -> cache.core.reconfigure(unchanged -> {}));
  }

  @Override
  public void addEvictionListener(EvictionListener<Object, Object> listener) {
    requireOpen();
    requireOwnEvictions();
    evictions.add(listener);
  }

  @Override
  public void removeEvictionListener(EvictionListener<Object, Object> listener) {
    evictions.remove(listener);
  }

  @Override
  public void addCacheObserver(CacheObserver observer) {
    requireOpen();
    directory.addObserver(observer);
  }

  @Override
  public void removeCacheObserver(CacheObserver observer) {
    directory.removeObserver(observer);
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    registry.forget(this);
    directory.all().forEach(CacheFacade::close);
    directory.removeObservers();
    evictionMailbox.close();
    evictions.clear();
    backend.close();
    workers.close();
    synchronized (this) {
      if (bean != null) {
        bean.unregister();
      }
    }
  }

  @Override
  public boolean isClosed() {
    return closed.get();
  }

  @Override
  public CachingProvider getCachingProvider() {
    return registry.provider();
  }

  @Override
  public URI getURI() {
    return origin.uri();
  }

  @Override
  public ClassLoader getClassLoader() {
    return origin.loader();
  }

  @Override
  public Properties getProperties() {
    return origin.properties();
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    return Unwrapping.as(type, this);
  }

  Settings settings() {
    return settings;
  }

  Limits limits() {
    return limits;
  }

  <K, V> Tuning<K, V> resolve(String name, EbbConfiguration<K, V> requested, ExpiryPolicy policy) {
    if (backend instanceof RemoteBackend) {
      Backends.requireFitForServer(name, requested);
    }
    return Tuning.resolve(
        name, requested, policy, settings.forCache(name), limits.policy(), environment);
  }

  /** Registers the manager's own bean, along with the first of its caches to be managed. */
  synchronized void showBean() {
    if (bean == null && !isClosed()) {
      bean =
          Bean.register(
              "io.ebbcache:type=CacheManager",
              getURI(),
              null,
              TunableMXBean.class,
              new TunableBean(this));
    }
  }

  void forget(CacheCore<?, ?> cache) {
    directory.remove(cache);
  }

  /** Refuses an eviction listener that would never hear anything. */
  void requireOwnEvictions() {
    if (backend instanceof RemoteBackend) {
      throw RemoteBackend.serversBusiness("An eviction listener");
    }
  }

  void requireOpen() {
    if (isClosed()) {
      throw new IllegalStateException("The cache manager " + getURI() + " is closed");
    }
  }

  private void requireOpen(String cacheName) {
    requireOpen();
    requireNonNull(cacheName, "cacheName");
  }
}
