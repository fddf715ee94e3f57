package io.ebbcache.store.heap;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The logical time by which a manager's caches tell recent from idle. Insertions advance it, so it
 * is as fine as the busiest cache's turnover needs; the expiry cycle does too, for quiet spells.
 */
final class RecencyClock {
  private static final VarHandle TICKS = Handles.field(MethodHandles.lookup(), "ticks", long.class);

  /** A thirty-second of a turnover, which no sample can tell from none. */
  private static final int MOST_SLACK = Recency.TICKS_PER_TURNOVER / 32;

  private volatile long ticks;

  /** The last ticks that all came from insertions. Threads race on it, which only blurs it. */
  private int slack;

  long now() {
    return ticks;
  }

  /** Returns whether a use at that time is as good as one now. */
  boolean isFresh(int stamp) {
    return Integer.toUnsignedLong((int) ticks - stamp) <= slack;
  }

  /** Moves on, so that every later use ranks above every earlier one. */
  long advance() {
    slack = 0;
    return (long) TICKS.getAndAdd(this, 1L) + 1;
  }

  /** Moves on for an insertion. These come so fast that a hot key need not follow each. */
  long creep() {
    slack = Math.min(MOST_SLACK, slack + 1);
    return (long) TICKS.getAndAdd(this, 1L) + 1;
  }
}
