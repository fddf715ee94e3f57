package io.ebbcache;

/** Hears of entries that were evicted to make room, for which JCache has no event. */
@FunctionalInterface
public interface EvictionListener<K, V> {
  /** Called on a background thread, one eviction at a time, after the entry has left. */
  void onEviction(String cacheName, K key, V value);
}
