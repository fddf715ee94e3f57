package io.ebbcache.store.heap;

import io.ebbcache.Weigher;
import io.ebbcache.value.Sizer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Weighs a cache's entries. Until a byte limit first applies, everything weighs nothing. */
final class Scale<K, V> {
  private final @Nullable Weigher<? super K, ? super V> weigher;
  private final boolean sliding;
  private final boolean copies;
  private final AtomicBoolean on = new AtomicBoolean();
  private volatile int policyOverhead;

  /** Loaded with the first weighing, which most caches never do. */
  private static final class Overhead {
    /** An entry's share of the buckets and the deadline index: two buckets, on average. */
    static final long TABLE = 2L * (Sizer.referenceSize() + 1);

    static final long PLAIN = TABLE + Sizer.shallowSizeOf(Node.class);
    static final long SLIDING = TABLE + Sizer.shallowSizeOf(Node.Sliding.class);
  }

  Scale(@Nullable Weigher<? super K, ? super V> weigher, boolean sliding, boolean copies) {
    this.weigher = weigher;
    this.sliding = sliding;
    this.copies = copies;
  }

  /** Starts weighing, and returns false if it had started before. */
  boolean switchOn() {
    return on.compareAndSet(false, true);
  }

  /** Sets the bytes that the policy keeps for each entry, to be charged from now on. */
  void setPolicyOverhead(int bytes) {
    policyOverhead = bytes;
  }

  long weigh(K key, V value) {
    return on.get() ? Node.roundWeight(measure(key, value)) : 0;
  }

  private long sizeOf(Object object) {
    return copies ? Sizer.sizeOfCopy(object) : Sizer.sizeOf(object);
  }

  private long measure(K key, V value) {
    if (weigher == null) {
      return (sliding ? Overhead.SLIDING : Overhead.PLAIN)
          + policyOverhead
          + sizeOf(key)
          + sizeOf(value);
    }
    long weight = weigher.weigh(key, value);
    if (weight < 0) {
      throw new IllegalArgumentException(
          weigher.getClass().getName() + " returned the negative weight " + weight);
    }
    return weight;
  }
}
