package io.ebbcache.store.heap;

import org.jspecify.annotations.Nullable;

/**
 * Ranks by idleness, but makes a new key earn its place.
 *
 * <p>Once the cache has had to evict, each new key starts on {@link Probation}. A use makes it a
 * resident. If its probation ends without one, it is the next to go, so a scan passes through a
 * small window and leaves the residents alone. A key that was turned away before has a case to
 * make: it stays if it came back sooner than the best victim has been idle. No key of a loop does,
 * so the part of the loop that is cached stays cached.
 *
 * <p>Residents rank by idle time, which counts for less the more they were used. That allowance
 * fades as the window grows, so with the window at its largest the policy is plain LRU.
 *
 * <pre>
 *  stamp: | time of the last use: 24 bits | mark: 8 bits |
 *  mark:  0 to 7, a resident's uses; above that, on probation, how long the key took to return
 * </pre>
 *
 * <p>A hit writes the stamp and nothing else. Uses within one tick count as one, so the read that
 * so often follows a write proves nothing. Writers race on the other fields, which only blurs them.
 */
final class Adaptive implements Ranking {
  private static final int MARK_BITS = 8;
  private static final int MARK = (1 << MARK_BITS) - 1;
  private static final int MAX_USES = 7;
  private static final int ON_PROBATION = MAX_USES + 1;

  /** The mark of a key that is not remembered. It stands for the longest absence: 4 turnovers. */
  private static final int STRANGER = MARK;

  private static final int MARKS_PER_TURNOVER = 64;

  /** Keeps the fractions of a tick in a score. */
  private static final int SCORE_PER_TICK = 64;

  private final HeapStore<?, ?> store;
  private final RecencyClock clock;
  private volatile @Nullable Probation probation;

  /** How much each use discounts a resident's idle time. */
  private float allowance = 1;

  // Other caches advance the clock too, so the length of this one's turnover is measured.
  private int turnoverTicks = Recency.TICKS_PER_TURNOVER;
  private int lapStart;
  private int lapTicks;

  Adaptive(HeapStore<?, ?> store) {
    this.store = store;
    this.clock = store.heap.recency;
    this.lapStart = (int) clock.now();
  }

  @Override
  public int bytesPerEntry() {
    return Probation.BYTES_PER_ENTRY;
  }

  @Override
  public long score(Node<?, ?> node) {
    int stamp = node.stamp;
    return discount((now() - (stamp & ~MARK)) >>> MARK_BITS, stamp);
  }

  @Override
  public void created(Node<?, ?> node) {
    long entries = store.budget.entries.used();
    if (store.heap.chance(Recency.TICKS_PER_TURNOVER, entries)) {
      tick(entries);
    }
    Probation current = probation;
    int mark = 0;
    if (current != null) {
      double absence = current.begin(node.hash, entries);
      mark = (int) Math.min(STRANGER, ON_PROBATION + Math.ceil(absence * MARKS_PER_TURNOVER));
    }
    node.stamp = now() | mark;
  }

  @Override
  public void read(Node<?, ?> node) {
    int stamp = node.stamp;
    int now = now();
    if ((stamp & ~MARK) != now) {
      node.stamp = now | Math.min(MAX_USES, uses(stamp) + 1);
    }
  }

  @Override
  public void evicted(Node<?, ?> node) {
    probation().remember(node.hash, /* unproven= */ false);
  }

  /** Returns the next key whose probation has ended without a use, if there is one. */
  @Nullable Node<?, ?> nextUnproven() {
    Probation current = probation();
    long entries = store.budget.entries.used();
    for (long hash = current.end(entries); hash != Probation.NONE; hash = current.end(entries)) {
      Node<?, ?> node = store.table.chainOf((int) hash);
      for (; node != null; node = node.next) {
        if (node.hash == (int) hash && isOnProbation(node.stamp)) {
          return node;
        }
      }
    }
    return null;
  }

  static boolean isStranger(Node<?, ?> unproven) {
    return (unproven.stamp & MARK) == STRANGER;
  }

  /** Returns the score that a victim must pass to go in place of this key. */
  long expectedScore(Node<?, ?> unproven) {
    int stamp = unproven.stamp;
    float absence = (float) ((stamp & MARK) - ON_PROBATION) / MARKS_PER_TURNOVER;
    return discount(absence * turnoverTicks, stamp);
  }

  /** Evicts the key, unless it is being written or is shielded. */
  @SuppressWarnings("unchecked") // The node came from this store.
  boolean evict(Node<?, ?> unproven, HeapClaim<?, ?> writer) {
    boolean evicted =
        ((HeapStore<Object, Object>) store).evict((Node<Object, Object>) unproven, writer);
    if (evicted) {
      probation().remember(unproven.hash, /* unproven= */ true);
    }
    return evicted;
  }

  /** Makes the key a resident. */
  static void admit(Node<?, ?> unproven) {
    int stamp = unproven.stamp;
    unproven.stamp = (stamp & ~MARK) | uses(stamp);
  }

  private void tick(long entries) {
    int now = (int) clock.advance();
    if (++lapTicks >= Math.min(entries, Recency.TICKS_PER_TURNOVER)) {
      turnoverTicks = now - lapStart;
      lapStart = now;
      lapTicks = 0;
    }
    Probation current = probation;
    if (current != null) {
      allowance = (float) Math.pow(1 - current.window(), 2);
      if (!current.suits(entries)) {
        probation = new Probation(entries, current.window());
      }
    }
  }

  /** Returns the probation, which a cache that never fills does without. */
  private Probation probation() {
    Probation current = probation;
    if (current == null) {
      current = new Probation(store.budget.entries.used(), Probation.SMALLEST_WINDOW);
      probation = current;
    }
    return current;
  }

  private int now() {
    return (int) clock.now() << MARK_BITS;
  }

  private long discount(float idleTicks, int stamp) {
    return (long) (SCORE_PER_TICK * idleTicks / (1 + allowance * uses(stamp)));
  }

  private static boolean isOnProbation(int stamp) {
    return (stamp & MARK) >= ON_PROBATION;
  }

  /** A key's return counts as one use. */
  private static int uses(int stamp) {
    int mark = stamp & MARK;
    if (mark <= MAX_USES) {
      return mark;
    }
    return mark == STRANGER ? 0 : 1;
  }
}
