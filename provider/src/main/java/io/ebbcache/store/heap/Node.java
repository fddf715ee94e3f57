package io.ebbcache.store.heap;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One key's place in the table, in 40 bytes. A key keeps its node from creation to removal.
 *
 * <p>All that threads must agree on is in one word, {@code state}, changed by compare-and-set:
 *
 * <pre>
 *  | deadline: 43 bits | weight: 16 bits | FIXED | VOIDED | WAITERS | CALLBACK | BRIEF |
 * </pre>
 *
 * <p>A node with no deadline bits is <i>empty</i>. An empty node is either claimed, by a writer
 * that may fill it, or <i>dead</i>: out of the table for good. Whoever's compare-and-set empties a
 * node refunds its weight, so that happens exactly once, and a read cannot extend the deadline of
 * an entry that is being removed.
 *
 * <p>The claim's holder lowers the deadline before it stores a value and raises it after. A reader
 * loads the deadline before and after the value and goes by the earlier, so it never takes a value
 * to live longer than it does.
 */
sealed class Node<K, V> {
  /** Claimed by a thread that will let go within moments. */
  static final long BRIEF = 1;

  /** Claimed by a thread that runs the application's code. */
  static final long CALLBACK = 2;

  /** Threads are parked until the callback's claim ends. */
  static final long WAITERS = 4;

  /** Cleared while claimed, so the holder's write must not land. */
  static final long VOIDED = 8;

  /**
   * Reads do not move the deadline. It is part of the state so that fixing a deadline, even the one
   * that the entry has, fails the compare-and-set of a reader that is about to move it.
   */
  static final long FIXED = 16;

  static final long DEAD = 0;

  private static final long FLAGS = 15;
  private static final int WEIGHT_SHIFT = 5;
  private static final int DEADLINE_SHIFT = 21;
  private static final int MANTISSA_BITS = 11;
  private static final long WEIGHT_MASK = (1L << (DEADLINE_SHIFT - WEIGHT_SHIFT)) - 1;
  private static final long MAX_WEIGHT = decode(WEIGHT_MASK);

  /** The deadline of an eternal entry. */
  static final long NEVER = -1L >>> DEADLINE_SHIFT;

  /** The last true deadline, 278 years on. */
  static final long LATEST = NEVER - 1;

  private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", long.class);
  private static final VarHandle VALUE =
      Handles.field(MethodHandles.lookup(), "value", Object.class);
  private static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), "next", Node.class);

  final K key;
  final int hash;
  volatile long state;
  volatile @Nullable V value;
  volatile @Nullable Node<K, V> next;

  /** The {@link Ranking}'s own. Threads race on it: a lost update only blurs the order. */
  int stamp;

  /** Creates an empty node that is claimed. */
  Node(K key, int hash, long claim) {
    this.key = key;
    this.hash = hash;
    STATE.set(this, claim);
  }

  /** A node in a cache where reads move deadlines, which must remember how far they may. */
  static final class Sliding<K, V> extends Node<K, V> {
    volatile long ceiling;

    Sliding(K key, int hash, long claim) {
      super(key, hash, claim);
    }

    /** Sets how far reads may move the deadline, if at all. The caller holds the claim. */
    void restrict(long latest, boolean fixed) {
      ceiling = latest;
      long seen = state;
      while (((seen & FIXED) != 0) != fixed && !casState(seen, seen ^ FIXED)) {
        seen = state;
      }
    }
  }

  final boolean casState(long expected, long update) {
    return STATE.compareAndSet(this, expected, update);
  }

  final void setValue(@Nullable V update) {
    VALUE.setRelease(this, update);
  }

  final void setNext(@Nullable Node<K, V> update) {
    NEXT.setRelease(this, update);
  }

  /** Claims the node briefly if it is free and alive. */
  final boolean tryClaim() {
    long seen = state;
    return seen != DEAD && !isClaimed(seen) && casState(seen, seen | BRIEF);
  }

  /** Ends the claim on a node that is empty and out of the table, and returns its last state. */
  final long bury() {
    long last = state;
    if ((last & CALLBACK) != 0) {
      return (long) STATE.getAndSet(this, DEAD);
    }
    STATE.setRelease(this, DEAD); // Nobody parks on a brief claim.
    return last;
  }

  static boolean isClaimed(long state) {
    return (state & (BRIEF | CALLBACK)) != 0;
  }

  static boolean isEmpty(long state) {
    return deadline(state) == 0;
  }

  /** Returns whether there is an entry, and one that is not eternal. */
  static boolean expires(long state) {
    return !isEmpty(state) && deadline(state) != NEVER;
  }

  static long deadline(long state) {
    return state >>> DEADLINE_SHIFT;
  }

  static long weight(long state) {
    return decode(state >>> WEIGHT_SHIFT & WEIGHT_MASK);
  }

  static long flags(long state) {
    return state & FLAGS;
  }

  static long withoutFlags(long state) {
    return state & ~FLAGS;
  }

  static long withDeadline(long state, long deadline) {
    return deadline << DEADLINE_SHIFT | (state & ((1L << DEADLINE_SHIFT) - 1));
  }

  static long pack(long deadline, long weight, long flags) {
    return deadline << DEADLINE_SHIFT | encode(weight) << WEIGHT_SHIFT | flags;
  }

  /** Rounds up to a weight that the state can hold: exact to 4 KiB, within 0.05% above. */
  static long roundWeight(long bytes) {
    return decode(encode(Math.min(bytes, MAX_WEIGHT)));
  }

  private static long encode(long weight) {
    int exponent = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(weight) - MANTISSA_BITS - 1);
    return ((long) exponent << MANTISSA_BITS) + ((weight + (1L << exponent) - 1) >> exponent);
  }

  private static long decode(long code) {
    long exponent = Math.max(0, (code >> MANTISSA_BITS) - 1);
    return (code - (exponent << MANTISSA_BITS)) << exponent;
  }
}
