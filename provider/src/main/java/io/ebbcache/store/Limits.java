package io.ebbcache.store;

import io.ebbcache.MaxmemoryPolicy;

/** The limits of a cache or a manager, where 0 means none, and what happens at them. */
public record Limits(long maxmemory, long maxentries, MaxmemoryPolicy policy) {
  public Limits {
    if (maxmemory < 0 || maxentries < 0) {
      throw new IllegalArgumentException(
          "A limit must be positive, or 0 for none, not " + Math.min(maxmemory, maxentries));
    }
  }
}
