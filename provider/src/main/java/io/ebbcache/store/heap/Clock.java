package io.ebbcache.store.heap;

import io.ebbcache.store.Lifetime;

/**
 * The time of deadlines: whole milliseconds since the manager opened, counted from 1.
 *
 * <p>An entry is expired from the millisecond of its deadline on, so it may go up to a millisecond
 * early and never late. Reading the time costs more than the rest of a cache hit, so callers first
 * ask {@link #isDistant}. That holds for eternal entries alone, unless the clock is cached: then
 * the expiry cycle publishes the time on each tick, and it holds for every deadline well past that.
 */
final class Clock {
  private static final long NANOS_PER_MILLI = 1_000_000;

  /** How late the cycle's tick may be before a cached clock serves an expired value. */
  private static final long GRACE_MILLIS = 1_000;

  /** A life of this many ticks may start at the last tick, which shortens it by at most 1%. */
  private static final long LONG_LIFE_TICKS = 100;

  private final Environment environment;
  private final long origin;
  private final long tickMillis;
  private final boolean cached;
  private final long longLife;
  private volatile long lastTick;
  private volatile long horizon = Node.LATEST;

  Clock(Environment environment, long tickNanos, boolean cached) {
    this.environment = environment;
    this.origin = environment.nanoTime();
    this.tickMillis = tickNanos / NANOS_PER_MILLI;
    this.cached = cached;
    this.longLife = cached ? Math.max(LONG_LIFE_TICKS * tickMillis, 10_000) : Lifetime.UNLIMITED;
    tick();
  }

  long now() {
    return (environment.nanoTime() - origin) / NANOS_PER_MILLI + 1;
  }

  /** Publishes the time, if the clock is cached. */
  void tick() {
    if (cached) {
      lastTick = now();
      horizon = lastTick + tickMillis + GRACE_MILLIS;
    }
  }

  /** Returns whether the deadline is known to lie ahead without reading the time. */
  boolean isDistant(long deadline) {
    return deadline > horizon;
  }

  /** Returns whether {@link #lastTick} is precise enough as the start of this lifetime. */
  boolean startsAtTick(Lifetime lifetime) {
    return lifetime.millis() >= longLife && !lifetime.fixed();
  }

  long lastTick() {
    return lastTick;
  }

  /** Returns the deadline of a life that starts at {@code start}, saturating. */
  static long deadline(long start, long millis) {
    if (millis == Lifetime.UNLIMITED) {
      return Node.NEVER;
    }
    return millis < Node.LATEST - start ? start + millis : Node.LATEST;
  }

  /** Returns the milliseconds left until the deadline, or 0 if it has come. */
  long remaining(long deadline) {
    return deadline == Node.NEVER ? Lifetime.UNLIMITED : Math.max(0, deadline - now());
  }
}
