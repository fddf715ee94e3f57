package io.ebbcache.store.heap;

import io.ebbcache.MaxmemoryPolicy;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The best victims that recent samples have shown, from all caches with one policy. Keeping them
 * from one eviction to the next brings a sample of five close to the exact order. One thread uses a
 * pool at a time.
 *
 * <p>Sampling costs what the processor guesses wrong, so keys that pass the bar are noted with no
 * branch and ranked afterwards, and one sample may be taken for several evictions.
 */
final class EvictionPool implements Candidates.Sampler<Object, Object> {
  /** With this many victims in hand, a key that is weaker than all of them is not worth ranking. */
  private static final int PLENTY = 5;

  /** More than any sample of the default size has, so that ranking stays out of its loop. */
  private static final int MOST_UNRANKED = 64;

  private final MaxmemoryPolicy policy;
  private final AtomicBoolean taken = new AtomicBoolean();
  private final Shortlist victims = new Shortlist();

  /** How many keys have been sampled for evictions that are yet to come. */
  private int ahead;

  // The sample being taken.
  private final long[] scores = new long[MOST_UNRANKED];
  private final int[] hashes = new int[MOST_UNRANKED];
  private int unranked;
  private long bar;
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

  /**
   * Merges a sample of the store into the pool, enough for so many evictions, unless an earlier one
   * still covers this. Returns false if the store had no key to offer; {@link #claimed} tells why.
   */
  @SuppressWarnings("ReferenceEquality")
  boolean sample(HeapStore<?, ?> store, EvictionRule itsRule, int samples, int evictions) {
    if (evictions == 1 || victims.size() == 0) {
      ahead = 0;
    } else if (ahead >= samples) {
      ahead -= samples;
      return true;
    }
    if (source != store || rule != itsRule) {
      source = store;
      rule = itsRule;
    }
    int goal = samples * evictions - ahead;
    wanted = goal;
    claimed = 0;
    setBar();
    rule.candidates().sample(erase(store).table, this);
    rank();
    // Where candidates are so few that the sample ran out, the next may well be a new one.
    ahead = wanted > 0 ? 0 : samples * (evictions - 1) - wanted;
    return wanted < goal;
  }

  /** Returns how many nodes the last sample passed over because they were being written. */
  int claimed() {
    return claimed;
  }

  @Override
  public int wanted() {
    return wanted;
  }

  @Override
  public void take(Node<Object, Object> node) {
    long state = node.state;
    if (Node.isClaimed(state) || state == Node.DEAD) {
      claimed++;
    } else if (!source.shields.protects(node)) {
      wanted--;
      note(rule.ranking().score(node), node.hash);
    }
  }

  private void note(long score, int hash) {
    scores[unranked] = score;
    hashes[unranked] = hash;
    unranked += (int) ((bar - score) >>> (Long.SIZE - 1)); // One if the score is above the bar.
    if (unranked == scores.length) {
      rank();
      setBar();
    }
  }

  private void rank() {
    for (int i = 0; i < unranked; i++) {
      victims.add(scores[i], source, hashes[i]);
    }
    unranked = 0;
  }

  private void setBar() {
    bar = victims.size() >= PLENTY ? victims.weakestScore() - 1 : Ranking.BELOW_ALL;
  }

  /** Evicts the best victim that still deserves it, and returns false if there is none. */
  boolean evictBest(@Nullable HeapClaim<?, ?> writer) {
    return evictBestAbove(Ranking.BELOW_ALL, writer);
  }

  /** Does the same among the victims that score more than this. */
  boolean evictBestAbove(long least, @Nullable HeapClaim<?, ?> writer) {
    while (victims.size() > 0 && victims.bestScore() > least) {
      HeapStore<?, ?> store = victims.bestStore();
      int hash = victims.bestHash();
      long score = victims.bestScore();
      victims.dropBest();
      if (evict(erase(store), hash, score, writer)) {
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
