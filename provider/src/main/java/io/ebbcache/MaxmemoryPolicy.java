package io.ebbcache;

import java.util.Locale;

/**
 * What happens when a write does not fit. Expired entries always go first. The {@code volatile}
 * policies evict only keys with a deadline, and refuse the write when there is none.
 */
public enum MaxmemoryPolicy {
  /** Refuses the write. */
  NOEVICTION,
  /** Evicts the least recently used key. */
  ALLKEYS_LRU,
  /** Evicts the least recently used key with a deadline. */
  VOLATILE_LRU,
  /** Evicts the least frequently used key. */
  ALLKEYS_LFU,
  /** Evicts the least frequently used key with a deadline. */
  VOLATILE_LFU,
  /** Evicts the least recently modified key. */
  ALLKEYS_LRM,
  /** Evicts the least recently modified key with a deadline. */
  VOLATILE_LRM,
  /** Evicts any key. */
  ALLKEYS_RANDOM,
  /** Evicts any key with a deadline. */
  VOLATILE_RANDOM,
  /** Evicts the key nearest its deadline. */
  VOLATILE_TTL,
  /** Evicts by recency, but keeps its working set through scans and loops. */
  ALLKEYS_ADAPTIVE;

  /** Returns the name used in settings, such as {@code allkeys-lru}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
