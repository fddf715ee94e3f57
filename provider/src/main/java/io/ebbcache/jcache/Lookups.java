package io.ebbcache.jcache;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;

/**
 * Exact counts of hits and misses, cheap enough to keep on every read.
 *
 * <p>An atomic increment would cost as much as the rest of a hit. So a thread takes a stripe for
 * itself, for life, and counts there with plain stores. Threads whose stripe is taken count
 * atomically, and now and then check whether its owner has died.
 */
final class Lookups {
  private static final int STRIPES = 64;
  private static final int TAKEOVER_ODDS = 256;
  private static final Stripe VACANT = new Stripe(0, new WeakReference<>(null), 0, 0);

  private final Stripe[] stripes = new Stripe[STRIPES];
  private final LongAdder sharedHits = new LongAdder();
  private final LongAdder sharedMisses = new LongAdder();

  /** Keeps a stripe's counts off the cache line of whatever lies before it. */
  @SuppressWarnings("unused")
  private static class Padding {
    long p0, p1, p2, p3, p4, p5, p6;
  }

  /** One thread's counts. Only that thread writes them. */
  private static class Tally extends Padding {
    long hits;
    long misses;
  }

  @SuppressWarnings("unused")
  private static final class Stripe extends Tally {
    final long threadId;
    final WeakReference<Thread> owner;
    long q0, q1, q2, q3, q4, q5;

    Stripe(long threadId, WeakReference<Thread> owner, long hits, long misses) {
      this.threadId = threadId;
      this.owner = owner;
      this.hits = hits;
      this.misses = misses;
    }

    boolean isAbandoned() {
      Thread thread = owner.get();
      return thread == null || !thread.isAlive();
    }
  }

  Lookups() {
    Arrays.fill(stripes, VACANT);
  }

  @SuppressWarnings("deprecation") // Thread.threadId() came with Java 19.
  void count(boolean hit) {
    long thread = Thread.currentThread().getId();
    Stripe stripe = stripes[(int) thread & (stripes.length - 1)];
    if (stripe.threadId != thread) {
      countShared(hit, stripe, thread);
    } else if (hit) {
      stripe.hits++;
    } else {
      stripe.misses++;
    }
  }

  private void countShared(boolean hit, Stripe taken, long thread) {
    (hit ? sharedHits : sharedMisses).increment();
    if (taken == VACANT
        || (ThreadLocalRandom.current().nextInt(TAKEOVER_ODDS) == 0 && taken.isAbandoned())) {
      takeOver(taken, thread);
    }
  }

  private synchronized void takeOver(Stripe taken, long thread) {
    int index = (int) thread & (STRIPES - 1);
    if (stripes[index] == taken) {
      var owner = new WeakReference<>(Thread.currentThread());
      stripes[index] = new Stripe(thread, owner, taken.hits, taken.misses);
    }
  }

  synchronized long hits() {
    return sharedHits.sum() + Arrays.stream(stripes).mapToLong(stripe -> stripe.hits).sum();
  }

  synchronized long misses() {
    return sharedMisses.sum() + Arrays.stream(stripes).mapToLong(stripe -> stripe.misses).sum();
  }
}
