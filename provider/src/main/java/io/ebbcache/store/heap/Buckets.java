package io.ebbcache.store.heap;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Operations on one segment's array of chains.
 *
 * <p>The top bits of a hash choose the segment and the next ones the bucket. Buckets therefore lie
 * in the order of their hashes at every size, and a hash marks a position that survives resizing.
 */
final class Buckets {
  static final int SEGMENT_BITS = 5;

  private static final VarHandle HEAD = MethodHandles.arrayElementVarHandle(Node[].class);

  private Buckets() {}

  @SuppressWarnings("unchecked")
  static <K, V> Node<K, V>[] create(int length) {
    return (Node<K, V>[]) new Node<?, ?>[length];
  }

  /** Returns which of {@code parts} equal parts of its segment the hash falls into. */
  static int indexOf(int hash, int parts) {
    return (int) ((Integer.toUnsignedLong(hash << SEGMENT_BITS) * parts) >>> Integer.SIZE);
  }

  static <K, V> @Nullable Node<K, V> head(Node<K, V>[] buckets, int index) {
    Node<K, V> head = buckets[index];
    VarHandle.acquireFence(); // Unlike a read through the handle, this needs no type checks.
    return head;
  }

  /** Returns which of up to 64 buckets have a chain, with no branch for the CPU to guess. */
  static long occupied(Node<?, ?>[] buckets, int first, int end) {
    long bits = 0;
    for (int i = end - 1; i >= first; i--) {
      bits = bits << 1 | (buckets[i] == null ? 0 : 1);
    }
    return bits;
  }

  static <K, V> void setHead(Node<K, V>[] buckets, int index, @Nullable Node<K, V> node) {
    HEAD.setRelease(buckets, index, node);
  }

  static <K, V> @Nullable Node<K, V> chainOf(Node<K, V>[] buckets, int hash) {
    return head(buckets, indexOf(hash, buckets.length));
  }

  static <K, V> @Nullable Node<K, V> search(Node<K, V>[] buckets, int hash, Object key) {
    return searchChain(chainOf(buckets, hash), hash, key);
  }

  static <K, V> @Nullable Node<K, V> searchChain(@Nullable Node<K, V> first, int hash, Object key) {
    for (var node = first; node != null; node = node.next) {
      if (node.hash == hash && (node.key == key || key.equals(node.key))) {
        return node;
      }
    }
    return null;
  }

  /** Adds a node at the end of its chain: keys that have lasted are the likelier to be sought. */
  static <K, V> void append(Node<K, V>[] buckets, Node<K, V> node) {
    int index = indexOf(node.hash, buckets.length);
    Node<K, V> last = head(buckets, index);
    if (last == null) {
      setHead(buckets, index, node);
      return;
    }
    for (var next = last.next; next != null; next = next.next) {
      last = next;
    }
    last.setNext(node);
  }

  static <K, V> void push(Node<K, V>[] buckets, Node<K, V> node) {
    int index = indexOf(node.hash, buckets.length);
    node.setNext(head(buckets, index));
    setHead(buckets, index, node);
  }

  /** Takes the node out of its chain. It keeps its link, for a reader that stands on it. */
  static <K, V> void cut(Node<K, V>[] buckets, Node<K, V> node) {
    int index = indexOf(node.hash, buckets.length);
    Node<K, V> before = head(buckets, index);
    if (before == node) {
      setHead(buckets, index, node.next);
      return;
    }
    for (; before != null; before = before.next) {
      if (before.next == node) {
        before.setNext(node.next);
        return;
      }
    }
  }

  static <K, V> int chainLength(Node<K, V>[] buckets, int hash) {
    int length = 0;
    for (var node = chainOf(buckets, hash); node != null; node = node.next) {
      length++;
    }
    return length;
  }
}
