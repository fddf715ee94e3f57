package io.ebbcache.settings;

import io.ebbcache.settings.ManagerSettings.ExpiryClock;

/** The keys that apply to a manager as a whole. */
public enum ManagerKey {
  MAXMEMORY,
  MAXENTRIES,
  MAXMEMORY_POLICY,
  MAXMEMORY_SAMPLES,
  HZ,
  ACTIVE_EXPIRE_KEYS,
  ACTIVE_EXPIRE_THRESHOLD,
  EXPIRY_CLOCK,
  AUTO_CREATE,
  STORE,
  REDIS_URI,
  REDIS_PASSWORD,
  REDIS_SENTINEL_USER,
  REDIS_SENTINEL_PASSWORD,
  REDIS_NAMESPACE,
  REDIS_TIMEOUT,
  REDIS_LEASE,
  REDIS_CONNECTIONS,
  REDIS_ALLOWED_PACKAGES,
  REDIS_TLS_CA,
  REDIS_TLS_KEYSTORE,
  REDIS_TLS_KEYSTORE_PASSWORD;

  Object parse(String text) {
    return switch (this) {
      case MAXMEMORY -> Values.size(text);
      case MAXENTRIES -> Values.count(text);
      case MAXMEMORY_POLICY -> Values.policy(text);
      case MAXMEMORY_SAMPLES -> Values.wholeNumber(text, 1, 64);
      case HZ -> Values.wholeNumber(text, 1, 500);
      case ACTIVE_EXPIRE_KEYS -> Values.wholeNumber(text, 1, 10_000);
      case ACTIVE_EXPIRE_THRESHOLD -> Values.share(text);
      case EXPIRY_CLOCK -> Values.choice(text, ExpiryClock.values());
      case AUTO_CREATE -> Values.flag(text);
      case STORE -> Values.choice(text, StoreChoice.values());
      case REDIS_URI -> RedisUri.parse(text);
      case REDIS_PASSWORD, REDIS_SENTINEL_PASSWORD, REDIS_TLS_KEYSTORE_PASSWORD ->
          new Secret(Text.unquoted(text));
      case REDIS_SENTINEL_USER, REDIS_NAMESPACE, REDIS_TLS_CA, REDIS_TLS_KEYSTORE ->
          Values.name(text);
      case REDIS_TIMEOUT -> Values.duration(text, 10);
      case REDIS_LEASE -> Values.duration(text, 500);
      case REDIS_CONNECTIONS -> Values.wholeNumber(text, 1, 256);
      case REDIS_ALLOWED_PACKAGES -> Values.packages(text);
    };
  }

  boolean isForHeap() {
    return !isForRedis() && this != AUTO_CREATE && this != STORE;
  }

  boolean isForRedis() {
    return name().startsWith("REDIS_");
  }

  /** Returns the name used in settings, such as {@code maxmemory-policy}. */
  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
