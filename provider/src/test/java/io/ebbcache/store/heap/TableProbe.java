package io.ebbcache.store.heap;

import java.util.stream.IntStream;

/** Shows the table of a heap's first store, so that a test can aim keys and see a resize. */
public final class TableProbe {
  private final Table<Object, ?> table;

  @SuppressWarnings("unchecked")
  public TableProbe(Heap heap) {
    this.table = (Table<Object, ?>) heap.stores()[0].table;
  }

  /** Returns the bucket, counted over all segments, of a stored key in a table that is new. */
  public int firstBucketOf(Object key) {
    int hash = table.find(key).hash;
    return Table.segmentOf(hash) * 32 + Buckets.indexOf(hash, 32);
  }

  /** Returns the number of buckets in all segments together. */
  public int buckets() {
    return IntStream.range(0, Table.SEGMENTS).map(i -> table.buckets(i).length).sum();
  }
}
