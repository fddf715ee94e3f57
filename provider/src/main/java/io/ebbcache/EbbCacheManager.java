package io.ebbcache;

import javax.cache.CacheManager;

/**
 * A manager whose caches share one budget. Get one with {@code
 * manager.unwrap(EbbCacheManager.class)}.
 */
public interface EbbCacheManager extends CacheManager, Tunable {
  /** Adds a listener for the evictions of every cache, present and future. */
  void addEvictionListener(EvictionListener<Object, Object> listener);

  /** Removes a listener that was added. */
  void removeEvictionListener(EvictionListener<Object, Object> listener);

  /** Adds an observer, which hears at once of each cache that is already open. */
  void addCacheObserver(CacheObserver observer);

  /** Removes an observer that was added. */
  void removeCacheObserver(CacheObserver observer);
}
