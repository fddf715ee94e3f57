package io.ebbcache.jcache;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.store.Lifetime;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What keeps Hibernate's second-level cache as correct under a limit as it is in a cache that never
 * loses an entry. Everything is matched by name. The one rule that is not here, on what is neither
 * copied nor weighed, is in {@code value.HibernateMetadata}, a package that cannot see this one.
 *
 * <p>Hibernate takes a missing timestamp for "never changed" and a missing lock for "free", so
 * losing either serves stale rows. And it writes to the cache after the database has committed,
 * where an exception fails a commit that succeeded and skips the remaining invalidations.
 *
 * <p>A read-write region holds a <i>soft lock</i> while a row is being changed and an <i>item</i>
 * otherwise. A lock lives for the lock timeout, whatever the limits and the expiry settings: no
 * less, or readers would cache what is about to change, and no more, because Hibernate never
 * removes the lock of a deleted row. An item may leave at any time, since the {@link ReaderFence}
 * remembers the lock that came before it.
 */
final class HibernateRules {
  /** Hibernate's lock timeout. */
  private static final long LOCK_MILLIS = 60_000;

  private static final Lifetime LOCK_LIFETIME = Lifetime.exactly(LOCK_MILLIS);
  private static final String CACHE_PACKAGE = "org.hibernate.cache.";
  private static final String LOCKABLE = CACHE_PACKAGE + "spi.support.AbstractReadWriteAccess$";
  private static final String SOFT_LOCK = LOCKABLE + "SoftLockImpl";
  private static final String ITEM = LOCKABLE + "Item";
  private static final String TIMESTAMPER = CACHE_PACKAGE + "spi.support.SimpleTimestamper";
  private static final List<String> TIMESTAMPS_REGIONS =
      List.of(
          "default-update-timestamps-region",
          CACHE_PACKAGE + "spi.TimestampsRegion",
          CACHE_PACKAGE + "spi.UpdateTimestampsCache");

  /** Absent until the cache sees its first lock. */
  private volatile @Nullable ReaderFence fence;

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

  /** Matches the values of a read-write region, whose room is made by {@link #makeRoom}. */
  static boolean isLockOrItem(Object value) {
    return isSoftLock(value) || ITEM.equals(value.getClass().getName());
  }

  /** Matches a soft lock, which stays where a write over it is skipped. */
  static boolean isSoftLock(Object value) {
    return SOFT_LOCK.equals(value.getClass().getName());
  }

  /** Matches Hibernate's writes, which are skipped where they do not fit. */
  static boolean isHibernateWrite(Object key, Object value) {
    return key.getClass().getName().startsWith(CACHE_PACKAGE)
        || value.getClass().getName().startsWith(CACHE_PACKAGE)
        || isCalledByHibernate();
  }

  /** Simple keys with structured entries are a bare id and a JDK collection: no name to match. */
  private static boolean isCalledByHibernate() {
    String here = HibernateRules.class.getPackageName();
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.map(StackFrame::getClassName).filter(c -> !c.startsWith(here)).findFirst())
        .filter(caller -> caller.startsWith(CACHE_PACKAGE))
        .isPresent();
  }

  /** Does for a lock or an item what {@link Pipeline#makeRoom} does for other values. */
  <V> boolean makeRoom(PendingEntry<?, V> entry, Expiry expiry) {
    V value = entry.newValue();
    if (isSoftLock(value)) {
      fenceFor(value).raise(entry.key);
      entry.lifetime = LOCK_LIFETIME;
      entry.reserve(expiry, true);
      entry.claim.shield(LOCK_MILLIS);
      return true;
    }
    V old = entry.claim.value();
    ReaderFence raised = fence;
    if (raised == null || (old != null && !isSoftLock(old))) {
      return entry.reserve(expiry, false);
    }
    if (raised.stops(entry.key, value)) {
      entry.cancel();
      return true;
    }
    if (old == null) {
      return entry.reserve(expiry, false);
    }
    raised.raise(entry.key);
    return makeRoomOverLock(entry, expiry);
  }

  /** The item starts a life of its own, but cannot keep for good the room that a lock forced. */
  private static <V> boolean makeRoomOverLock(PendingEntry<?, V> entry, Expiry expiry) {
    Lifetime lifetime = entry.lifetime == null ? expiry.onCreation() : entry.lifetime;
    entry.lifetime = lifetime;
    boolean hasRoom = entry.reserve(expiry, false);
    if (entry.claim.isOverLimit()) {
      entry.lifetime = Lifetime.exactly(Math.min(lifetime.millis(), LOCK_MILLIS));
    }
    return hasRoom;
  }

  private ReaderFence fenceFor(Object lock) {
    ReaderFence known = fence;
    return known != null ? known : createFence(lock.getClass().getClassLoader());
  }

  private synchronized ReaderFence createFence(ClassLoader hibernate) {
    ReaderFence known = fence;
    if (known == null) {
      known = new ReaderFence(hibernate, TIMESTAMPER, ITEM);
      fence = known;
    }
    return known;
  }
}
