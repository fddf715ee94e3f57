package io.ebbcache.store.heap;

/**
 * The room that a cache's policy may not free, which is what justifies refusing a write.
 *
 * <p>A search for a victim can come back empty only because other writers were passing the room
 * between them while it looked. Pinned entries stay where they are, so counting them is reliable.
 */
final class Pinned<K, V> implements Candidates.Sampler<K, V> {
  /** A cache with this many pinned entries counts as pinned whole, to keep refusals cheap. */
  private static final int MANY = 64;

  private final HeapStore<K, V> store;
  private final Candidates candidates;
  private int entries;
  private long bytes;

  private Pinned(HeapStore<K, V> store, Candidates candidates) {
    this.store = store;
    this.candidates = candidates;
  }

  /** Returns the bytes, or else the entries, that are pinned in the store. */
  static <K, V> long in(HeapStore<K, V> store, boolean inBytes) {
    Candidates candidates = store.rule.candidates();
    long all = (inBytes ? store.budget.bytes : store.budget.entries).used();
    if (all == 0 || candidates == Candidates.NONE) {
      return all;
    }
    if (candidates == Candidates.ALL && store.shields.count() == 0) {
      return 0;
    }
    var pinned = new Pinned<>(store, candidates);
    Candidates.ALL.sample(store.table, pinned);
    return pinned.entries >= MANY ? all : inBytes ? pinned.bytes : pinned.entries;
  }

  @Override
  public int wanted() {
    return MANY - entries;
  }

  @Override
  public void take(Node<K, V> node) {
    long state = node.state;
    if (!candidates.include(Node.deadline(state)) || store.shields.protects(node)) {
      entries++;
      bytes += Node.weight(state);
    }
  }
}
