package io.ebbcache.store.heap;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Where in a segment the keys with a deadline are, and where the first of them are due.
 *
 * <p>Each block of 16 buckets has a <i>floor</i>: no deadline in it is earlier. A binary tree of
 * minimums over the floors finds a due block, or one with any deadline, in logarithmic time. A
 * floor may be too low, since removing a key or extending its life leaves it alone; it is raised
 * when its block is next scanned. Changes are made under the segment's lock.
 */
final class DeadlineIndex {
  static final int BLOCK = 16;
  static final int NONE = -1;

  private final int blocks;

  /** The root is at 1 and the floors follow the inner nodes. Values are distances before NEVER. */
  private final AtomicLongArray tree;

  DeadlineIndex(int buckets) {
    this.blocks = buckets / BLOCK;
    this.tree = new AtomicLongArray(2 * blocks);
  }

  boolean describes(Object[] buckets) {
    return buckets.length == blocks * BLOCK;
  }

  long earliest() {
    return at(1);
  }

  int blockOf(int hash) {
    return Buckets.indexOf(hash, blocks);
  }

  /** The root counts too: during a scan or a resize it lags behind the floors. */
  boolean covers(int block, long deadline) {
    return at(blocks + block) <= deadline && earliest() <= deadline;
  }

  void lower(int block, long deadline) {
    for (int i = blocks + block; i > 0 && deadline < at(i); i >>= 1) {
      tree.set(i, Node.NEVER - deadline);
    }
  }

  /** Stands in for {@link #earliest} while a new index is seeded. */
  void presume(long earliest) {
    tree.set(1, Node.NEVER - earliest);
  }

  /** Lowers a floor of a new index, ahead of {@link #build}. */
  void seed(int block, long deadline) {
    tree.setRelease(blocks + block, Math.max(tree.get(blocks + block), Node.NEVER - deadline));
  }

  /** Builds the tree over the floors. */
  void build() {
    for (int i = blocks - 1; i > 0; i--) {
      join(i);
    }
  }

  /** Withdraws the block's floor before a scan, so that racing writers do not rely on it. */
  void withdraw(int block) {
    tree.set(blocks + block, 0);
  }

  /** Sets the floor that a scan has found. */
  void settle(int block, long floor) {
    tree.setRelease(blocks + block, Node.NEVER - floor);
    for (int i = (blocks + block) >> 1; i > 0; i >>= 1) {
      join(i);
    }
  }

  private void join(int i) {
    tree.setRelease(i, Math.max(tree.get(2 * i), tree.get(2 * i + 1)));
  }

  /** Returns the first block from {@code from} on whose floor is at most {@code time}, or NONE. */
  int next(int from, long time) {
    if (from >= blocks) {
      return NONE;
    }
    int i = from == 0 ? 1 : blocks + from;
    while (at(i) > time) {
      i++;
      if (Integer.bitCount(i) == 1) {
        return NONE; // Stepped off the right edge of the tree.
      }
      i >>= Integer.numberOfTrailingZeros(i);
    }
    while (i < blocks) {
      i = at(2 * i) <= time ? 2 * i : 2 * i + 1;
    }
    return i - blocks;
  }

  private long at(int i) {
    return Node.NEVER - tree.get(i);
  }
}
