package io.ebbcache.store.heap;

import java.util.concurrent.TimeUnit;

/**
 * Active expiry: Redis's cycle, with aimed samples after the blind ones.
 *
 * <p>In each cache where anything may be due, a cycle samples keys with a deadline at random, and
 * repeats while the expired share is above the threshold. Redis stops there and leaves the rest to
 * rot; this one goes on with samples aimed by the deadline index, until nothing is due. A slow
 * cycle runs on each tick for at most a quarter of it. If it runs out of time, fast cycles follow
 * until the backlog is gone, each starting with the cache after the one that used up the last.
 */
final class ExpiryCycle {
  static final long FAST_LIMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  static final long FAST_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  private final Heap heap;
  private final Environment environment;
  private final long tickNanos;
  private long nextTick;
  private int nextStore;

  ExpiryCycle(Heap heap, long tickNanos) {
    this.heap = heap;
    this.environment = heap.environment;
    this.tickNanos = tickNanos;
    this.nextTick = environment.nanoTime();
  }

  /** Runs one cycle, and returns the nanoseconds until the next. */
  long run() {
    long start = environment.nanoTime();
    boolean slow = start - nextTick >= 0;
    if (slow) {
      nextTick = start + tickNanos;
      heap.clock.tick();
      heap.recency.advance();
    }
    boolean done = sweepAll(start + (slow ? tickNanos / 4 : FAST_LIMIT_NANOS));
    long end = environment.nanoTime();
    long untilTick = nextTick - end;
    // Even after a slow cycle the pause is the one between fast cycles, to leave the core free.
    long untilFast =
        Math.max(start + FAST_PERIOD_NANOS - end, FAST_PERIOD_NANOS - FAST_LIMIT_NANOS);
    return Math.max(0, done ? untilTick : Math.min(untilTick, untilFast));
  }

  /** Returns false if time ran out. */
  private boolean sweepAll(long stopAt) {
    long now = heap.clock.now();
    if (heap.floor.get() > now) {
      return true;
    }
    HeapStore<?, ?>[] stores = heap.stores();
    for (int i = 0; i < stores.length; i++) {
      nextStore %= stores.length;
      HeapStore<?, ?> store = stores[nextStore++];
      if (store.sweeper.isDue(now) && !sweepTimed(store, now, stopAt)) {
        return false;
      }
    }
    heap.raiseFloor();
    return true;
  }

  private boolean sweepTimed(HeapStore<?, ?> store, long now, long stopAt) {
    long start = environment.nanoTime();
    try {
      return sweep(store, now, stopAt);
    } finally {
      store.sweeper.spent(environment.nanoTime() - start);
    }
  }

  private boolean sweep(HeapStore<?, ?> store, long now, long stopAt) {
    Sweeper<?, ?> sweeper = store.sweeper;
    int keys = heap.settings.activeExpireKeys();
    boolean blind = true;
    while (sweeper.isDue(now) && !store.owner.isBacklogged()) {
      if (blind) {
        blind = sweeper.expireSample(now, keys) > heap.settings.activeExpireThreshold();
      } else {
        sweeper.expireDue(now, keys);
      }
      if (environment.nanoTime() - stopAt >= 0) {
        return false;
      }
    }
    return true;
  }
}
