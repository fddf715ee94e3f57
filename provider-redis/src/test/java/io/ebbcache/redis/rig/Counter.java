package io.ebbcache.redis.rig;

import javax.cache.Cache;

/** Counts through {@code invoke}. */
public final class Counter {
  private Counter() {}

  public static <K> int increment(Cache<K, Integer> cache, K key) {
    return increment(cache, key, () -> {});
  }

  /** Adds one, and runs {@code meanwhile} between the processor's read and its write. */
  public static <K> int increment(Cache<K, Integer> cache, K key, Runnable meanwhile) {
    return cache.invoke(
        key,
        (entry, arguments) -> {
          int next = entry.exists() ? entry.getValue() + 1 : 1;
          meanwhile.run();
          entry.setValue(next);
          return next;
        });
  }
}
