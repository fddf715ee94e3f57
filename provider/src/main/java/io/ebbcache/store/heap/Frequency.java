package io.ebbcache.store.heap;

/**
 * Ranks by a logarithmic count of uses that decays, and among equals by idleness.
 *
 * <p>A stamp holds the time of the last use in 24 bits and the counter in 8. The counter starts at
 * 5, so that a new key outranks one that has gone cold, and each step up takes more uses than the
 * last. Redis takes a point off per idle minute; a cache on the heap can turn over in a second, so
 * time here is counted in turnovers of whichever limit evicts. Besides that point, each idle period
 * halves the most that a counter can be worth, so that a key that was once very hot is forgotten
 * within a dozen turnovers, not hundreds.
 */
final class Frequency implements Ranking {
  private static final int INITIAL = 5;
  private static final int MAX = 255;
  private static final int COUNTER_BITS = 8;
  private static final int TIME_MASK = -1 >>> COUNTER_BITS;
  private static final int LOG_FACTOR = 2;
  private static final int TICKS_PER_DECAY = 2 * Evictor.TICKS_PER_TURNOVER;

  private final HeapStore<?, ?> store;

  Frequency(HeapStore<?, ?> store) {
    this.store = store;
  }

  @Override
  public long score(Node<?, ?> node) {
    int stamp = node.stamp;
    int now = now();
    return (long) (MAX - counter(stamp, now)) << Integer.SIZE | idle(stamp, now);
  }

  @Override
  public void created(Node<?, ?> node) {
    node.stamp = now() << COUNTER_BITS | INITIAL;
  }

  @Override
  public void read(Node<?, ?> node) {
    int stamp = node.stamp;
    int now = now();
    int counter = counter(stamp, now);
    if (counter < MAX && store.heap.chance(1, Math.max(0, counter - INITIAL) * LOG_FACTOR + 1)) {
      counter++;
    }
    int update = now << COUNTER_BITS | counter;
    if (update != stamp) {
      node.stamp = update;
    }
  }

  private int now() {
    return store.evictor.turnover() + store.heap.evictor.turnover();
  }

  private static int idle(int stamp, int now) {
    return (now - (stamp >>> COUNTER_BITS)) & TIME_MASK;
  }

  private static int counter(int stamp, int now) {
    int periods = idle(stamp, now) / TICKS_PER_DECAY;
    int ceiling = INITIAL + (MAX >> Math.min(periods, COUNTER_BITS));
    return Math.max(0, Math.min(stamp & MAX, ceiling) - periods);
  }
}
