package io.ebbcache.settings;

import io.ebbcache.MaxmemoryPolicy;

/**
 * The settings of a manager, with defaults filled in.
 *
 * @param maxmemory bytes for all caches together, or 0 for no limit
 * @param maxentries entries in all caches together, or 0 for no limit
 * @param maxmemoryPolicy the policy of each cache that has none of its own
 * @param maxmemorySamples keys sampled per eviction
 * @param hz expiry cycles per second
 * @param activeExpireKeys keys in one sample of the expiry cycle
 * @param activeExpireThreshold the expired share, from 0 to 1, above which a cycle repeats
 * @param expiryClock how operations learn the time
 * @param autoCreate whether {@code getCache} creates a cache that does not exist
 */
public record ManagerSettings(
    long maxmemory,
    long maxentries,
    MaxmemoryPolicy maxmemoryPolicy,
    int maxmemorySamples,
    int hz,
    int activeExpireKeys,
    double activeExpireThreshold,
    ExpiryClock expiryClock,
    boolean autoCreate) {

  /** The values of {@code expiry-clock}. */
  public enum ExpiryClock {
    EXACT,
    CACHED
  }
}
