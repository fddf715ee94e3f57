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
  REDIS_URI;

  private static final String HEAP = "heap";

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
      case STORE -> store(text);
      case REDIS_URI -> throw onlyHeapStore("remove this key");
    };
  }

  private static String store(String text) {
    if (!Text.bare(text).equals(HEAP)) {
      throw onlyHeapStore("write heap, or remove this key");
    }
    return HEAP;
  }

  private static IllegalArgumentException onlyHeapStore(String remedy) {
    return new IllegalArgumentException("this release has only the heap store; " + remedy);
  }

  /** Returns the name used in settings, such as {@code maxmemory-policy}. */
  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
