package io.ebbcache;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/** A cache with Redis's extras. Get one with {@code cache.unwrap(EbbCache.class)}. */
public interface EbbCache<K, V> extends Cache<K, V>, Tunable {
  /** The time to live of an entry that has no deadline. */
  Duration FOREVER = ChronoUnit.FOREVER.getDuration();

  /**
   * Puts a value that lives for {@code ttl}, whatever the expiry settings say and however often it
   * is read.
   *
   * @throws IllegalArgumentException if {@code ttl} is negative
   */
  void put(K key, V value, Duration ttl);

  /**
   * Returns the key's value or null, as a first look before {@code invoke}. It never loads, and
   * counts a hit but not a miss, which {@code invoke} will count.
   */
  @Nullable V probe(K key);

  /** Returns the key's remaining life, {@link #FOREVER} if it has no deadline, empty if absent. */
  Optional<Duration> ttl(K key);

  /**
   * Makes the key expire {@code ttl} from now, and returns whether it was present.
   *
   * @throws IllegalArgumentException if {@code ttl} is negative
   */
  boolean expire(K key, Duration ttl);

  /** Removes the key's deadline, and returns whether it was present and had one. */
  boolean persist(K key);

  /**
   * Returns the number of entries, counting expired ones that are not yet removed. On Redis this
   * scans all the server's keys.
   */
  long size();

  /**
   * Returns the bytes charged. Entries are weighed only where a byte limit applies, so never on
   * Redis.
   */
  long usedMemory();

  /** Adds a listener for this cache's evictions. */
  void addEvictionListener(EvictionListener<? super K, ? super V> listener);

  /** Removes a listener that was added. */
  void removeEvictionListener(EvictionListener<? super K, ? super V> listener);
}
