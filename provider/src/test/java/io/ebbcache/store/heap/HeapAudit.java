package io.ebbcache.store.heap;

import static org.assertj.core.api.Assertions.assertThat;

/** Checks the structure of a heap that no thread is writing to. */
public final class HeapAudit {
  private HeapAudit() {}

  public static void check(Heap heap) {
    long entries = 0;
    long bytes = 0;
    for (HeapStore<?, ?> store : heap.stores()) {
      check(store);
      entries += store.budget.entries.used();
      bytes += store.budget.bytes.used();
    }
    assertThat(heap.usedEntries()).as("entries charged to the manager").isEqualTo(entries);
    assertThat(heap.usedBytes()).as("bytes charged to the manager").isEqualTo(bytes);
  }

  /** Returns the last callback claim that this thread has taken and not released, if any. */
  public static Object claimOfThisThread() {
    return CallbackClaim.innermost();
  }

  private static <K, V> void check(HeapStore<K, V> store) {
    long entries = 0;
    long bytes = 0;
    long expires = 0;
    // A floor may be set just past an entry that was claimed when it was due.
    long soon = store.clock.now() + 1;
    for (int number = 0; number < Table.SEGMENTS; number++) {
      Segment<K, V> segment = store.table.segment(number);
      Node<K, V>[] buckets = store.table.buckets(number);
      require(buckets == segment.newest(), "a resize is unfinished");
      for (int i = 0; i < buckets.length; i++) {
        for (Node<K, V> node = buckets[i]; node != null; node = node.next) {
          long state = node.state;
          require(Node.flags(state) == 0, "a claim is left");
          require(!Node.isEmpty(state) && node.value != null, "an empty node is in the table");
          require(
              Table.segmentOf(node.hash) == number
                  && Buckets.indexOf(node.hash, buckets.length) == i,
              "a node is in the wrong bucket");
          entries++;
          bytes += Node.weight(state);
          if (Node.expires(state)) {
            expires++;
            checkIndexed(store, segment, i, Math.max(soon, Node.deadline(state)));
          }
        }
      }
    }
    assertThat(store.usage().entries()).as("entries charged").isEqualTo(entries);
    assertThat(store.usage().bytes()).as("bytes charged").isEqualTo(bytes);
    assertThat(store.usage().expires()).as("keys counted as expiring").isEqualTo(expires);
  }

  private static <K, V> void checkIndexed(
      HeapStore<K, V> store, Segment<K, V> segment, int bucket, long deadline) {
    Segment<K, V>.Blocks blocks = segment.blocks();
    require(
        blocks != null && blocks.firstBucket(bucket, deadline) == bucket,
        "the index misses a deadline");
    require(
        segment.earliest() <= deadline
            && store.sweeper.floor.get() <= deadline
            && store.heap.floor.get() <= deadline,
        "a floor is above a deadline");
  }

  private static void require(boolean condition, String fault) {
    if (!condition) {
      throw new AssertionError(fault);
    }
  }
}
