package io.ebbcache.store.heap;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The logical time by which a manager's caches tell recent from idle. Insertions advance it, so it
 * is as fine as the busiest cache's turnover needs; the expiry cycle does too, for quiet spells.
 */
final class RecencyClock {
  private final AtomicLong ticks = new AtomicLong();

  long now() {
    return ticks.get();
  }

  long advance() {
    return ticks.incrementAndGet();
  }
}
