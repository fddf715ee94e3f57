package io.ebbcache.store.heap;

/**
 * Ranks by the logical time of the last use.
 *
 * <p>The clock ticks about 256 times while a cache turns over once. That is finer than a sample can
 * tell, yet coarse enough that most hits on a hot key find its stamp current and write nothing.
 * Where a few entries fill the limit every use ticks, so the order is exact.
 */
sealed class Recency implements Ranking {
  static final int TICKS_PER_TURNOVER = 256;
  private static final int FEW_ENTRIES = 128;

  private final HeapStore<?, ?> store;
  private final RecencyClock clock;
  private boolean exact;

  Recency(HeapStore<?, ?> store) {
    this.store = store;
    this.clock = store.heap.recency;
  }

  /** Counts only writes as uses. */
  static final class OfWrites extends Recency {
    OfWrites(HeapStore<?, ?> store) {
      super(store);
    }

    @Override
    public void read(Node<?, ?> node) {}
  }

  /** The stamp holds the low half of the time; the score is the whole time, negated. */
  @Override
  public long score(Node<?, ?> node) {
    int stamp = node.stamp;
    long now = clock.now();
    return Integer.toUnsignedLong((int) now - stamp) - now;
  }

  @Override
  public void created(Node<?, ?> node) {
    if (store.heap.chance(TICKS_PER_TURNOVER, store.budget.entries.used())) {
      exact = store.budget.isTight(FEW_ENTRIES);
      node.stamp = (int) (exact ? clock.advance() : clock.creep());
    } else {
      node.stamp = (int) clock.now();
    }
  }

  @Override
  public void read(Node<?, ?> node) {
    updated(node);
  }

  @Override
  public void updated(Node<?, ?> node) {
    if (!clock.isFresh(node.stamp)) {
      node.stamp = (int) (exact ? clock.advance() : clock.now());
    }
  }
}
