package io.ebbcache.jcache;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.store.Admission;
import io.ebbcache.store.Lifetime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What keeps Hibernate's second-level cache correct under a limit, matched by name.
 *
 * <p>Hibernate takes a missing timestamp for "never changed" and a missing lock for "free", so
 * losing either serves stale rows. And it writes to the cache after the database has committed,
 * where an exception fails a commit that succeeded and skips the remaining invalidations.
 */
final class HibernateRules {
  /** Hibernate's lock timeout. */
  static final long LOCK_MILLIS = 60_000;

  private static final String CACHE_PACKAGE = "org.hibernate.cache.";
  private static final String SOFT_LOCK =
      "org.hibernate.cache.spi.support.AbstractReadWriteAccess$SoftLockImpl";
  private static final List<String> TIMESTAMPS_REGIONS =
      List.of(
          "default-update-timestamps-region",
          "org.hibernate.cache.spi.TimestampsRegion",
          "org.hibernate.cache.spi.UpdateTimestampsCache");

  private HibernateRules() {}

  /** Matches the timestamps region, under any prefix. Its writes are never refused. */
  static boolean isTimestampsRegion(String cacheName) {
    for (String region : TIMESTAMPS_REGIONS) {
      if (cacheName.equals(region) || cacheName.endsWith("." + region)) {
        return true;
      }
    }
    return false;
  }

  /** Keeps the timestamps from expiry and eviction, whatever was configured. */
  static void protectTimestamps(EbbConfiguration<?, ?> configuration) {
    configuration
        .setTtl(EbbCache.FOREVER)
        .setTti(EbbCache.FOREVER)
        .setMaxmemoryPolicy(MaxmemoryPolicy.NOEVICTION);
  }

  /** Matches a soft lock, which is never refused and is shielded for {@link #LOCK_MILLIS}. */
  static boolean isSoftLock(Object value) {
    return SOFT_LOCK.equals(value.getClass().getName());
  }

  /**
   * Returns a life for a soft lock that outlasts the lock timeout. Hibernate never removes a lock,
   * so one that is over the limit must expire then.
   */
  static Lifetime lockLifetime(@Nullable Lifetime configured, long left, Admission admission) {
    long millis = configured == null ? left : configured.millis();
    return Lifetime.exactly(
        admission == Admission.OVER_LIMIT ? LOCK_MILLIS : Math.max(LOCK_MILLIS, millis));
  }

  /** Matches Hibernate's other writes, which are skipped where they do not fit. */
  static boolean isHibernateWrite(Object key, Object value) {
    return key.getClass().getName().startsWith(CACHE_PACKAGE)
        || value.getClass().getName().startsWith(CACHE_PACKAGE);
  }
}
