package io.ebbcache.jcache;

import io.ebbcache.store.ChangeLog;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a slow Hibernate reader from caching a row that has changed since it began.
 *
 * <p>Hibernate turns such a reader away by the lock or the newer item that it finds under the key,
 * and lets anything into a key that is absent. So an item that is evicted or expires just after its
 * commit would open the way for the old row, to stay until the next write. Pinning each fresh item
 * would give the whole budget to whatever was written last, and would outlive a short TTL.
 *
 * <p>The fence instead remembers when a lock last came or went or the region was cleared. An item
 * carries the time at which its reader began, and stays out if that is earlier. Keys share a fixed
 * number of slots, which can cost a reader its put but never lets a stale one through.
 *
 * <p>The fence is raised before the write that it stands for, and looked at under the key's claim.
 * So an item that passes just too early is still replaced by that write.
 */
final class ReaderFence<K> {
  private final Memory<K> memory;
  private final Method isOlderThan;

  /** Creates a fence that all nodes share through the log, or without one, this JVM's own. */
  ReaderFence(
      @Nullable ChangeLog<K> log, ClassLoader hibernate, String timestamper, String itemClass) {
    try {
      memory =
          log != null
              ? new OnServer<>(log)
              : new OnHeap<>(hibernate.loadClass(timestamper).getMethod("next"));
      isOlderThan = hibernate.loadClass(itemClass).getMethod("isReadable", long.class);
    } catch (ReflectiveOperationException failure) {
      throw unsupported(failure);
    }
  }

  /** Records that the key's row may have changed until now. */
  void raise(K key) {
    memory.raise(key);
  }

  /** Records that any row may have changed until now. */
  void raiseAll() {
    memory.raiseAll();
  }

  /** Returns whether the item may have been read before the key's last change. */
  boolean stops(K key, Object item) {
    try {
      return (Boolean) isOlderThan.invoke(item, memory.lastChange(key));
    } catch (ReflectiveOperationException failure) {
      throw unsupported(failure);
    }
  }

  private static CacheException unsupported(ReflectiveOperationException cause) {
    return new CacheException(
        "Ebb cannot keep the read-write regions of this version of Hibernate correct", cause);
  }

  private interface Memory<K> {
    void raise(K key);

    void raiseAll();

    /**
     * Returns a timestamp of this JVM's Hibernate that is no earlier than the key's last change.
     */
    long lastChange(K key);
  }

  private static final class OnHeap<K> implements Memory<K> {
    private static final int SLOT_BITS = 10;

    private final AtomicLongArray changed = new AtomicLongArray(1 << SLOT_BITS);
    private final AtomicLong allChanged = new AtomicLong();
    private final Method nextTimestamp;

    OnHeap(Method nextTimestamp) {
      this.nextTimestamp = nextTimestamp;
    }

    @Override
    public void raise(K key) {
      changed.accumulateAndGet(slotOf(key), now(), Math::max);
    }

    @Override
    public void raiseAll() {
      allChanged.accumulateAndGet(now(), Math::max);
    }

    @Override
    public long lastChange(K key) {
      return Math.max(changed.get(slotOf(key)), allChanged.get());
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
  }

  /** Only ages cross the network, so the clocks of the nodes need not agree. */
  private record OnServer<K>(ChangeLog<K> log) implements Memory<K> {
    @Override
    public void raise(K key) {
      log.record(key);
    }

    @Override
    public void raiseAll() {
      log.recordAll();
    }

    @Override
    public long lastChange(K key) {
      Duration age = log.age(key); // First, so that the reply's delay makes the change look later.
      return HibernateClock.at(Instant.now().minus(age));
    }
  }
}
