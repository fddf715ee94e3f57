package io.ebbcache.store.heap;

import org.jspecify.annotations.Nullable;

/**
 * A claim under which the application's code runs, and may claim more keys or the same one again.
 *
 * <p>Each thread keeps a stack of these. A claim on a key that the thread holds already is
 * <i>nested</i>: it changes the node as any other does, shows the outer claims what it did, and
 * leaves the node claimed.
 */
final class CallbackClaim<K, V> extends HeapClaim<K, V> {
  /** The top of the stack. It is an array so that an idle thread pins no class loader. */
  private static final ThreadLocal<@Nullable Object[]> STACK =
      ThreadLocal.withInitial(() -> new Object[1]);

  final @Nullable CallbackClaim<?, ?> previous;
  private final @Nullable Object[] stack = STACK.get();
  private final @Nullable CallbackClaim<K, V> outer;

  CallbackClaim(HeapStore<K, V> store, Node<K, V> node, @Nullable CallbackClaim<K, V> outer) {
    super(store, node);
    this.outer = outer;
    this.previous = (CallbackClaim<?, ?>) stack[0];
    stack[0] = this;
  }

  static @Nullable CallbackClaim<?, ?> innermost() {
    return (CallbackClaim<?, ?>) STACK.get()[0];
  }

  /** Returns this thread's innermost claim on the node, if it has one. */
  @SuppressWarnings("unchecked") // A claim on the same node has the same types.
  static <K, V> @Nullable CallbackClaim<K, V> holding(Node<K, V> node) {
    var held = innermost();
    while (held != null && held.node != node) {
      held = held.previous;
    }
    return (CallbackClaim<K, V>) held;
  }

  /** Claims the node again if this thread holds it, and returns null if not. */
  static <K, V> @Nullable HeapClaim<K, V> reenter(HeapStore<K, V> store, Node<K, V> node) {
    CallbackClaim<K, V> held = holding(node);
    if (held == null) {
      return null;
    }
    var nested = new CallbackClaim<>(store, node, held);
    return nested.open(nested.takeOverVoid());
  }

  /** A clear voids the writes that began before it, which this one did not. */
  @Override
  long takeOverVoid() {
    long state = node.state;
    for (; (state & Node.VOIDED) != 0; state = node.state) {
      voidOuterWrites();
      node.casState(state, state & ~Node.VOIDED);
    }
    return state;
  }

  private void voidOuterWrites() {
    for (var claim = outer; claim != null; claim = claim.outer) {
      claim.voided = true;
    }
  }

  /** The callback may have run for minutes since the time was last read. */
  @Override
  long now() {
    return store.clock.now();
  }

  @Override
  void see(@Nullable V current) {
    super.see(current);
    if (outer != null) {
      outer.see(current);
    }
  }

  /** What an outer callback is computing began before this removal, and must not outlast it. */
  @Override
  public boolean remove() {
    voidOuterWrites();
    return super.remove();
  }

  @Override
  void unclaim() {
    stack[0] = previous;
    if (outer == null) {
      super.unclaim();
    }
  }
}
