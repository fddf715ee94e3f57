package io.ebbcache.store;

/**
 * How long a written entry lives, counted from the write.
 *
 * @param millis the life that it starts with
 * @param ceiling the life past which no read extends it
 * @param fixed whether reads leave the deadline alone altogether
 */
public record Lifetime(long millis, long ceiling, boolean fixed) {
  /** The milliseconds of a life without end. */
  public static final long UNLIMITED = Long.MAX_VALUE;

  /** No deadline, until a read sets one. */
  public static final Lifetime ETERNAL = of(UNLIMITED);

  /** Returns a lifetime that reads may change. */
  public static Lifetime of(long millis) {
    return new Lifetime(millis, UNLIMITED, false);
  }

  /** Returns a lifetime that reads do not change. */
  public static Lifetime exactly(long millis) {
    return new Lifetime(millis, millis, true);
  }
}
