package io.ebbcache.store.heap;

import java.util.Arrays;

/**
 * Up to 16 victims in the order of their scores. Each is known by its store and hash: a reference
 * to its node would keep the key alive, and cost a garbage collector's barrier.
 *
 * <p>A victim keeps one <i>seat</i> in {@code stores} and {@code hashes}. The order is a ring of
 * words, the best first, each a score with a seat in its low bits, so ranking moves nothing else.
 * The words after the last victim name the vacant seats.
 */
final class Shortlist {
  private static final int SEAT_BITS = 4;

  static final int CAPACITY = 1 << SEAT_BITS;

  private final long[] ring = new long[CAPACITY];
  private final HeapStore<?, ?>[] stores = new HeapStore<?, ?>[CAPACITY];
  private final int[] hashes = new int[CAPACITY];
  private int best;
  private int size;

  Shortlist() {
    Arrays.setAll(ring, seat -> seat);
  }

  int size() {
    return size;
  }

  /**
   * Puts a victim in its place. If the list is full, the weakest drops out. The search starts with
   * the best, because the victims that evictions have left over are mostly weaker than a new one.
   */
  void add(long score, HeapStore<?, ?> store, int hash) {
    if (size == CAPACITY && score <= weakestScore()) {
      return;
    }
    size = Math.min(CAPACITY, size + 1);
    best = slot(best - 1);
    int seat = seat(best);
    hashes[seat] = hash;
    if (stores[seat] != store) {
      stores[seat] = store;
    }
    int at = best;
    for (; at < best + size - 1 && ring[slot(at + 1)] >= score << SEAT_BITS; at++) {
      ring[slot(at)] = ring[slot(at + 1)];
    }
    ring[slot(at)] = score << SEAT_BITS | seat;
  }

  long weakestScore() {
    return ring[slot(best + size - 1)] >> SEAT_BITS;
  }

  long bestScore() {
    return ring[best] >> SEAT_BITS;
  }

  HeapStore<?, ?> bestStore() {
    return stores[seat(best)];
  }

  int bestHash() {
    return hashes[seat(best)];
  }

  void dropBest() {
    best = slot(best + 1);
    size--;
  }

  private int seat(int at) {
    return (int) ring[slot(at)] & (CAPACITY - 1);
  }

  private int slot(int at) {
    return at & (ring.length - 1);
  }
}
