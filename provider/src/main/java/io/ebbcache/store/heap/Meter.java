package io.ebbcache.store.heap;

import java.util.concurrent.atomic.AtomicLong;

/** An amount in use, of bytes or of entries, under a limit. */
final class Meter {
  static final long UNLIMITED = Long.MAX_VALUE;

  private final AtomicLong used = new AtomicLong();

  /** The limit in force. On the way down to a lower setting it follows the amount in use. */
  private volatile long limit = UNLIMITED;

  private volatile long setting = UNLIMITED;

  long used() {
    return used.get();
  }

  long limit() {
    return limit;
  }

  boolean isLimited() {
    return setting != UNLIMITED;
  }

  /** Returns whether the amount would not fit even with nothing else in use. */
  boolean dwarfedBy(long amount) {
    return amount > setting;
  }

  boolean isOver() {
    return used.get() > limit;
  }

  boolean isHalfFull() {
    return used.get() > setting / 2;
  }

  boolean hasRoomFor(long amount) {
    return amount == 0 || amount <= limit - used.get();
  }

  /** Adds the amount unless that would pass the limit. */
  boolean tryAdd(long amount) {
    if (amount == 0) {
      return true;
    }
    while (true) {
      long seen = used.get();
      if (amount > limit - seen) {
        return false;
      }
      if (used.compareAndSet(seen, seen + amount)) {
        return true;
      }
    }
  }

  /** Adds the amount, which is negative for a refund, whatever the limit. */
  void add(long amount) {
    if (amount != 0) {
      used.getAndAdd(amount);
    }
  }

  /** Sets the limit to aim for, or none with 0. {@link #tighten} brings it into force. */
  synchronized void aimFor(long target) {
    setting = target == 0 ? UNLIMITED : target;
  }

  /** Raises the limit in force to what is in use, if an earlier trim could not get below it. */
  synchronized void loosen() {
    limit = Math.max(limit, used.get());
  }

  /**
   * Lowers the limit in force as far as what is in use, so that a writer makes room only for
   * itself, and returns whether the setting is still lower.
   */
  synchronized boolean tighten() {
    long seen = used.get();
    limit = Math.max(setting, Math.min(limit, seen));
    return seen > setting;
  }

  /** Brings the setting into force, however much is in use. */
  synchronized void enforce() {
    limit = setting;
  }
}
