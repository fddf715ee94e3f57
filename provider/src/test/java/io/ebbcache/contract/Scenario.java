package io.ebbcache.contract;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.ebbcache.EbbConfiguration;
import io.ebbcache.OnOom;
import java.time.Duration;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;

/** One configuration of a cache, which the model and the real cache are both given. */
record Scenario(
    Lives lives,
    boolean readThrough,
    boolean writeThrough,
    Listening listening,
    Limit limit,
    boolean statistics) {
  static final long TTL_MILLIS = 100;
  static final long TTI_MILLIS = 60;

  /** Where lifetimes come from. */
  enum Lives {
    ETERNAL,
    CREATED,
    MODIFIED,
    ACCESSED,
    TOUCHED,
    CUSTOM,
    TTL,
    TTI,
    TTL_AND_TTI;

    boolean hasTtl() {
      return this == TTL || this == TTL_AND_TTI;
    }

    boolean hasTti() {
      return this == TTI || this == TTL_AND_TTI;
    }

    ExpiryPolicy policy(Application application) {
      var life = new javax.cache.expiry.Duration(MILLISECONDS, TTL_MILLIS);
      return switch (this) {
        case CREATED -> new CreatedExpiryPolicy(life);
        case MODIFIED -> new ModifiedExpiryPolicy(life);
        case ACCESSED -> new AccessedExpiryPolicy(life);
        case TOUCHED -> new TouchedExpiryPolicy(life);
        case CUSTOM -> application;
        case ETERNAL, TTL, TTI, TTL_AND_TTI -> new EternalExpiryPolicy();
      };
    }
  }

  enum Listening {
    NONE,
    SYNCHRONOUS,
    ASYNCHRONOUS
  }

  /** A limit under {@code noeviction}, where a value weighs a byte for each character. */
  enum Limit {
    NONE(0, 0, OnOom.THROW),
    ENTRIES_THROW(2, 0, OnOom.THROW),
    ENTRIES_SKIP(2, 0, OnOom.SKIP),
    BYTES_THROW(0, 10, OnOom.THROW),
    BYTES_SKIP(0, 10, OnOom.SKIP);

    final long entries;
    final long bytes;
    final OnOom onOom;

    Limit(long entries, long bytes, OnOom onOom) {
      this.entries = entries;
      this.bytes = bytes;
      this.onOom = onOom;
    }

    long weigh(Object value) {
      return bytes == 0 ? 0 : value.toString().length();
    }
  }

  EbbConfiguration<Object, Object> configuration(Application application) {
    var configuration = new EbbConfiguration<>();
    configuration
        .setMaxentries(limit.entries)
        .setMaxmemory(limit.bytes)
        .setOnOom(limit.onOom)
        .setStatisticsEnabled(statistics)
        .setExpiryPolicyFactory(() -> lives.policy(application))
        .setCacheLoaderFactory(() -> application)
        .setCacheWriterFactory(() -> application)
        .setReadThrough(readThrough)
        .setWriteThrough(writeThrough);
    if (limit.bytes != 0) {
      configuration.setWeigher((key, value) -> limit.weigh(value));
    }
    if (lives.hasTtl()) {
      configuration.setTtl(Duration.ofMillis(TTL_MILLIS));
    }
    if (lives.hasTti()) {
      configuration.setTti(Duration.ofMillis(TTI_MILLIS));
    }
    if (listening != Listening.NONE) {
      configuration.addCacheEntryListenerConfiguration(
          new MutableCacheEntryListenerConfiguration<>(
              application::listener, null, true, listening == Listening.SYNCHRONOUS));
    }
    return configuration;
  }
}
