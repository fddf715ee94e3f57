package io.ebbcache.contract;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import java.time.Duration;

/** What the {@link CacheContract} needs of the store under test. */
interface Rig {
  /** Creates a cache whose clock stands still. The rig closes it after the test. */
  EbbCache<Object, Object> open(EbbConfiguration<Object, Object> configuration);

  /** Returns whether the store does its own evicting and expiring: it has limits and reports. */
  boolean managesMemory();

  /** Moves the clock, and removes nothing. */
  void advance(Duration time);

  /** Runs active expiry until nothing is due. */
  void sweep();

  /** Returns the key's live value, or null, without counting as an access. */
  Object peek(EbbCache<Object, Object> cache, Object key);

  /** Waits until no background thread is announcing the cache's expired entries. */
  void settle(EbbCache<Object, Object> cache);
}
