package io.ebbcache.store.heap;

import io.ebbcache.MaxmemoryPolicy;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The best victims that recent samples have shown, from all caches with one policy. Keeping them
 * from one eviction to the next brings a sample of five close to the exact order. One thread uses a
 * pool at a time.
 */
final class EvictionPool implements Candidates.Sampler<Object, Object> {
  private static final int SIZE = 16;
  private static final long VACANT = Long.MIN_VALUE;

  private final MaxmemoryPolicy policy;
  private final AtomicBoolean taken = new AtomicBoolean();
  private final long[] scores = new long[SIZE];
  private final Node<Object, Object>[] nodes = Buckets.create(SIZE);
  private final HeapStore<?, ?>[] stores = new HeapStore<?, ?>[SIZE];
  private int weakest;

  // The sample being taken.
  private HeapStore<?, ?> source;
  private EvictionRule rule;
  private int wanted;
  private int claimed;

  EvictionPool(HeapStore<?, ?> store, EvictionRule rule) {
    this.policy = rule.policy();
    this.source = store;
    this.rule = rule;
    Arrays.fill(scores, VACANT);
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
    // Storing a reference costs a garbage collector's barrier, and these seldom change.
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
    if (score > scores[weakest]) {
      scores[weakest] = score;
      nodes[weakest] = node;
      if (stores[weakest] != source) {
        stores[weakest] = source;
      }
      findWeakest();
    }
    // A chain is taken whole, or its oldest keys, which are at its end, might never be seen.
    return --wanted > 0 || node.next != null;
  }

  /** Evicts the best victim that still deserves it, and returns false if there is none. */
  boolean evictBest(@Nullable HeapClaim<?, ?> writer) {
    return evictBestAbove(VACANT, writer);
  }

  /** Does the same among the victims whose score is above the bar. */
  boolean evictBestAbove(long bar, @Nullable HeapClaim<?, ?> writer) {
    for (int best = strongest(); scores[best] > bar; best = strongest()) {
      long score = scores[best];
      Node<Object, Object> node = nodes[best];
      HeapStore<Object, Object> store = erase(stores[best]);
      scores[best] = VACANT;
      Buckets.setHead(nodes, best, null);
      weakest = best;
      EvictionRule current = store.rule;
      if (current.policy() == policy
          && current.ranking().stillDeserves(node, score)
          && store.evict(node, writer)) {
        current.ranking().evicted(node);
        return true;
      }
    }
    return false;
  }

  private void findWeakest() {
    int found = 0;
    long lowest = scores[0];
    for (int i = 1; i < SIZE; i++) {
      long score = scores[i];
      found = score < lowest ? i : found;
      lowest = Math.min(score, lowest);
    }
    weakest = found;
  }

  private int strongest() {
    int found = 0;
    long highest = scores[0];
    for (int i = 1; i < SIZE; i++) {
      long score = scores[i];
      found = score > highest ? i : found;
      highest = Math.max(score, highest);
    }
    return found;
  }

  @SuppressWarnings("unchecked") // A pooled node goes back only to the store that it came from.
  private static HeapStore<Object, Object> erase(HeapStore<?, ?> store) {
    return (HeapStore<Object, Object>) store;
  }
}
