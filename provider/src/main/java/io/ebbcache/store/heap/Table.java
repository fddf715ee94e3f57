package io.ebbcache.store.heap;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chained hash table of {@link Node}s whose reads take no lock.
 *
 * <p>It is split into {@link Segment}s, so that writers seldom meet and a resize moves only a small
 * share. The segments' arrays are published here, apart from their locks, so that a hit touches no
 * memory that writers of other keys dirty.
 */
final class Table<K, V> {
  static final int SEGMENTS = 1 << Buckets.SEGMENT_BITS;

  /** 2^32 over the golden ratio: it spreads runs of hash codes evenly over the top bits. */
  private static final int GOLDEN = 0x9E3779B9;

  private static final VarHandle BUCKETS = MethodHandles.arrayElementVarHandle(Node[][].class);

  private final Node<K, V>[][] buckets;
  private final Segment<K, V>[] segments;

  /** The arrays' lengths. They are only a hint, so races are harmless. */
  private final int[] lengths = new int[SEGMENTS];

  private final Environment environment;
  private final boolean sliding;

  /** Keeps one table's order of iteration from piling up in another that it is copied into. */
  private final int seed;

  @SuppressWarnings("unchecked")
  Table(Environment environment, boolean sliding) {
    this.environment = environment;
    this.sliding = sliding;
    this.seed = environment.random();
    this.buckets = (Node<K, V>[][]) new Node<?, ?>[SEGMENTS][];
    this.segments = (Segment<K, V>[]) new Segment<?, ?>[SEGMENTS];
    for (int i = 0; i < SEGMENTS; i++) {
      segments[i] = new Segment<>(this, i);
      publish(i, segments[i].newest());
    }
  }

  static int segmentOf(int hash) {
    return hash >>> (Integer.SIZE - Buckets.SEGMENT_BITS);
  }

  @Nullable Node<K, V> find(K key) {
    int hash = hash(key);
    Node<K, V>[] searched = buckets(segmentOf(hash));
    Node<K, V> node = Buckets.searchChain(chainIn(searched, hash), hash, key);
    return node != null ? node : segments[segmentOf(hash)].findElsewhere(searched, hash, key);
  }

  /** Returns the chain that holds the nodes with this hash. It may miss them during a resize. */
  @Nullable Node<K, V> chainOf(int hash) {
    return chainIn(buckets(segmentOf(hash)), hash);
  }

  /**
   * Guessing that the hint is right, the processor fetches the head and the length side by side.
   */
  private @Nullable Node<K, V> chainIn(Node<K, V>[] searched, int hash) {
    int hint = lengths[segmentOf(hash)];
    int likely = Buckets.indexOf(hash, hint);
    return hint == searched.length
        ? Buckets.head(searched, likely)
        : Buckets.chainOf(searched, hash);
  }

  /** Adds an empty, claimed node, or returns null if the key has a node. */
  @Nullable Node<K, V> insert(K key, long claim) {
    int hash = hash(key);
    return segments[segmentOf(hash)].insert(key, hash, claim);
  }

  private int hash(K key) {
    return ((key.hashCode() ^ seed) * GOLDEN) & ~Crowd.MARK;
  }

  Segment<K, V> segment(int number) {
    return segments[number];
  }

  Segment<K, V> segmentOf(Node<K, V> node) {
    return segments[segmentOf(node.hash)];
  }

  Node<K, V>[] buckets(int segment) {
    Node<K, V>[] published = buckets[segment];
    VarHandle.acquireFence();
    return published;
  }

  void publish(int segment, Node<K, V>[] resized) {
    lengths[segment] = resized.length;
    BUCKETS.setVolatile(buckets, segment, resized);
  }

  Node<K, V> newNode(K key, int hash, long claim) {
    return sliding ? new Node.Sliding<>(key, hash, claim) : new Node<>(key, hash, claim);
  }

  int random() {
    return environment.random();
  }

  /** Starts a walk that meets every node that stays in the table exactly once. */
  Walk walk() {
    return new Walk();
  }

  /** A walk in the order of hashes, a few buckets at a time. */
  final class Walk {
    private static final int STRIDE = 256;
    private static final long END = 1L << Integer.SIZE;

    private final List<Node<K, V>> batch = new ArrayList<>();
    private int taken;
    private long position;

    /** Returns the next node, or null at the end. */
    @Nullable Node<K, V> next() {
      while (taken == batch.size()) {
        if (position == END) {
          return null;
        }
        batch.clear();
        taken = 0;
        position = segments[segmentOf((int) position)].collect(position, STRIDE, batch);
      }
      return batch.get(taken++);
    }
  }
}
