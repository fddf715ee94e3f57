package io.ebbcache;

/** Follows the caches of a manager as they come and go. */
public interface CacheObserver {
  /** Called once for each cache that is open or opens later. */
  void opened(EbbCache<?, ?> cache);

  /** Called once when such a cache is closed or destroyed. */
  void closed(EbbCache<?, ?> cache);
}
