package io.ebbcache.store.heap;

import java.util.concurrent.atomic.AtomicLong;

/** Finds and removes one cache's expired entries that no operation has come across. */
final class Sweeper<K, V> {
  final Floor floor = new Floor();
  private final HeapStore<K, V> store;
  private final Table<K, V> table;
  private final AtomicLong cycleNanos = new AtomicLong();
  private volatile double sampledShare;

  Sweeper(HeapStore<K, V> store, Table<K, V> table) {
    this.store = store;
    this.table = table;
  }

  /** Notes that the node has, or is about to get, this deadline. */
  void watch(Node<K, V> node, long deadline) {
    if (deadline != Node.NEVER) {
      table.segmentOf(node).indexDeadline(node.hash, deadline);
      floor.lower(deadline);
      store.heap.watch(deadline);
    }
  }

  /** Returns false if it is certain that nothing has expired. */
  boolean isDue(long now) {
    return floor.get() <= now;
  }

  /** Removes the expired among random keys with a deadline, and returns their share. */
  double expireSample(long now, int keys) {
    var sample =
        new Candidates.Sampler<K, V>() {
          int seen;
          int expired;

          @Override
          public int wanted() {
            return keys - seen;
          }

          @Override
          public void take(Node<K, V> node) {
            // The rest of a chain is left to the aimed samples.
            if (seen < keys && !Node.isEmpty(node.state)) {
              seen++;
              expired += store.expireIfDue(node, now, false) ? 1 : 0;
            }
          }
        };
    Candidates.WITH_DEADLINE.sample(table, sample);
    double share = sample.seen == 0 ? 0 : (double) sample.expired / sample.seen;
    sampledShare = share;
    return share;
  }

  /** Estimates the share of keys with a deadline that are past it, from the last blind sample. */
  double staleShare(long now) {
    return isDue(now) ? sampledShare : 0;
  }

  void spent(long nanos) {
    cycleNanos.addAndGet(nanos);
  }

  long cycleNanos() {
    return cycleNanos.get();
  }

  /**
   * Removes up to {@code keys} expired entries from at most as many blocks that the index says are
   * due, and returns how many.
   */
  int expireDue(long now, int keys) {
    int expired = 0;
    int visited = 0;
    // Threads that start in different places do not chase each other over the same blocks.
    int first = Table.segmentOf(table.random());
    for (int i = 0; i < Table.SEGMENTS; i++) {
      Segment<K, V> segment = table.segment((first + i) & (Table.SEGMENTS - 1));
      while (segment.earliest() <= now) {
        expired += expireInDueBlock(segment, now, keys - expired);
        if (expired == keys || ++visited == keys) {
          return expired;
        }
      }
    }
    floor.raise(this::earliest);
    // The manager's floor may have followed this one while it was briefly too high.
    store.heap.floor.lower(floor.get());
    return expired;
  }

  private int expireInDueBlock(Segment<K, V> segment, long now, int most) {
    Segment<K, V>.Blocks blocks = segment.blocks();
    if (blocks == null) {
      return 0;
    }
    Node<K, V>[] buckets = blocks.buckets();
    int first = blocks.firstBucket(0, now);
    if (first == buckets.length) {
      return 0;
    }
    int expired = 0;
    for (int i = first; i < first + DeadlineIndex.BLOCK; i++) {
      for (var node = Buckets.head(buckets, i); node != null; node = node.next) {
        if (store.expireIfDue(node, now, false) && ++expired == most) {
          return expired;
        }
      }
    }
    blocks.rescan(first, now);
    return expired;
  }

  private long earliest() {
    long earliest = Node.NEVER;
    for (int i = 0; i < Table.SEGMENTS; i++) {
      earliest = Math.min(earliest, table.segment(i).earliest());
    }
    return earliest;
  }
}
