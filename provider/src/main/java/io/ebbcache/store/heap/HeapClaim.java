package io.ebbcache.store.heap;

import io.ebbcache.store.Admission;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Lifetime;
import io.ebbcache.store.heap.Evictor.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * A claim on a node, and the room that has been charged for what will be written to it.
 *
 * <p>The claim is a bit in the node, so it holds up no other key. A key that is absent gets an
 * empty node for the purpose. While it is held, readers may still move the deadline and a clear may
 * void the node, which is why even the holder changes the state by compare-and-set.
 */
sealed class HeapClaim<K, V> implements Claim<V> permits CallbackClaim {
  final HeapStore<K, V> store;
  final Node<K, V> node;
  boolean voided;

  private @Nullable V value;
  private long now = HeapStore.UNREAD;
  private long weight;
  private long reservedBytes;
  private int reservedEntries;
  private boolean shielding;
  private boolean released;

  HeapClaim(HeapStore<K, V> store, Node<K, V> node) {
    this.store = store;
    this.node = node;
  }

  /** Takes the snapshot of a node that was in this state. An entry that has expired leaves here. */
  final HeapClaim<K, V> open(long state) {
    long deadline = Node.deadline(state);
    V current = deadline == 0 ? null : node.value;
    if (current != null && !store.clock.isDistant(deadline)) {
      now = store.clock.now();
      if (deadline <= now && expire(current)) {
        current = null;
      }
    }
    // Closing voids the nodes that it finds; this one may have come too late for that.
    voided = store.closed;
    see(current);
    return this;
  }

  private boolean expire(V current) {
    try {
      // If a clear got there first, the value is gone all the same.
      return store.expire(node, current, now, true) || Node.isEmpty(node.state);
    } catch (RuntimeException | Error failure) {
      release();
      throw failure;
    }
  }

  /** Returns the time, which a brief claim reads at most once. */
  long now() {
    if (now == HeapStore.UNREAD) {
      now = store.clock.now();
    }
    return now;
  }

  /** Returns the weight of the value that room is being made for. */
  final long weight() {
    return weight;
  }

  void see(@Nullable V current) {
    value = current;
  }

  @Override
  public final @Nullable V value() {
    return value;
  }

  @Override
  public final void restart() {
    long state = takeOverVoid();
    voided = store.closed;
    if (Node.isEmpty(state)) {
      see(null);
    }
  }

  /** Makes the claim as good as new, and returns the node's state. A brief one still is. */
  long takeOverVoid() {
    return node.state;
  }

  @Override
  public final long timeToLive() {
    return store.clock.remaining(Node.deadline(node.state));
  }

  @Override
  public final Admission reserve(V update, @Nullable Lifetime lifetime, boolean force) {
    weight = store.scale.weigh(node.key, update);
    long state = node.state;
    int entries = Node.isEmpty(state) ? 1 : 0;
    long bytes = weight - Node.weight(state);
    Admission admission = Admission.ADMITTED;
    if (entries > 0 || bytes > 0) {
      boolean expires =
          lifetime == null ? Node.expires(state) : lifetime.millis() != Lifetime.UNLIMITED;
      admission = makeRoom(entries, bytes, expires ? Node.LATEST : Node.NEVER);
    }
    return force && !admission.hasRoom() ? forceRoom(entries, bytes) : admission;
  }

  private Admission makeRoom(int entries, long bytes, long deadline) {
    MemoryBudget budget = store.budget;
    Candidates candidates = store.rule.candidates();
    if (bytes > 0 && budget.dwarfedBy(weight)) {
      return candidates == Candidates.NONE ? Admission.REFUSED : Admission.EVICTED;
    }
    int waits = 0;
    Outcome outcome = Outcome.FREED;
    for (Meter full = charge(entries, bytes); full != null; full = charge(entries, bytes)) {
      // Each verdict is followed by one more try, for room that others freed during the search.
      Evictor evictor = budget.owns(full) ? store.evictor : store.heap.evictor;
      if (outcome == Outcome.NOTHING) {
        // Shields hold their room only for a while, which is no reason to fail an evicting cache.
        return candidates.include(deadline) && evictor.meetsShields()
            ? Admission.EVICTED
            : Admission.REFUSED;
      }
      if (outcome == Outcome.BUSY) {
        if (waits == Backoff.PATIENCE) {
          return candidates.include(deadline) ? Admission.EVICTED : Admission.REFUSED;
        }
        Backoff.pause(waits++);
      }
      outcome = evictor.free(full, this);
    }
    if (candidates == Candidates.WITH_DEADLINE) {
      store.sweeper.watch(node, deadline); // Shows other writers that a candidate is on its way.
    }
    return Admission.ADMITTED;
  }

  /** Tops the reservation up to these amounts, or returns the meter that has no room. */
  private @Nullable Meter charge(int entries, long bytes) {
    int moreEntries = Math.max(0, entries - reservedEntries);
    long moreBytes = Math.max(0, bytes - reservedBytes);
    Meter full = store.budget.tryCharge(moreEntries, moreBytes);
    if (full == null) {
      reservedEntries += moreEntries;
      reservedBytes += moreBytes;
    }
    return full;
  }

