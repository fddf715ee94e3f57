package io.ebbcache.jcache;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Exact counts of hits, misses and evictions, cheap enough to keep on every operation.
 *
 * <p>An atomic increment would cost as much as the rest of a hit. So a thread takes a stripe for
 * itself, for life, and counts there with plain stores. Threads whose stripe is taken count
 * atomically, and now and then check whether its owner has died.
 */
final class Counters {
  private static final int STRIPES = 64;
  private static final int TAKEOVER_ODDS = 256;
  private static final Stripe VACANT = new Stripe(0, new WeakReference<>(null), new Tally());

  private final Stripe[] stripes = new Stripe[STRIPES];
  private final LongAdder sharedHits = new LongAdder();
  private final LongAdder sharedMisses = new LongAdder();
  private final LongAdder sharedEvictions = new LongAdder();

  /** Keeps a stripe's counts off the cache line of whatever lies before it. */
  @SuppressWarnings("unused")
  private static class Padding {
    long p0, p1, p2, p3, p4, p5, p6;
  }

  /** One thread's counts. Only that thread writes them. */
  private static class Tally extends Padding {
    long hits;
    long misses;
    long evictions;
  }

  @SuppressWarnings("unused")
  private static final class Stripe extends Tally {
    final long threadId;
    final WeakReference<Thread> owner;
    long q0, q1, q2, q3, q4, q5;

    Stripe(long threadId, WeakReference<Thread> owner, Tally inherited) {
      this.threadId = threadId;
      this.owner = owner;
      this.hits = inherited.hits;
      this.misses = inherited.misses;
      this.evictions = inherited.evictions;
    }

    boolean isAbandoned() {
      Thread thread = owner.get();
      return thread == null || !thread.isAlive();
    }
  }

  Counters() {
    Arrays.fill(stripes, VACANT);
  }

  void countLookup(boolean hit) {
    Tally own = own();
    if (own == null) {
      (hit ? sharedHits : sharedMisses).increment();
    } else if (hit) {
      own.hits++;
    } else {
      own.misses++;
    }
  }

  void countEviction() {
    Tally own = own();
    if (own == null) {
      sharedEvictions.increment();
    } else {
      own.evictions++;
    }
  }

  /** Returns this thread's stripe, or null if it has none yet. */
  @SuppressWarnings("deprecation") // Thread.threadId() came with Java 19.
  private @Nullable Tally own() {
    long thread = Thread.currentThread().getId();
    Stripe stripe = stripes[(int) thread & (stripes.length - 1)];
    if (stripe.threadId == thread) {
      return stripe;
    }
    askFor(stripe, thread);
    return null;
  }

  private void askFor(Stripe taken, long thread) {
    if (taken == VACANT
        || (ThreadLocalRandom.current().nextInt(TAKEOVER_ODDS) == 0 && taken.isAbandoned())) {
      takeOver(taken, thread);
    }
  }

  private synchronized void takeOver(Stripe taken, long thread) {
    int index = (int) thread & (STRIPES - 1);
    if (stripes[index] == taken) {
      stripes[index] = new Stripe(thread, new WeakReference<>(Thread.currentThread()), taken);
    }
  }

  long hits() {
    return sum(sharedHits, tally -> tally.hits);
  }

  long misses() {
    return sum(sharedMisses, tally -> tally.misses);
  }

  long evictions() {
    return sum(sharedEvictions, tally -> tally.evictions);
  }

  private synchronized long sum(LongAdder shared, ToLongFunction<Tally> count) {
    return shared.sum() + Arrays.stream(stripes).mapToLong(count).sum();
  }
}
