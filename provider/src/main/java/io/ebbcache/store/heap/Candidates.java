package io.ebbcache.store.heap;

/**
 * A kind of key, and how to sample it. A sample is a run of neighbours from a random place in the
 * table, which is cheap to read, and as good as random since hashes decide who is a neighbour. It
 * takes no lock, and goes on until the sampler has had enough or has seen every candidate.
 */
enum Candidates {
  NONE {
    @Override
    boolean include(long deadline) {
      return false;
    }

    @Override
    <K, V> boolean scan(Table<K, V> table, int segment, int from, int to, Sampler<K, V> sampler) {
      return false;
    }
  },

  ALL {
    @Override
    boolean include(long deadline) {
      return true;
    }

    @Override
    <K, V> boolean scan(Table<K, V> table, int segment, int from, int to, Sampler<K, V> sampler) {
      Node<K, V>[] buckets = table.buckets(segment);
      int end = bucketAt(to, buckets.length);
      // A table has about two buckets for each key, so one window is usually enough.
      int window = Math.min(Long.SIZE, 2 * sampler.wanted() + 4);
      for (int first = bucketAt(from, buckets.length); first < end; first += window) {
        if (offer(buckets, first, Math.min(end, first + window), sampler) == Offer.ENOUGH) {
          return false;
        }
      }
      return true;
    }
  },

  WITH_DEADLINE {
    @Override
    boolean include(long deadline) {
      return deadline != Node.NEVER;
    }

    @Override
    <K, V> boolean scan(Table<K, V> table, int segment, int from, int to, Sampler<K, V> sampler) {
      Segment<K, V>.Blocks blocks = table.segment(segment).blocks();
      if (blocks == null) {
        return true;
      }
      Node<K, V>[] buckets = blocks.buckets();
      int end = bucketAt(to, buckets.length);
      int first = blocks.firstBucket(bucketAt(from, buckets.length), Node.LATEST);
      while (first < end) {
        int next = Math.min(end, (first / DeadlineIndex.BLOCK + 1) * DeadlineIndex.BLOCK);
        Offer offer = offer(buckets, first, next, sampler);
        if (offer == Offer.ENOUGH) {
          return false;
        }
        if (offer == Offer.NONE && next - first == DeadlineIndex.BLOCK) {
          blocks.rescan(first, 0); // Its keys have gone: spare later samples the visit.
        }
        first = blocks.firstBucket(next, Node.LATEST);
      }
      return true;
    }
  };

  /** The receiver of a sample. */
  interface Sampler<K, V> {
    /**
     * Returns how many more nodes it wants, at first one or more. A chain may bring a few extra.
     */
    int wanted();

    /** Takes a node, which may be empty or claimed. */
    void take(Node<K, V> node);
  }

  /** How many candidates some buckets had. */
  private enum Offer {
    NONE,
    SOME,
    ENOUGH
  }

  private static final int WHOLE = 1 << (Integer.SIZE - Buckets.SEGMENT_BITS);

  /** Returns whether an entry with this deadline is a candidate. */
  abstract boolean include(long deadline);

  /** Offers the candidates between two positions in a segment; false if the sampler stopped. */
  abstract <K, V> boolean scan(
      Table<K, V> table, int segment, int from, int to, Sampler<K, V> sampler);

  /** Offers candidates to the sampler, from a random place in each segment in turn. */
  final <K, V> void sample(Table<K, V> table, Sampler<K, V> sampler) {
    int start = table.random();
    int first = Table.segmentOf(start);
    int offset = start & (WHOLE - 1);
    for (int i = 0; i < Table.SEGMENTS; i++) {
      int segment = (first + i) & (Table.SEGMENTS - 1);
      if (!scan(table, segment, offset, WHOLE, sampler)
          || !scan(table, segment, 0, offset, sampler)) {
        return;
      }
    }
  }

  /**
   * Offers the candidates in at most 64 buckets. A first pass only looks at the heads, so that they
   * come from memory together. Then lone nodes go apart from longer chains, so that the processor
   * can guess where each ends.
   */
  final <K, V> Offer offer(Node<K, V>[] buckets, int first, int end, Sampler<K, V> sampler) {
    boolean found = false;
    long rest = Buckets.occupied(buckets, first, end);
    while (rest != 0) {
      long chosen = 0;
      long chained = 0;
      for (int wanted = sampler.wanted(); wanted > 0 && rest != 0; rest &= rest - 1) {
        int bit = Long.numberOfTrailingZeros(rest);
        var head = Buckets.head(buckets, first + bit);
        if (head != null) {
          int more = head.next == null ? 0 : 1;
          chosen |= 1L << bit;
          chained |= (long) more << bit;
          wanted -= 1 + more;
        }
      }
      long lone = chosen & ~chained;
      found |= offerChains(buckets, first, lone, sampler);
      found |= offerChains(buckets, first, chained, sampler);
      if (sampler.wanted() <= 0) {
        return Offer.ENOUGH;
      }
    }
    return found ? Offer.SOME : Offer.NONE;
  }

  /** Chains are taken whole, or the keys at their ends might never be seen. */
  private <K, V> boolean offerChains(
      Node<K, V>[] buckets, int first, long which, Sampler<K, V> sampler) {
    boolean found = false;
    for (long rest = which; rest != 0; rest &= rest - 1) {
      int i = first + Long.numberOfTrailingZeros(rest);
      for (var node = Buckets.head(buckets, i); node != null; node = node.next) {
        if (include(Node.deadline(node.state))) {
          found = true;
          sampler.take(node);
        }
      }
    }
    return found;
  }

  private static int bucketAt(int position, int buckets) {
    return (int) ((long) position * buckets / WHOLE);
  }
}
