package io.ebbcache.store.heap;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The window through which new keys enter an {@link Adaptive} cache, and the choice of its size.
 *
 * <p>The window is a ring of hashes in the order of arrival. Its best size is where the last key
 * kept on probation is as likely to be used as the last resident. Both chances show in how soon
 * evicted keys return, so a lossy table remembers when each left and from which side. A return
 * moves the boundary in favour of its side: further if it was quick, and further if that side is
 * seldom evicted from, which makes a count into a chance.
 *
 * <p>Time here is counted in insertions, and a <i>turnover</i> is as many as there are entries. No
 * reference to a key is held. A race can lose a hash, a memory or a step, and nothing more.
 */
final class Probation {
  /** What {@link #end} returns when no probation is over. */
  static final long NONE = Long.MIN_VALUE;

  /** As a share of the entries. The window starts here. */
  static final double SMALLEST_WINDOW = 0.01;

  /** Two arrays of ints, an eighth longer than the entries are many. */
  static final int BYTES_PER_ENTRY = 9;

  private static final int MIN_SLOTS = 16;
  private static final int MAX_SLOTS = 1 << 30;

  /** A return within this share of a turnover counts as immediate. */
  private static final double PROMPT = 0.1;

  /** Makes the mean step one entry, where both sides are evicted alike and return at any time. */
  private static final double STEP = 0.5 / Math.log1p(1 / PROMPT);

  /** How much longer the first steps are, while the window's size is still a guess. */
  private static final double HASTE = 3;

  /** A side is taken to supply at least this share of the evictions, to bound a step. */
  private static final double RAREST = 1.0 / 16;

  // A memory: | fingerprint: 16 bits | UNPROVEN | time of eviction: 15 bits |
  private static final int FINGERPRINT = 0xFFFF_0000;
  private static final int UNPROVEN = 0x8000;
  private static final int TIME = 0x7FFF;

  private final int[] ring;
  private final AtomicInteger begun = new AtomicInteger();
  private final AtomicInteger ended = new AtomicInteger();

  private final int[] memories;

  /** Coarsens a memory's time to about 256 units a turnover, so that it outlasts the memory. */
  private final int timeShift;

  private double window;
  private double unprovenShare = 0.5;

  Probation(long entries, double window) {
    int slots = slotsFor(entries);
    this.ring = new int[slots];
    this.memories = new int[slots];
    this.timeShift = Integer.SIZE - Integer.numberOfLeadingZeros(slots >> 9);
    this.window = window;
  }

  /** Returns the share of the entries that may be on probation. */
  double window() {
    return window;
  }

  /** Returns whether the arrays are still about the right size. */
  boolean suits(long entries) {
    return Math.min(entries, MAX_SLOTS) <= ring.length && ring.length <= 2L * slotsFor(entries);
  }

  /**
   * Starts a key's probation. If it failed an earlier one, returns the turnovers since that began;
   * otherwise infinity.
   */
  double begin(int hash, long entries) {
    int now = begun.getAndIncrement();
    ring[Integer.remainderUnsigned(now, ring.length)] = hash;
    long mixed = mix(hash);
    int slot = slot(mixed);
    int memory = memories[slot];
    if (memory == 0 || ((memory ^ (int) mixed) & FINGERPRINT) != 0) {
      return Double.POSITIVE_INFINITY;
    }
    memories[slot] = 0;
    boolean unproven = (memory & UNPROVEN) != 0;
    double away = (double) ((long) (((now >>> timeShift) - memory) & TIME) << timeShift) / entries;
    // Past a turnover not even LRU is sure to have kept it, so its return says nothing.
    if (away < 1) {
      adapt(unproven, away, entries, Integer.toUnsignedLong(now));
    }
    return unproven ? window + away : Double.POSITIVE_INFINITY;
  }

  /** Ends the oldest probation if it is over, and returns its key's hash, or else {@link #NONE}. */
  long end(long entries) {
    int length = (int) Math.max(1, Math.min(window * entries, ring.length));
    // Keys that are overdue by more than racing writers and uneven weights explain have found room
    // without evicting, or the window has shrunk. They stay, or it could never shrink.
    int longest = (int) Math.min(ring.length, length + 1 + entries / 128);
    while (true) {
      int oldest = ended.get();
      int now = begun.get();
      if (now - oldest <= length) {
        return NONE;
      }
      int next = now - Math.min(now - oldest, longest);
      if (ended.compareAndSet(oldest, next + 1)) {
        return ring[Integer.remainderUnsigned(next, ring.length)];
      }
    }
  }

  /** Notes an eviction: at the end of a probation, or else for a score. */
  void remember(int hash, boolean unproven) {
    long mixed = mix(hash);
    int time = (begun.get() >>> timeShift) & TIME;
    memories[slot(mixed)] = ((int) mixed & FINGERPRINT) | (unproven ? UNPROVEN : 0) | time;
    unprovenShare += ((unproven ? 1 : 0) - unprovenShare) / ring.length;
  }

  private void adapt(boolean unproven, double away, long entries, long insertions) {
    double haste = 1 + HASTE * entries / (entries + insertions);
    double share = Math.max(RAREST, unproven ? unprovenShare : 1 - unprovenShare);
    double step = haste * STEP / (PROMPT + away) / share / entries;
    window = Math.max(SMALLEST_WINDOW, Math.min(1, unproven ? window + step : window - step));
  }

  private static int slotsFor(long entries) {
    return (int) Math.max(MIN_SLOTS, Math.min(MAX_SLOTS, entries + entries / 8));
  }

  /** The table spreads runs of keys evenly. Here that would forget all of a long run or none. */
  private static long mix(int hash) {
    return (hash ^ (hash >>> 15)) * 0x9E3779B97F4A7C15L;
  }

  private int slot(long mixed) {
    return (int) (((mixed >>> Integer.SIZE) * memories.length) >>> Integer.SIZE);
  }
}
