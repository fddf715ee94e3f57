package io.ebbcache.benchmarks.contestant;

import java.util.Locale;
import javax.cache.Cache;

/** A provider under test. Each is set up in a class of its own, so a fork loads only one. */
public enum Contestant {
  EBB("Ebb"),
  EBB_CACHED("Ebb, cached clock"),
  CAFFEINE("Caffeine"),
  EHCACHE("Ehcache"),
  CACHE2K("cache2k");

  private final String label;

  Contestant(String label) {
    this.label = label;
  }

  /** Returns the name used in reports. */
  public String label() {
    return label;
  }

  /** Returns a new cache in a manager of its own, which the caller closes before the next. */
  public Cache<Object, Object> create(CacheSpec spec) {
    return switch (this) {
      case EBB -> EbbSetup.create(spec, "exact");
      case EBB_CACHED -> EbbSetup.create(spec, "cached");
      case CAFFEINE -> CaffeineSetup.create(spec);
      case EHCACHE -> EhcacheSetup.create(spec);
      case CACHE2K -> Cache2kSetup.create(spec);
    };
  }

  /** Returns the name used on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
