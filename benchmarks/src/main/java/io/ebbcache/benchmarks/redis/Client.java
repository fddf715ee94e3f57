package io.ebbcache.benchmarks.redis;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One contestant's connection to the server. */
interface Client extends AutoCloseable {
  /** The life that each write gives its entry. */
  Duration TTL = Duration.ofHours(1);

  /** The operations that are timed, on one cache. */
  interface Operations {
    @Nullable Object get(String key);

    void put(String key, Object value);

    /** Reads the value and writes it back. */
    void invoke(String key);

    /** Returns how many of the keys have a value. */
    int getAll(Set<String> keys);

    void putAll(Map<String, Object> entries);

    void removeAll(Set<String> keys);

    void removeAll();

    void clear();
  }

  /** Returns a new cache. */
  Operations open(String name);

  /** Returns the value as this client is to be given it. */
  default Object prepare(Object value) {
    return value;
  }

  @Override
  void close();
}
