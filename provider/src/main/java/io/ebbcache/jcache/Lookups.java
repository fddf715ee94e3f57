package io.ebbcache.jcache;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Exact counts of hits and misses, cheap enough to keep on every read.
 *
 * <p>An atomic increment would cost as much as the rest of a hit. So a thread takes a stripe for
 * itself, for life, and counts there with plain stores. Threads whose stripe is taken count
 * atomically, and now and then check whether its owner has died.
 */
final class Lookups {
  private static final int STRIPES = 16;

  /** Longs from one stripe to the next: far enough that two never share a cache line. */
  private static final int STRIDE = 16;

  private static final int OWNER = 8;
  private static final int HITS = 9;
  private static final int MISSES = 10;
  private static final int TAKEOVER_ODDS = 256;
  private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

  private final long[] cells = new long[STRIPES * STRIDE];
  private final AtomicReferenceArray<@Nullable WeakReference<Thread>> owners =
      new AtomicReferenceArray<>(STRIPES);
  private final LongAdder sharedHits = new LongAdder();
  private final LongAdder sharedMisses = new LongAdder();

  @SuppressWarnings("deprecation") // Thread.threadId() came with Java 19.
  void count(boolean hit) {
    long thread = Thread.currentThread().getId();
    int stripe = (int) thread & (STRIPES - 1);
    long[] counts = cells;
    if (counts[stripe * STRIDE + OWNER] == thread) {
      int cell = stripe * STRIDE + (hit ? HITS : MISSES);
      CELL.setOpaque(counts, cell, counts[cell] + 1);
    } else {
      (hit ? sharedHits : sharedMisses).increment();
      tryToOwn(stripe, thread);
    }
  }

  private void tryToOwn(int stripe, long thread) {
    WeakReference<Thread> owner = owners.get(stripe);
    if ((owner == null || (ThreadLocalRandom.current().nextInt(TAKEOVER_ODDS) == 0 && died(owner)))
        && owners.compareAndSet(stripe, owner, new WeakReference<>(Thread.currentThread()))) {
      CELL.setVolatile(cells, stripe * STRIDE + OWNER, thread);
    }
  }

  private static boolean died(WeakReference<Thread> owner) {
    Thread thread = owner.get();
    return thread == null || !thread.isAlive();
  }

  long hits() {
    return sum(HITS) + sharedHits.sum();
  }

  long misses() {
    return sum(MISSES) + sharedMisses.sum();
  }

  private long sum(int offset) {
    long sum = 0;
    for (int stripe = 0; stripe < STRIPES; stripe++) {
      sum += (long) CELL.getVolatile(cells, stripe * STRIDE + offset);
    }
    return sum;
  }
}
