package io.ebbcache.store.heap;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A share of the table that is locked, and resized, on its own.
 *
 * <p>The lock guards links and the deadline index, and nothing is waited for under it. Readers
 * never take it. A resize announces the new array in {@code newest}, then moves each chain there
 * from its tail on, so a node is always in the old chain or else already in the new one. A reader
 * that misses in the old array looks in the new.
 *
 * <p>A writer stores a deadline and then reads its block's floor without the lock; a scan withdraws
 * the floor and then reads the deadlines. So either the scan sees the deadline, or the writer sees
 * that it must lower the floor itself.
 */
final class Segment<K, V> {
  /** Two blocks, so that the root of the index is never a floor that a scan has withdrawn. */
  private static final int MIN_BUCKETS = 2 * DeadlineIndex.BLOCK;

  private static final int MAX_BUCKETS = 1 << (Integer.SIZE - Buckets.SEGMENT_BITS - 1);

  /** Chance all but never makes a chain this long, so further keys go to the {@link Crowd}. */
  private static final int MAX_CHAIN = 12;

  private static final VarHandle LOCKED =
      Handles.field(MethodHandles.lookup(), "locked", boolean.class);

  private final Table<K, V> table;
  private final int number;
  private volatile Node<K, V>[] newest;
  private volatile @Nullable DeadlineIndex index;
  private volatile @Nullable Crowd<K, V> crowd;
  private volatile boolean locked;
  private int size;

  Segment(Table<K, V> table, int number) {
    this.table = table;
    this.number = number;
    this.newest = Buckets.create(MIN_BUCKETS);
  }

  Node<K, V>[] newest() {
    return newest;
  }

  /** Finishes a lookup that missed in {@code searched}. */
  @Nullable Node<K, V> findElsewhere(Node<K, V>[] searched, int hash, Object key) {
    for (Node<K, V>[] target = newest; target != searched; target = newest) {
      Node<K, V> node = Buckets.search(target, hash, key);
      Node<K, V>[] current = table.buckets(number);
      if (node == null && current == searched) {
        break; // The resize is still under way, so both of its arrays have been seen.
      }
      node = node != null ? node : Buckets.search(current, hash, key);
      if (node != null) {
        return node;
      }
      searched = current;
    }
    Crowd<K, V> others = crowd;
    return others == null ? null : others.find(key);
  }

  /** Adds an empty, claimed node, or returns null if the key has a node. */
  @Nullable Node<K, V> insert(K key, int hash, long claim) {
    lock();
    try {
      if (Buckets.search(newest, hash, key) != null || findElsewhere(newest, hash, key) != null) {
        return null;
      }
      if (size >= newest.length - (newest.length >> 2) && newest.length < MAX_BUCKETS) {
        resize(newest.length * 2);
      }
      Node<K, V> node =
          Buckets.chainLength(newest, hash) < MAX_CHAIN
              ? table.newNode(key, hash, claim)
              : joinCrowd(key, hash, claim);
      Buckets.append(newest, node);
      size++;
      return node;
    } finally {
      unlock();
    }
  }

  private Node<K, V> joinCrowd(K key, int hash, long claim) {
    Node<K, V> node = table.newNode(key, Crowd.scatter(hash, table.random()), claim);
    Crowd<K, V> others = crowd != null ? crowd : new Crowd<>();
    others.add(node);
    crowd = others;
    return node;
  }

  /** Takes out a node that the caller has claimed and that is empty. */
  void unlink(Node<K, V> node) {
    lock();
    try {
      Buckets.cut(newest, node);
      size--;
      Crowd<K, V> others = crowd;
      if ((node.hash & Crowd.MARK) != 0 && others != null && !others.remove(node)) {
        crowd = null;
      }
      if (size < newest.length >> 3 && newest.length > MIN_BUCKETS) {
        resize(Math.max(MIN_BUCKETS, newest.length >> 2));
      }
    } finally {
      unlock();
    }
  }

  private void resize(int length) {
    // Allocate first: once the move has begun, it must not fail.
    Node<K, V>[] from = newest;
    Node<K, V>[] to = Buckets.create(length);
    DeadlineIndex deadlines = index == null ? null : new DeadlineIndex(length);
    var chain = new ArrayDeque<Node<K, V>>(4 * MAX_CHAIN);
    if (deadlines != null) {
      deadlines.presume(earliest());
    }
    index = deadlines;
    newest = to;
    for (Node<K, V> head : from) {
      for (Node<K, V> node = head; node != null; node = node.next) {
        chain.push(node);
      }
      for (Node<K, V> node = chain.poll(); node != null; node = chain.poll()) {
        Buckets.push(to, node);
        if (deadlines != null) {
          deadlines.seed(deadlines.blockOf(node.hash), floorFor(node.state, 0));
        }
      }
    }
    if (deadlines != null) {
      deadlines.build();
    }
    table.publish(number, to);
  }

