package io.ebbcache.redis.near;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What serves a cache's reads. It hears of each change through this node twice: before the command
 * is sent, and after its reply or failure.
 */
public interface Replica<K, V> {
  /** Returns the key's value, as an object that is the caller's own. */
  @Nullable V read(K key);

  /** Returns those of the keys that have a value. */
  Map<K, V> readAll(List<K> keys);

  /** Hears that the entry of this name is about to change, or may have. */
  void invalidate(byte[] name);

  /** Hears that any entry is about to change, or may have. */
  void invalidateAll();

  /** Lets go of all that it holds. */
  void close();
}
