package io.ebbcache.jcache;

import static java.util.Objects.requireNonNull;

import io.ebbcache.CacheObserver;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.store.RemoteBackend;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * A manager's caches by name. Lookups take no lock, and find only caches that are whole. A name
 * that the settings declare is listed from the start, and becomes a cache when first asked for.
 */
final class CacheDirectory {
  private final Manager manager;
  private final ReentrantLock lock = new ReentrantLock();
  private final Map<String, CacheFacade<?, ?>> caches = new ConcurrentHashMap<>();
  private final Set<String> declared;
  private final List<CacheObserver> observers = new CopyOnWriteArrayList<>();

  CacheDirectory(Manager manager, Set<String> declared) {
    this.manager = manager;
    this.declared = new LinkedHashSet<>(declared);
  }

  <K, V> CacheFacade<K, V> create(String name, EbbConfiguration<K, V> configuration) {
    return locked(
        () -> {
          if (caches.containsKey(name)) {
            throw new CacheException("A cache named '" + name + "' already exists");
          }
          return add(name, configuration);
        });
  }

  @Nullable CacheFacade<?, ?> find(String name) {
    return caches.get(name);
  }

  /**
   * Finds the cache, or creates it with these types if it is declared or {@code evenUndeclared}.
   */
  <K, V> @Nullable CacheFacade<?, ?> fetch(
      String name, Class<K> keyType, Class<V> valueType, boolean evenUndeclared) {
    CacheFacade<?, ?> cache = find(name);
    if (cache != null) {
      return cache;
    }
    lock.lock();
    try {
      cache = find(name);
      return cache == null && (evenUndeclared || declared.contains(name))
          ? add(name, new EbbConfiguration<K, V>().setTypes(keyType, valueType))
          : cache;
    } finally {
      lock.unlock();
    }
  }

  private <K, V> CacheFacade<K, V> add(String name, EbbConfiguration<K, V> configuration) {
    manager.requireOpen();
    CacheFacade<K, V> cache =
        manager.backend instanceof RemoteBackend
            ? new SharedCacheFacade<>(name, manager, configuration)
            : new CacheFacade<>(name, manager, configuration);
    try {
      cache.core.start();
    } catch (RuntimeException | Error failure) {
      cache.close();
      throw failure;
    }
    manager.totals.add(cache.core);
    caches.put(name, cache);
    declared.remove(name);
    observers.forEach(observer -> tell(observer::opened, cache));
    return cache;
  }

  void remove(CacheCore<?, ?> core) {
    lock.lock();
    try {
      if (caches.remove(core.name, core.cache)) {
        manager.totals.retire(core);
        observers.forEach(observer -> tell(observer::closed, core.cache));
      }
    } finally {
      lock.unlock();
    }
  }

  /** Withdraws the name's declaration, and returns its cache if it has one. */
  @Nullable CacheFacade<?, ?> undeclare(String name) {
    locked(() -> declared.remove(name));
    return find(name);
  }

  List<String> names() {
    return locked(
        () -> {
          List<String> names = new ArrayList<>(caches.keySet());
          names.addAll(declared);
          names.sort(null);
          return List.copyOf(names);
        });
  }

  /** Returns the caches, including any that was being created when this was called. */
  List<CacheFacade<?, ?>> all() {
    return locked(() -> List.copyOf(caches.values()));
  }

  void addObserver(CacheObserver observer) {
    lock.lock();
    try {
      List<CacheFacade<?, ?>> open = all();
      observers.add(requireNonNull(observer));
      open.forEach(cache -> tell(observer::opened, cache));
    } finally {
      lock.unlock();
    }
  }

  void removeObserver(CacheObserver observer) {
    observers.remove(observer);
  }

  void removeObservers() {
    observers.clear();
  }

  private static <C> void tell(Consumer<C> observer, C cache) {
    Log.guard(() -> observer.accept(cache), "A cache observer failed on " + cache);
  }

  private <T> T locked(Supplier<T> action) {
    lock.lock();
    try {
      return action.get();
    } finally {
      lock.unlock();
    }
  }
}
