package io.ebbcache.jcache;

import static java.util.Objects.requireNonNull;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.EvictionListener;
import io.ebbcache.Info;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.store.Lifetime;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.cache.CacheManager;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.Configuration;
import javax.cache.integration.CompletionListener;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorResult;
import org.jspecify.annotations.Nullable;

/** The cache that applications hold. Each method checks its arguments and names an operation. */
sealed class CacheFacade<K, V> implements EbbCache<K, V> permits SharedCacheFacade {
  final CacheCore<K, V> core;
  private final Boundary<K, V> boundary;
  private final Pipeline<K, V> pipeline;
  private final Statistics statistics;
  private final BulkOperations<K, V> bulk;

  CacheFacade(String name, Manager manager, EbbConfiguration<K, V> configuration) {
    this.core = new CacheCore<>(name, manager, configuration, this);
    this.boundary = core.boundary;
    this.pipeline = core.pipeline;
    this.statistics = core.statistics;
    this.bulk = new BulkOperations<>(core);
  }

  @Override
  public @Nullable V get(K key) {
    check(key);
    V value = statistics.isEnabled() ? timedRead(key) : core.read(key);
    return value != null ? boundary.handOut(value) : readThrough(key);
  }

  private @Nullable V timedRead(K key) {
    long start = statistics.getTime.start();
    V value = core.read(key);
    statistics.getTime.stop(start, 1);
    return value;
  }

  private @Nullable V readThrough(K key) {
    return core.source.readsThrough()
        ? boundary.exportNullable(pipeline.run(key, new Operation.Load<>(core.source)))
        : null;
  }

  @Override
  public @Nullable V probe(K key) {
    long start = statistics.getTime.start();
    V value = core.store.read(check(key));
    if (value == null) {
      core.missed(key);
      return null;
    }
    statistics.counters.countLookup(true);
    statistics.getTime.stop(start, 1);
    return boundary.handOut(value);
  }

  @Override
  public boolean containsKey(K key) {
    return timeToLive(key) > 0;
  }

  @Override
  public void put(K key, V value) {
    write(key, new Operation.Put<>(admit(key, value), null));
  }

  @Override
  public void put(K key, V value, Duration ttl) {
    write(key, new Operation.Put<>(admit(key, value), exactly(ttl)));
  }

  @Override
  public @Nullable V getAndPut(K key, V value) {
    return boundary.exportNullable(write(key, new Operation.GetAndPut<>(admit(key, value))));
  }

  @Override
  public boolean putIfAbsent(K key, V value) {
    return write(key, new Operation.PutIfAbsent<>(admit(key, value)));
  }

  @Override
  public boolean replace(K key, V value) {
    return write(key, new Operation.Replace<>(admit(key, value)));
  }

  @Override
  public @Nullable V getAndReplace(K key, V value) {
    return boundary.exportNullable(write(key, new Operation.GetAndReplace<>(admit(key, value))));
  }

  @Override
  public boolean replace(K key, V expected, V value) {
    V admitted = admit(key, value);
    return write(key, new Operation.ChangeIf<>(requireNonNull(expected, "value"), admitted));
  }

  @Override
  public boolean remove(K key) {
    return erase(check(key), new Operation.Remove<>());
  }

  @Override
  public boolean remove(K key, V expected) {
    return erase(check(key), new Operation.ChangeIf<>(requireNonNull(expected, "value"), null));
  }

  @Override
  public @Nullable V getAndRemove(K key) {
    return boundary.exportNullable(erase(check(key), new Operation.GetAndRemove<>()));
  }

  @Override
  public <T> @Nullable T invoke(K key, EntryProcessor<K, V, T> processor, Object... arguments) {
    return pipeline.run(
        check(key), new Invocation<>(requireNonNull(processor), arguments, boundary, core.source));
  }

  @Override
  public Optional<Duration> ttl(K key) {
    long millis = timeToLive(key);
    return millis == 0
        ? Optional.empty()
        : Optional.of(millis == Lifetime.UNLIMITED ? FOREVER : Duration.ofMillis(millis));
  }

  @Override
  public boolean expire(K key, Duration ttl) {
    return pipeline.run(check(key), new Operation.Expire<>(exactly(ttl)));
  }

  @Override
  public boolean persist(K key) {
    return pipeline.run(check(key), new Operation.Persist<>());
  }

  @Override
  public Map<K, V> getAll(Set<? extends K> keys) {
    return bulk().getAll(keys);
  }

