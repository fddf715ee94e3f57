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
  MANAGEMENT;

  Object parse(String text) {
    return switch (this) {
      case TTL, TTI -> Values.duration(text);
      case TTL_JITTER -> Values.jitter(text);
      case MAXMEMORY -> Values.size(text);
      case MAXENTRIES -> Values.count(text);
      case MAXMEMORY_POLICY -> Values.policy(text);
      case ON_OOM -> Values.choice(text, OnOom.values());
      case STORE_BY_VALUE, STATISTICS, MANAGEMENT -> Values.flag(text);
    };
  }

  /** Returns the name used in settings, such as {@code ttl-jitter}. */
  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
