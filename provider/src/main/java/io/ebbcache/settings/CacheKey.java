package io.ebbcache.settings;

import io.ebbcache.OnOom;

/** The keys that apply to a cache, each written as {@code cache.<name or glob>.<key>}. */
public enum CacheKey {
  TTL,
  TTI,
  TTL_JITTER,
  MAXMEMORY,
  MAXENTRIES,
  MAXMEMORY_POLICY,
  ON_OOM,
  STORE_BY_VALUE,
  STATISTICS,
  MANAGEMENT,
  KEY_CODEC,
  VALUE_CODEC,
  NEAR_CACHE,
  NEAR_CACHE_MAXMEMORY,
  NEAR_CACHE_TTL;

  Object parse(String text) {
    return switch (this) {
      case TTL, TTI, NEAR_CACHE_TTL -> Values.duration(text);
      case TTL_JITTER -> Values.jitter(text);
      case MAXMEMORY, NEAR_CACHE_MAXMEMORY -> Values.size(text);
      case MAXENTRIES -> Values.count(text);
      case MAXMEMORY_POLICY -> Values.policy(text);
      case ON_OOM -> Values.choice(text, OnOom.values());
      case STORE_BY_VALUE, STATISTICS, MANAGEMENT, NEAR_CACHE -> Values.flag(text);
      case KEY_CODEC, VALUE_CODEC -> Values.name(text);
    };
  }

  boolean isForHeap() {
    return this == MAXMEMORY || this == MAXENTRIES || this == MAXMEMORY_POLICY;
  }

  boolean isForRedis() {
    return compareTo(KEY_CODEC) >= 0;
  }

  /** Returns the name used in settings, such as {@code ttl-jitter}. */
  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
