package io.ebbcache.benchmarks.contestant;

import io.ebbcache.MaxmemoryPolicy;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import javax.cache.configuration.MutableConfiguration;

/**
 * What a cache must do, in no provider's terms.
 *
 * @param limit the most entries, or bytes with {@link Feature#WEIGHED}
 * @param life how long an entry lives, unless it is eternal
 * @param policy Ebb's policy; each peer has only its own
 */
public record CacheSpec(
    long limit, Expiry expiry, Duration life, MaxmemoryPolicy policy, Set<Feature> features) {
  /** The name of every contestant's one cache. */
  public static final String NAME = "bench";

  /** What an entry's life is counted from. */
  public enum Expiry {
    ETERNAL,
    AFTER_WRITE,
    AFTER_ACCESS
  }

  /** What a cache does beyond holding references. */
  public enum Feature {
    /** The limit is in bytes. */
    WEIGHED,
    BY_VALUE,
    /** A miss loads the key itself as its value. */
    READ_THROUGH,
    /** A synchronous listener hears of each creation and update. */
    LISTENER,
    STATISTICS,
    /** Eviction is finished when a write returns, so that a replay is repeatable. */
    EVICT_IN_CALLER
  }

  /** Returns a by-reference cache of so many entries, with a TTL that outlasts any run. */
  public static CacheSpec entries(long limit) {
    return new CacheSpec(
        limit, Expiry.AFTER_WRITE, Duration.ofHours(1), MaxmemoryPolicy.ALLKEYS_LRU, Set.of());
  }

  /** Returns the same as {@link #entries}, with the limit in bytes. */
  public static CacheSpec bytes(long limit) {
    return entries(limit).with(Feature.WEIGHED);
  }

  /** Returns a copy with another kind of expiry. */
  public CacheSpec with(Expiry other) {
    return new CacheSpec(limit, other, life, policy, features);
  }

  /** Returns a copy with another policy. */
  public CacheSpec with(MaxmemoryPolicy other) {
    return new CacheSpec(limit, expiry, life, other, features);
  }

  /** Returns a copy with one more feature. */
  public CacheSpec with(Feature feature) {
    var more = EnumSet.of(feature);
    more.addAll(features);
    return new CacheSpec(limit, expiry, life, policy, more);
  }

  /** Returns whether the cache has this feature. */
  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** Returns the part that standard JCache can express, apart from expiry. */
  MutableConfiguration<Object, Object> standardConfiguration() {
    var configuration = new MutableConfiguration<Object, Object>();
    configuration.setStoreByValue(has(Feature.BY_VALUE));
    configuration.setStatisticsEnabled(has(Feature.STATISTICS));
    if (has(Feature.READ_THROUGH)) {
      configuration.setReadThrough(true).setCacheLoaderFactory(EchoLoader::new);
    }
    if (has(Feature.LISTENER)) {
      configuration.addCacheEntryListenerConfiguration(WriteListener.configuration());
    }
    return configuration;
  }
}
