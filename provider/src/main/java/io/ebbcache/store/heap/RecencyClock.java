package io.ebbcache.store.heap;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The logical time by which a manager's caches tell recent from idle. Insertions advance it, so it
 * is as fine as the busiest cache's turnover needs; the expiry cycle does too, for quiet spells.
 */
final class RecencyClock {
  private static final VarHandle TICKS = Handles.field(MethodHandles.lookup(), "ticks", long.class);

  private volatile long ticks;

  long now() {
    return ticks;
  }

  long advance() {
    return (long) TICKS.getAndAdd(this, 1L) + 1;
  }
}
