package io.ebbcache.store.heap;

import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The directory of a segment's keys whose own bucket was full, because many keys share a hash code.
 *
 * <p>Their nodes are scattered over the segment under random hashes, so that sampling, expiry and
 * resizing treat them like any other. Only lookup by key comes here, where the JDK's map keeps
 * colliding keys in a tree. Changes are made under the segment's lock.
 */
final class Crowd<K, V> {
  /** Set in the hash of a scattered node, and in no other. */
  static final int MARK = 1;

  private volatile ConcurrentHashMap<K, Node<K, V>> nodes = new ConcurrentHashMap<>();
  private int members;

  /** Returns a random hash in the same segment as {@code hash}. */
  static int scatter(int hash, int random) {
    int segmentMask = ~(-1 >>> Buckets.SEGMENT_BITS);
    return (hash & segmentMask) | (random & ~segmentMask) | MARK;
  }

  @Nullable Node<K, V> find(Object key) {
    Node<K, V> node = nodes.get(key);
    return node == null || node.state == Node.DEAD ? null : node;
  }

  void add(Node<K, V> node) {
    nodes.put(node.key, node);
    members++;
  }

  /** Forgets the node, and returns whether any member is left. */
  boolean remove(Node<K, V> node) {
    members--;
    if (!nodes.remove(node.key, node) && nodes.size() > 2 * members) {
      // A key that was mutated cannot be found to be removed. Shed those once they are the most.
      var kept = new ConcurrentHashMap<K, Node<K, V>>();
      for (Node<K, V> other : nodes.values()) {
        if (other != node && other.state != Node.DEAD) {
          kept.put(other.key, other);
        }
      }
      nodes = kept;
    }
    return members > 0;
  }
}
