package io.ebbcache;

/** Measures entries for {@code maxmemory}, in place of Ebb's own sizing. */
@FunctionalInterface
public interface Weigher<K, V> {
  /**
   * Returns all the bytes to charge for an entry: Ebb adds no overhead of its own. It must not
   * change its arguments or call a cache.
   */
  long weigh(K key, V value);
}
