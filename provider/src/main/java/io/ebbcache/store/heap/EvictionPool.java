package io.ebbcache.store.heap;

import io.ebbcache.MaxmemoryPolicy;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The best victims that recent samples have shown, from all caches with one policy. Keeping them
 * from one eviction to the next brings a sample of five close to the exact order. One thread uses a
 * pool at a time.
 *
 * <p>The victims form a ring, the best first. Each is known by its hash: a reference to its node
 * would keep the key alive, and cost a garbage collector's barrier at every move.
 */
final class EvictionPool implements Candidates.Sampler<Object, Object> {
  private static final int SIZE = 16;

  private final MaxmemoryPolicy policy;
  private final AtomicBoolean taken = new AtomicBoolean();
  private final long[] scores = new long[SIZE];
  private final int[] hashes = new int[SIZE];
  private final HeapStore<?, ?>[] stores = new HeapStore<?, ?>[SIZE];
  private int best;
  private int size;

  // The sample being taken.
  private HeapStore<?, ?> source;
  private EvictionRule rule;
  private int wanted;
  private int claimed;

  EvictionPool(HeapStore<?, ?> store, EvictionRule rule) {
    this.policy = rule.policy();
    this.source = store;
    this.rule = rule;
  }

  boolean tryAcquire() {
    return taken.compareAndSet(false, true);
  }

  void release() {
    taken.setRelease(false);
  }

  /** Merges a sample of the store into the pool, and returns how many keys it had. */
  @SuppressWarnings("ReferenceEquality")
  int sample(HeapStore<?, ?> store, EvictionRule itsRule, int samples) {
    if (source != store || rule != itsRule) {
      source = store;
      rule = itsRule;
    }
    wanted = samples;
    claimed = 0;
    rule.candidates().sample(erase(store).table, this);
    return samples - wanted;
  }

  /** Returns how many nodes the last sample passed over because they were being written. */
  int claimed() {
    return claimed;
  }

  @Override
  public boolean take(Node<Object, Object> node) {
    long state = node.state;
    if (Node.isClaimed(state) || state == Node.DEAD) {
      claimed++;
      return true;
    }
    if (source.shields.protects(node)) {
      return true;
    }
    long score = rule.ranking().score(node);
    if (size < SIZE || score > scores[slot(SIZE - 1)]) {
      add(score, node.hash);
    }
    // A chain is taken whole, or its oldest keys, which are at its end, might never be seen.
    return --wanted > 0 || node.next != null;
  }

  /** Puts a victim in its place. If the pool is full, the weakest drops out. */
  private void add(long score, int hash) {
    size = Math.min(SIZE, size + 1);
    int rank = size - 1;
    for (; rank > 0 && scores[slot(rank - 1)] < score; rank--) {
      int from = slot(rank - 1);
      set(slot(rank), scores[from], hashes[from], stores[from]);
    }
    set(slot(rank), score, hash, source);
  }

  private void set(int slot, long score, int hash, HeapStore<?, ?> store) {
    scores[slot] = score;
    hashes[slot] = hash;
    if (stores[slot] != store) {
      stores[slot] = store;
    }
  }

  private int slot(int rank) {
    return (best + rank) & (SIZE - 1);
  }

  /** Evicts the best victim that still deserves it, and returns false if there is none. */
  boolean evictBest(@Nullable HeapClaim<?, ?> writer) {
    return evictBestAbove(Long.MIN_VALUE, writer);
  }

  /** Does the same among the victims whose score is above the bar. */
  boolean evictBestAbove(long bar, @Nullable HeapClaim<?, ?> writer) {
    while (size > 0 && scores[best] > bar) {
      int victim = best;
      best = slot(1);
      size--;
      if (evict(erase(stores[victim]), hashes[victim], scores[victim], writer)) {
        return true;
      }
    }
    return false;
  }

  private boolean evict(
      HeapStore<Object, Object> store, int hash, long score, @Nullable HeapClaim<?, ?> writer) {
    EvictionRule current = store.rule;
    if (current.policy() != policy) {
      return false;
    }
    for (var node = store.table.chainOf(hash); node != null; node = node.next) {
      if (node.hash == hash
          && current.ranking().stillDeserves(node, score)
          && store.evict(node, writer)) {
        current.ranking().evicted(node);
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("unchecked") // A node goes back only to the store that it came from.
  private static HeapStore<Object, Object> erase(HeapStore<?, ?> store) {
    return (HeapStore<Object, Object>) store;
  }
}
