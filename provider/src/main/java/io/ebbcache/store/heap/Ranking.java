package io.ebbcache.store.heap;

/** The order in which a policy evicts, and what it keeps in a node's stamp to know that order. */
interface Ranking {
  /**
   * Scores lie strictly between this and its negation, which leaves a {@link Shortlist} its low
   * bits.
   */
  long BELOW_ALL = -1L << 59;

  /** Returns how good a victim the node is: the highest goes first. */
  long score(Node<?, ?> node);

  /** Returns whether a node that was pooled with this score is still that good a victim. */
  default boolean stillDeserves(Node<?, ?> node, long score) {
    return score(node) >= score;
  }

  default void created(Node<?, ?> node) {}

  /** Notes a hit. It runs with no lock, and should store the stamp only when that changes. */
  default void read(Node<?, ?> node) {}

  default void updated(Node<?, ?> node) {
    read(node);
  }

  /** Notes that a node was evicted for its score. */
  default void evicted(Node<?, ?> node) {}

  /** Returns how many keys are worth sampling for one victim, given the setting. */
  default int samples(int setting) {
    return setting;
  }

  /** Returns the bytes that it keeps for each entry outside the node. */
  default int bytesPerEntry() {
    return 0;
  }

  /** Ranks by the time left to live. */
  final class NearestDeadline implements Ranking {
    @Override
    public long score(Node<?, ?> node) {
      return -Node.deadline(node.state);
    }
  }

  /** Ranks by lot. */
  record Chance(Environment environment) implements Ranking {
    @Override
    public long score(Node<?, ?> node) {
      return environment.random();
    }

    @Override
    public boolean stillDeserves(Node<?, ?> node, long score) {
      return true;
    }

    @Override
    public int samples(int setting) {
      return 1;
    }
  }
}
