package io.ebbcache.jcache;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.Info;
import io.ebbcache.Weigher;
import io.ebbcache.settings.CacheSettings;
import io.ebbcache.store.Lifetime;
import io.ebbcache.store.Limits;
import io.ebbcache.store.RemoteBackend;
import io.ebbcache.store.RemoteStore;
import io.ebbcache.store.Store;
import io.ebbcache.store.Tenant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.expiry.ExpiryPolicy;
import org.jspecify.annotations.Nullable;

/** The parts of one cache, and their life from creation through changes of setting to closing. */
final class CacheCore<K, V> implements Tenant<K, V> {
  final String name;
  final Manager manager;
  final EbbCache<K, V> cache;
  final Boundary<K, V> boundary;
  final SystemOfRecord<K, V> source;
  final Statistics statistics;
  final ExpiredEntries<K, V> expired;
  final Evictions<K, V> evictions;
  final Store<K, V> store;
  final Pipeline<K, V> pipeline;
  final RunningLoads loads = new RunningLoads();

  /** The same store, if it is on a server. */
  final @Nullable RemoteStore<K, V> remote;

  private final ExpiryPolicy expiryPolicy;
  private final CacheBeans beans;
  private final Counters counters;

  /** Guards changes of configuration. Operations on entries never take it. */
  private final ReentrantLock lock = new ReentrantLock();

  private EbbConfiguration<K, V> requested;
  private volatile boolean closed;
  private volatile Tuning<K, V> tuning;
  private volatile Audience<K, V> audience = new Audience<>(List.of());

  CacheCore(String name, Manager manager, EbbConfiguration<K, V> requested, EbbCache<K, V> cache) {
    this.name = name;
    this.manager = manager;
    this.cache = cache;
    this.requested = requested;
    this.expiryPolicy = requested.getExpiryPolicyFactory().create();
    this.tuning = manager.resolve(name, requested, expiryPolicy);
    this.boundary = new Boundary<>(name, tuning.configuration());
    this.source = new SystemOfRecord<>(requested, boundary);
    this.statistics = new Statistics(manager.environment);
    this.counters = statistics.counters;
    this.expired = new ExpiredEntries<>(manager.workers, this::announceExpiry);
    this.evictions = new Evictions<>(manager.evictionMailbox);
    this.beans = new CacheBeans(this);
    this.store = manager.backend.open(this);
    this.remote = store instanceof RemoteStore<K, V> onServer ? onServer : null;
    if (remote != null) {
      boundary.leaveCopyingTo(remote);
    }
    this.pipeline = new Pipeline<>(this, store);
  }

  /** Registers the configured listeners and beans, once the cache is whole. */
  void start() {
    requested.getCacheEntryListenerConfigurations().forEach(this::subscribe);
    showBeans();
  }

  Tuning<K, V> tuning() {
    return tuning;
  }

  Audience<K, V> audience() {
    return audience;
  }

  Info info() {
    return manager.backend instanceof RemoteBackend server
        ? statistics.counts().toInfo(server)
        : statistics.counts().toInfo(tuning.limits(), store.usage());
  }

  /** Looks a key up, and counts the hit or miss. This is the one path around the pipeline. */
  @Nullable V read(K key) {
    V value = store.read(key);
    counters.countLookup(value != null);
    if (value == null) {
      missed(key);
    }
    return value;
  }

  /** Checks a value that the caller puts. A listener may see it after the caller has changed it. */
  V admit(V value) {
    return remote != null && hasListeners() ? boundary.admit(value) : boundary.handIn(value);
  }

  /** Tells the listeners if a lookup found the key expired. */
  void missed(K key) {
    if (audience.hearsExpiry && expired.contains(key)) {
      announceExpiry(key);
    }
  }

  private void announceExpiry(K key) {
    pipeline.announceExpiry(key);
  }

