package io.ebbcache;

import java.time.Duration;

/** What a cache and a manager have in common: figures to read, and settings to change live. */
public interface Tunable {
  /** Returns the current figures. */
  Info info();

  /**
   * Sets the limit in bytes, or lifts it with 0. Under a lower limit this call evicts the excess,
   * one entry at a time, while other threads keep reading and writing.
   */
  void setMaxmemory(long bytes);

  /** Sets the limit in entries, as {@link #setMaxmemory} does for bytes. */
  void setMaxentries(long entries);

  /** Sets the policy. A manager's applies to the caches that have none of their own. */
  void setMaxmemoryPolicy(MaxmemoryPolicy policy);

  /**
   * Sets the {@code ttl} of later writes, or lifts it with {@link EbbCache#FOREVER}. A manager's
   * takes the place of {@code cache.*.ttl}; a cache's also takes the place of its expiry policy.
   */
  void setDefaultTtl(Duration ttl);

  /** Returns the {@code ttl} in effect, or {@link EbbCache#FOREVER} if there is none. */
  Duration getDefaultTtl();
}