  private Admission forceRoom(int entries, long bytes) {
    store.budget.charge(entries - reservedEntries, Math.max(0, bytes) - reservedBytes);
    reservedEntries = entries;
    reservedBytes = Math.max(0, bytes);
    return Admission.ADMITTED;
  }

  /**
   * Takes over a victim's room, and returns false if it must be refunded instead. Passing it on
   * keeps other writers from snatching it, and a full cache's counters from changing at all.
   */
  final boolean inherit(HeapStore<?, ?> from, long bytes) {
    if (from != store || store.budget.isOver()) {
      return false;
    }
    if (reservedEntries == 0 && Node.isEmpty(node.state)) {
      reservedEntries = 1;
    } else {
      store.budget.charge(-1, 0);
    }
    reservedBytes += bytes;
    return true;
  }

  /** Returns whether others hold room in a store where a sample met this many claimed nodes. */
  final boolean hasRivals(HeapStore<?, ?> other, int claimed) {
    if (other != store) {
      return claimed > 0;
    }
    int own = reservedEntries + (Node.isEmpty(node.state) ? 0 : 1);
    // A sample of keys with a deadline need not have met this claim's own node.
    boolean metSelf = store.rule.candidates() == Candidates.ALL || Node.expires(node.state);
    return claimed > (metSelf ? 1 : 0) && store.budget.entries.used() > own;
  }

  @Override
  public final boolean write(V update, @Nullable Lifetime lifetime) {
    if (lifetime != null && lifetime.millis() == 0) {
      boolean expired = store.expire(node, update, Node.NEVER, true);
      see(null);
      return expired;
    }
    if (voided || (lifetime == null && Node.isEmpty(node.state))) {
      return false;
    }
    long deadline = lifetime == null ? 0 : start(lifetime);
    long state = node.state;
    while (deadline != 0
        && deadline < Node.deadline(state)
        && !store.moveDeadline(node, state, deadline)) {
      state = node.state;
    }
    if (!shielding) {
      store.shields.lift(node);
    }
    if (Node.isEmpty(state)) {
      store.rule.ranking().created(node);
    } else {
      store.rule.ranking().updated(node);
    }
    node.setValue(update);
    boolean written = publish(deadline);
    if (written) {
      see(update);
    } else {
      store.shields.lift(node);
    }
    return written;
  }

  /** Sets the weight, and the deadline unless it is 0. A brief claim ends in the same step. */
  private boolean publish(long deadline) {
    long state;
    long update;
    do {
      state = node.state;
      if ((state & Node.VOIDED) != 0) {
        return false;
      }
      long flags = (Node.flags(state) & ~Node.BRIEF) | (state & Node.FIXED);
      update = Node.pack(deadline == 0 ? Node.deadline(state) : deadline, weight, flags);
    } while (!node.casState(state, update));
    released = !Node.isClaimed(update);
    reservedEntries -= Node.isEmpty(state) ? 1 : 0;
    reservedBytes -= weight - Node.weight(state);
    settle();
    store.changed(node, state, update);
    return true;
  }

  /** Starts a lifetime now: sets the node's ceiling, and returns its deadline. */
  private long start(Lifetime lifetime) {
    long start = 0;
    if (lifetime.millis() != Lifetime.UNLIMITED) {
      start = store.clock.startsAtTick(lifetime) ? store.clock.lastTick() : now();
    }
    if (node instanceof Node.Sliding<K, V> sliding) {
      sliding.restrict(Clock.deadline(start, lifetime.ceiling()), lifetime.fixed());
    }
    return Clock.deadline(start, lifetime.millis());
  }

  /** Charges an entry that was stored unweighed, whatever the limit. */
  final void reweigh() {
    if (value != null) {
      weight = store.scale.weigh(node.key, value);
      publish(0);
    }
  }

  @Override
  public final boolean isOverLimit() {
    return store.budget.isOver();
  }

  @Override
  public final void shield(long millis) {
    shielding = true;
    store.shields.raise(node, millis);
  }

  @Override
  public boolean remove() {
    see(null);
    return store.remove(node, Node.NEVER);
  }

  @Override
  public final void access() {
    store.access(node, value, HeapStore.UNREAD);
  }

  @Override
  public final void expireAfter(Lifetime lifetime) {
    long deadline = start(lifetime);
    long state = node.state;
    while (!Node.isEmpty(state) && !store.moveDeadline(node, state, deadline)) {
      state = node.state;
    }
  }

  @Override
  public final void release() {
    settle();
    if (!released) {
      released = true;
      unclaim();
    }
  }

  /** Refunds what was reserved and not used. */
  private void settle() {
    if (reservedEntries != 0 || reservedBytes != 0) {
      store.budget.charge(-reservedEntries, -reservedBytes);
      reservedEntries = 0;
      reservedBytes = 0;
    }
  }

  void unclaim() {
    store.unclaim(node);
  }
}
