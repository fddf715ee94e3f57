package io.ebbcache.store.heap;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * How a thread comes to hold a key: by taking its node, adding one, re-entering or waiting.
 *
 * <p>A claim's snapshot is of the state in which the node was taken. A clear that comes just after
 * voids the holder's write, so the holder must still see the value from before that clear.
 */
final class Claims {
  /** A callback holds the node, this thread's or another's. No node is ever in this state. */
  private static final long HELD = Node.BRIEF | Node.CALLBACK;

  private Claims() {}

  /** Claims the key as {@link Node#BRIEF} or {@link Node#CALLBACK}, however long that takes. */
  static <K, V> HeapClaim<K, V> take(HeapStore<K, V> store, K key, long kind) {
    return requireNonNull(take(store, key, kind, true));
  }

  /** Claims the key, or returns null if another thread's callback holds it and {@code !wait}. */
  static <K, V> @Nullable HeapClaim<K, V> take(
      HeapStore<K, V> store, K key, long kind, boolean wait) {
    K kept = null;
    Node<K, V> node;
    long state;
    do {
      node = store.table.find(kept != null ? kept : key);
      if (node != null) {
        state = seize(node, kind, wait);
      } else {
        kept = kept != null ? kept : store.owner.retain(key);
        node = store.table.insert(kept, kind);
        state = kind;
      }
    } while (node == null || state == Node.DEAD);
    return open(store, node, state, kind);
  }

  /** Claims the node for a callback, or returns null if it is dead. */
  static <K, V> @Nullable HeapClaim<K, V> take(HeapStore<K, V> store, Node<K, V> node) {
    long state = seize(node, Node.CALLBACK, true);
    return state == Node.DEAD ? null : open(store, node, state, Node.CALLBACK);
  }

  /** Returns the state in which it left the node, {@link Node#DEAD}, or {@link #HELD}. */
  private static long seize(Node<?, ?> node, long kind, boolean wait) {
    for (int attempt = 0; ; attempt++) {
      long state = node.state;
      if (state == Node.DEAD) {
        return state;
      } else if (!Node.isClaimed(state)) {
        if (node.casState(state, state | kind)) {
          return state | kind;
        }
      } else if ((state & Node.BRIEF) != 0) {
        Backoff.pause(attempt);
      } else if (!wait || CallbackClaim.holding(node) != null) {
        return HELD;
      } else if (Backoff.isSpinning(attempt)) {
        Backoff.pause(attempt); // Most callbacks are over sooner than a thread can park.
      } else {
        ClaimWaits.await(node, CallbackClaim.innermost());
      }
    }
  }

  private static <K, V> @Nullable HeapClaim<K, V> open(
      HeapStore<K, V> store, Node<K, V> node, long state, long kind) {
    if (state == HELD) {
      return CallbackClaim.reenter(store, node);
    }
    return kind == Node.BRIEF
        ? new HeapClaim<>(store, node).open(state)
        : new CallbackClaim<>(store, node, null).open(state);
  }
}