  @Override
  public void loadAll(Set<? extends K> keys, boolean replace, @Nullable CompletionListener done) {
    bulk().loadAll(keys, replace, done);
  }

  @Override
  public void putAll(Map<? extends K, ? extends V> map) {
    bulk().putAll(map);
  }

  @Override
  public void removeAll(Set<? extends K> keys) {
    bulk().removeAll(keys);
  }

  @Override
  public void removeAll() {
    bulk().removeAll();
  }

  @Override
  public <T> Map<K, EntryProcessorResult<T>> invokeAll(
      Set<? extends K> keys, EntryProcessor<K, V, T> processor, Object... arguments) {
    return bulk().invokeAll(keys, processor, arguments);
  }

  @Override
  public void clear() {
    core.requireOpen();
    pipeline.hibernate.beforeClear();
    core.store.clear();
  }

  @Override
  public Iterator<Entry<K, V>> iterator() {
    core.requireOpen();
    return new EntryIterator<>(core);
  }

  @Override
  public void registerCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
    core.requireOpen();
    core.register(listener);
  }

  @Override
  public void deregisterCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
    core.requireOpen();
    core.deregister(listener);
  }

  @Override
  public void addEvictionListener(EvictionListener<? super K, ? super V> listener) {
    core.requireOpen();
    core.manager.requireOwnEvictions();
    core.evictions.add(listener);
  }

  @Override
  public void removeEvictionListener(EvictionListener<? super K, ? super V> listener) {
    core.evictions.remove(listener);
  }

  @Override
  public long size() {
    return core.store.usage().entries();
  }

  @Override
  public long usedMemory() {
    return core.remote != null ? 0 : core.store.usage().bytes(); // A server's usage takes a scan.
  }

  @Override
  public Info info() {
    return core.info();
  }

  @Override
  public void setMaxmemory(long bytes) {
    reconfigure(configuration -> configuration.setMaxmemory(bytes));
  }

  @Override
  public void setMaxentries(long entries) {
    reconfigure(configuration -> configuration.setMaxentries(entries));
  }

  @Override
  public void setMaxmemoryPolicy(MaxmemoryPolicy policy) {
    reconfigure(configuration -> configuration.setMaxmemoryPolicy(policy));
    core.manager.backend.trim(); // The shared limit may have been waiting for a cache that evicts.
  }

  @Override
  public void setDefaultTtl(Duration ttl) {
    reconfigure(configuration -> configuration.setTtl(ttl));
  }

  @Override
  public Duration getDefaultTtl() {
    return core.tuning().configuration().getTtl().orElse(FOREVER);
  }

  @Override
  public <C extends Configuration<K, V>> C getConfiguration(Class<C> type) {
    return Unwrapping.as(type, new EbbConfiguration<>(core.tuning().configuration()));
  }

  @Override
  public String getName() {
    return core.name;
  }

  @Override
  public CacheManager getCacheManager() {
    return core.manager;
  }

  @Override
  public void close() {
    core.close();
  }

  @Override
  public boolean isClosed() {
    return core.isClosed();
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    return Unwrapping.as(type, this);
  }

  @Override
  public String toString() {
    return "EbbCache[" + core.name + "]";
  }

  private K check(K key) {
    core.requireOpen();
    return requireNonNull(key, "key");
  }

  private V admit(K key, V value) {
    boundary.checkKey(check(key));
    return core.admit(value);
  }

  private <R extends @Nullable Object> R write(K key, Operation<K, V, R> operation) {
    return timed(statistics.putTime, key, operation);
  }

  private <R extends @Nullable Object> R erase(K key, Operation<K, V, R> operation) {
    return timed(statistics.removeTime, key, operation);
  }

  private <R extends @Nullable Object> R timed(
      Statistics.Timer timer, K key, Operation<K, V, R> operation) {
    long start = timer.start();
    R result = pipeline.run(key, operation);
    timer.stop(start, 1);
    return result;
  }

  private long timeToLive(K key) {
    long millis = core.store.timeToLive(check(key));
    if (millis == 0) {
      core.missed(key);
    }
    return millis;
  }

  private BulkOperations<K, V> bulk() {
    core.requireOpen();
    return bulk;
  }

  private void reconfigure(Consumer<EbbConfiguration<K, V>> change) {
    core.requireOpen();
    core.reconfigure(change);
  }

  private static Lifetime exactly(Duration ttl) {
    if (ttl.isNegative()) {
      throw new IllegalArgumentException("A ttl must not be negative: " + ttl);
    }
    return Lifetime.exactly(Expiry.millis(ttl));
  }
}