  /** Makes the index cover a deadline. */
  void indexDeadline(int hash, long deadline) {
    DeadlineIndex deadlines = index;
    if (deadlines != null && deadlines.covers(deadlines.blockOf(hash), deadline)) {
      return;
    }
    lock();
    try {
      deadlines = index != null ? index : new DeadlineIndex(newest.length);
      deadlines.lower(deadlines.blockOf(hash), deadline);
      index = deadlines;
    } finally {
      unlock();
    }
  }

  /** Returns the index with the buckets that it describes, or null if no key had a deadline. */
  @Nullable Blocks blocks() {
    DeadlineIndex deadlines = index;
    if (deadlines == null) {
      return null;
    }
    Node<K, V>[] buckets = table.buckets(number);
    for (int attempt = 0; buckets != newest || !deadlines.describes(buckets); attempt++) {
      Backoff.pause(attempt); // A resize is under way.
      deadlines = requireNonNull(index);
      buckets = table.buckets(number);
    }
    return new Blocks(deadlines, buckets);
  }

  /** The segment as seen through its deadline index, which a later resize makes useless. */
  final class Blocks {
    private final DeadlineIndex deadlines;
    private final Node<K, V>[] buckets;

    private Blocks(DeadlineIndex deadlines, Node<K, V>[] buckets) {
      this.deadlines = deadlines;
      this.buckets = buckets;
    }

    Node<K, V>[] buckets() {
      return buckets;
    }

    /** Returns the first bucket from {@code from} on that may be due by then, or the length. */
    int firstBucket(int from, long time) {
      int block = deadlines.next(from / DeadlineIndex.BLOCK, time);
      return block == DeadlineIndex.NONE
          ? buckets.length
          : Math.max(from, block * DeadlineIndex.BLOCK);
    }

    /** Raises the floor of the block that starts at this bucket to its earliest deadline. */
    void rescan(int first, long now) {
      lock();
      try {
        if (deadlines != index) {
          return;
        }
        deadlines.withdraw(first / DeadlineIndex.BLOCK);
        long floor = Node.NEVER;
        for (int i = first; i < first + DeadlineIndex.BLOCK; i++) {
          for (Node<K, V> node = newest[i]; node != null; node = node.next) {
            floor = Math.min(floor, floorFor(node.state, now));
          }
        }
        deadlines.settle(first / DeadlineIndex.BLOCK, floor);
      } finally {
        unlock();
      }
    }
  }

  /** A claimed node cannot be removed now, and one that is empty may yet get a deadline. */
  private static long floorFor(long state, long now) {
    if (Node.isEmpty(state)) {
      return Node.LATEST;
    }
    return Node.isClaimed(state) ? Math.max(Node.deadline(state), now + 1) : Node.deadline(state);
  }

  /** Returns the earliest deadline that there may be. */
  long earliest() {
    DeadlineIndex deadlines = index;
    return deadlines == null ? Node.NEVER : deadlines.earliest();
  }

  /**
   * Adds the nodes of up to {@code width} buckets from the hash {@code from} on, and returns the
   * hash at which to go on. Both are unsigned.
   */
  long collect(long from, int width, List<Node<K, V>> into) {
    lock();
    try {
      int start = Buckets.indexOf((int) from, newest.length);
      int end = Math.min(newest.length, start + width);
      for (int i = start; i < end; i++) {
        for (Node<K, V> node = newest[i]; node != null; node = node.next) {
          if (Integer.toUnsignedLong(node.hash) >= from) {
            into.add(node);
          }
        }
      }
      long span = 1L << (Integer.SIZE - Buckets.SEGMENT_BITS);
      return number * span + end * (span / newest.length);
    } finally {
      unlock();
    }
  }

  private void lock() {
    for (int attempt = 0; locked || !LOCKED.compareAndSet(this, false, true); attempt++) {
      Backoff.pause(attempt);
    }
  }

  private void unlock() {
    LOCKED.setRelease(this, false);
  }
}
