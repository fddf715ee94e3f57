package io.ebbcache.jcache;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.store.ChangeLog;
import io.ebbcache.store.Lifetime;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * What keeps Hibernate's second-level cache as correct under a limit as it is in a cache that never
 * loses an entry. Everything is matched by name. The one rule that is not here, on what is neither
 * copied nor weighed, is in {@code value.HibernateMetadata}, whose package cannot see this one.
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
 *
 * <p>A server keeps nothing for certain. There the fence stands in for a lost lock too, and the
 * {@link SharedCacheFacade} adds what else it takes.
 */
final class HibernateRules<K> {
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

  /** How far up the stack Hibernate's own frames are, beyond Ebb's and those of a proxy. */
  private static final int NEAR_FRAMES = 24;

  private final @Nullable ChangeLog<K> serversLog;

  /** In the timestamps region on the heap, each table's latest commit. */
  private final Map<K, Long> commits = new ConcurrentHashMap<>();

  /** Absent until the cache gets its first lock, or Hibernate clears it, or a server its items. */
  private volatile @Nullable ReaderFence<K> fence;

  HibernateRules(@Nullable ChangeLog<K> serversLog) {
    this.serversLog = serversLog;
  }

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
    return isSoftLock(value) || isItem(value);
  }

  static boolean isItem(Object value) {
    return ITEM.equals(value.getClass().getName());
  }

  /** Matches what Hibernate must find changed as soon as another node's commit has returned. */
  static boolean mustBeCurrent(String cacheName, Object value) {
    return isLockOrItem(value) || (value instanceof Long && isTimestampsRegion(cacheName));
  }

  /** Matches a soft lock, which stays where a write over it is skipped. */
  static boolean isSoftLock(Object value) {
    return SOFT_LOCK.equals(value.getClass().getName());
  }

  /**
   * Matches Hibernate's writes, which are skipped where they do not fit. Simple keys with
   * structured entries are a bare id and a JDK collection, and only their caller gives them away.
   */
  static boolean isHibernateWrite(Object key, Object value) {
    return isHibernates(key.getClass()) || isHibernates(value.getClass()) || isCalledByHibernate();
  }

  static boolean isCalledByHibernate() {
    return isHibernates(caller());
  }

  /** Returns whether the cache is called on behalf of one of Hibernate's methods of this name. */
  static boolean isCalledFrom(String method) {
    return isNear(frame -> frame.getMethodName().equals(method));
  }

  private static boolean isNear(Predicate<StackFrame> wanted) {
    return StackWalker.getInstance().walk(frames -> frames.limit(NEAR_FRAMES).anyMatch(wanted));
  }

  private static boolean isHibernates(Class<?> type) {
    return type.getName().startsWith(CACHE_PACKAGE);
  }

  /** Returns the class that called the cache. */
  private static Class<?> caller() {
    String here = HibernateRules.class.getPackageName();
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .<Class<?>>map(StackFrame::getDeclaringClass)
                    .filter(type -> !type.getPackageName().equals(here))
                    .findFirst()
                    .orElse(HibernateRules.class));
  }

  /**
   * A new log stops every reader that is under way, so a region starts its own before the first.
   */
  void prepareFence() {
    if (serversLog != null && isNear(frame -> frame.getClassName().startsWith(CACHE_PACKAGE))) {
      try {
        serversLog.open();
      } catch (CacheException unreachable) {
        // The first item starts it instead, and an application may start before its server.
      }
    }
  }

  /** Records that the row of a lock or an item may have changed until now. */
  void raiseFence(K key, Object lockOrItem) {
    fenceFor(lockOrItem.getClass()).raise(key);
  }

  /** A bulk update takes no lock: clearing the region is all that says its rows have changed. */
  void beforeClear() {
    Class<?> caller = caller();
    ReaderFence<K> known = isHibernates(caller) ? fenceFor(caller) : fence;
    if (known != null) {
      known.raiseAll();
    }
  }

  /**
   * Forces room for a timestamp, and keeps a commit that was held up from dating its table before a
   * later one. A flush's mark lies in the future, and is meant to be replaced by an earlier time.
   */
  @SuppressWarnings("unchecked") // One Long takes the place of another.
  <V> boolean makeRoomForTimestamp(PendingEntry<K, V> entry, Expiry expiry) {
    if (serversLog == null
        && entry.newValue() instanceof Long time
        && time <= HibernateClock.now()) {
      entry.set((V) commits.merge(entry.key, time, Math::max));
    }
    return entry.reserve(expiry, true);
  }

  /** Does for a lock or an item what {@link Pipeline#makeRoom} does for other values. */
  <V> boolean makeRoom(PendingEntry<K, V> entry, Expiry expiry) {
    V value = entry.newValue();
    if (isSoftLock(value)) {
      raiseFence(entry.key, value);
      entry.lifetime = LOCK_LIFETIME;
      entry.reserve(expiry, true);
      entry.claim.shield(LOCK_MILLIS);
      return true;
    }
    V old = entry.claim.value();
    boolean overItem = old != null && !isSoftLock(old);
    // In one JVM, Hibernate has seen the item that it replaces, and a change has raised the fence.
    ReaderFence<K> raised =
        serversLog != null ? fenceFor(value.getClass()) : overItem ? null : fence;
    if (raised == null) {
      return entry.reserve(expiry, false);
    }
    if (raised.stops(entry.key, value)) {
      entry.cancel();
      return true;
    }
    if (old == null || overItem) {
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

  private ReaderFence<K> fenceFor(Class<?> hibernates) {
    ReaderFence<K> known = fence;
    return known != null ? known : createFence(hibernates.getClassLoader());
  }

  private synchronized ReaderFence<K> createFence(ClassLoader hibernate) {
    ReaderFence<K> known = fence;
    if (known == null) {
      known = new ReaderFence<>(serversLog, hibernate, TIMESTAMPER, ITEM);
      fence = known;
    }
    return known;
  }
}