  /** Changes what the application asked for, and brings the result into effect. */
  void reconfigure(Consumer<EbbConfiguration<K, V>> change) {
    lock.lock();
    try {
      if (isClosed()) {
        return;
      }
      var changed = new EbbConfiguration<>(requested);
      change.accept(changed);
      Tuning<K, V> before = tuning;
      tuning = manager.resolve(name, changed, expiryPolicy);
      requested = changed;
      showBeans();
      if (before.limits().equals(tuning.limits())) {
        return;
      }
      store.limit(tuning.limits());
    } finally {
      lock.unlock();
    }
    store.trim();
  }

  private void showBeans() {
    statistics.enable(tuning.configuration().isStatisticsEnabled());
    beans.show(
        tuning.configuration().isManagementEnabled(), tuning.configuration().isStatisticsEnabled());
  }

  void register(CacheEntryListenerConfiguration<K, V> listener) {
    reconfigure(
        configuration -> {
          configuration.addCacheEntryListenerConfiguration(listener);
          subscribe(listener);
        });
  }

  private void subscribe(CacheEntryListenerConfiguration<K, V> listener) {
    audience = audience.with(new Subscription<>(listener, cache, boundary, manager.workers));
  }

  void deregister(CacheEntryListenerConfiguration<K, V> listener) {
    List<Subscription<K, V>> leaving = new ArrayList<>();
    reconfigure(
        configuration -> {
          configuration.removeCacheEntryListenerConfiguration(listener);
          for (Subscription<K, V> subscription : audience.subscriptions) {
            if (subscription.configuration.equals(listener)) {
              audience = audience.without(subscription);
              leaving.add(subscription);
            }
          }
        });
    leaving.forEach(Subscription::close);
  }

  boolean isClosed() {
    return closed;
  }

  void requireOpen() {
    if (isClosed()) {
      throw new IllegalStateException("Cache '" + name + "' is closed");
    }
  }

  /** Frees the entries and the beans, and closes the application's objects, all in bounded time. */
  void close() {
    Audience<K, V> leaving;
    lock.lock();
    try {
      if (closed) {
        return;
      }
      closed = true;
      leaving = audience;
      audience = new Audience<>(List.of());
      beans.show(false, false);
    } finally {
      lock.unlock();
    }
    store.close();
    manager.forget(this);
    expired.clear();
    evictions.clear();
    leaving.subscriptions.forEach(Subscription::close);
    loads.awaitEnd();
    source.close();
    Log.closeQuietly(expiryPolicy);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Class<?>> types() {
    return List.of(tuning.configuration().getKeyType(), tuning.configuration().getValueType());
  }

  @Override
  public CacheSettings settings() {
    return manager.settings().forCache(name);
  }

  @Override
  public Limits limits() {
    return tuning.limits();
  }

  @Override
  public @Nullable Weigher<? super K, ? super V> weigher() {
    return tuning.configuration().getWeigher().orElse(null);
  }

  @Override
  public boolean asksOnAccess() {
    return tuning.expiry().callsOut();
  }

  @Override
  public boolean hasListeners() {
    return !audience.isEmpty;
  }

  @Override
  public boolean mustBeCurrent(V value) {
    return HibernateRules.mustBeCurrent(name, value);
  }

  @Override
  public K retain(K key) {
    return boundary.exportKey(key);
  }

  @Override
  public boolean storesCopies() {
    return tuning.configuration().isStoreByValue();
  }

  @Override
  public boolean expiresAsARule() {
    return !Expiry.NONE.equals(tuning.expiry());
  }

  @Override
  public boolean expiresByAccess() {
    return tuning.expiry().followsAccess();
  }

  @Override
  public @Nullable Lifetime lifetimeOnAccess() {
    return tuning.expiry().onAccess();
  }

  @Override
  public void expired(K key, V value, boolean lazily) {
    statistics.expired.increment();
    if (audience.hearsExpiry) {
      expired.add(key, value);
      if (!lazily) {
        expired.announceInBackground();
      }
    }
  }

  @Override
  public boolean isBacklogged() {
    return expired.isFull();
  }

  @Override
  public void evicted(K key, V value) {
    counters.countEviction();
    evictions.post(name, boundary, key, value);
    manager.evictions.post(name, boundary, key, value);
  }
}
