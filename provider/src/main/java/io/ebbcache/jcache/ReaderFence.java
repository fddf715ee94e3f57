package io.ebbcache.jcache;

import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import javax.cache.CacheException;

/**
 * Keeps a slow Hibernate reader from caching a row that has changed since it began.
 *
 * <p>Hibernate turns such a reader away by the lock or the newer item that it finds under the key,
 * and lets anything into a key that is absent. So an item that is evicted or expires just after its
 * commit would open the way for the old row, to stay until the next write. Pinning each fresh item
 * would give the whole budget to whatever was written last, and would outlive a short TTL.
 *
 * <p>The fence instead remembers, on Hibernate's own clock, when a lock last came or went or the
 * region was cleared. An item carries the time at which its reader began, and stays out if that is
 * earlier. Keys share a fixed number of slots, which can cost a reader its put but never lets a
 * stale one through.
 */
final class ReaderFence {
  private static final int SLOT_BITS = 10;

  private final AtomicLongArray changed = new AtomicLongArray(1 << SLOT_BITS);
  private final AtomicLong allChanged = new AtomicLong();
  private final Method nextTimestamp;
  private final Method isOlderThan;

  ReaderFence(ClassLoader hibernate, String timestamperClass, String itemClass) {
    try {
      nextTimestamp = hibernate.loadClass(timestamperClass).getMethod("next");
      isOlderThan = hibernate.loadClass(itemClass).getMethod("isReadable", long.class);
    } catch (ReflectiveOperationException failure) {
      throw unsupported(failure);
    }
  }

  /** Records that the key's row may have changed until now. */
  void raise(Object key) {
    changed.accumulateAndGet(slotOf(key), now(), Math::max);
  }

  /** Records that any row may have changed until now. */
  void raiseAll() {
    allChanged.accumulateAndGet(now(), Math::max);
  }

  /** Returns whether the item may have been read before the key's last change. */
  boolean stops(Object key, Object item) {
    long lastChange = Math.max(changed.get(slotOf(key)), allChanged.get());
    try {
      return (Boolean) isOlderThan.invoke(item, lastChange);
    } catch (ReflectiveOperationException failure) {
      throw unsupported(failure);
    }
  }

  private long now() {
    try {
      return (Long) nextTimestamp.invoke(null);
    } catch (ReflectiveOperationException failure) {
      throw unsupported(failure);
    }
  }

  private static int slotOf(Object key) {
    return (key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
  }

  private static CacheException unsupported(ReflectiveOperationException cause) {
    return new CacheException(
        "Ebb cannot keep the read-write regions of this version of Hibernate correct", cause);
  }
}
