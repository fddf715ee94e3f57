package io.ebbcache.store.heap;

import io.ebbcache.Weigher;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Cursor;
import io.ebbcache.store.Hold;
import io.ebbcache.store.Lifetime;
import io.ebbcache.store.Limits;
import io.ebbcache.store.Store;
import io.ebbcache.store.StoreOwner;
import io.ebbcache.store.Usage;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One cache's entries on the heap: how they are read, and every way in which they leave.
 *
 * <p>Writes go through a {@link HeapClaim}. Expiry and eviction take a brief claim too, but pass
 * over a node that has one. Only {@link Clearing} empties a node that another thread holds.
 */
final class HeapStore<K, V> implements Store<K, V> {
  /** A time that has not been read yet. */
  static final long UNREAD = 0;

  final Heap heap;
  final Clock clock;
  final StoreOwner<K, V> owner;
  final Table<K, V> table;
  final Sweeper<K, V> sweeper;
  final MemoryBudget budget;
  final Evictor evictor;
  final Shields shields;
  final Scale<K, V> scale;
  volatile EvictionRule rule;
  volatile boolean closed;

  private final boolean sliding;
  private final boolean mostExpire;

  /** Counts eternal entries if most expire, or else those that do, so that it seldom changes. */
  private final LongAdder unusual = new LongAdder();

  HeapStore(
      Heap heap,
      StoreOwner<K, V> owner,
      Limits limits,
      @Nullable Weigher<? super K, ? super V> weigher) {
    this.heap = heap;
    this.clock = heap.clock;
    this.owner = owner;
    this.sliding = owner.expiresByAccess();
    this.mostExpire = owner.expiresAsARule();
    this.table = new Table<>(heap.environment, sliding);
    this.sweeper = new Sweeper<>(this, table);
    this.budget = new MemoryBudget(heap.budget);
    this.evictor = new Evictor(heap, budget, sweeper.floor);
    this.shields = new Shields(clock);
    this.scale = new Scale<>(weigher, sliding, owner.storesCopies());
    this.rule = EvictionRule.of(limits.policy(), this);
    evictor.serve(this);
    limit(limits);
  }

  @Override
  public @Nullable V read(K key) {
    Node<K, V> node = table.find(key);
    if (node == null) {
      return null;
    }
    long deadline = Node.deadline(node.state);
    V value = node.value;
    deadline = Math.min(deadline, Node.deadline(node.state));
    long now = UNREAD;
    if (!clock.isDistant(deadline)) {
      now = clock.now();
    }
    return value != null && now < deadline && access(node, value, now) ? value : readAgain(node);
  }

  private @Nullable V readAgain(Node<K, V> node) {
    V value;
    do {
      value = settledValue(node, true);
    } while (value != null && !access(node, value, UNREAD));
    return value;
  }

  /** Reads a node that may be expired or changing, and removes it if it is expired. */
  @Nullable V settledValue(Node<K, V> node, boolean lazily) {
    for (int attempt = 0; ; attempt++) {
      long state = node.state;
      V value = node.value;
      long deadline = Math.min(Node.deadline(state), Node.deadline(node.state));
      if (deadline == 0) {
        return null;
      }
      long now = clock.isDistant(deadline) ? UNREAD : clock.now();
      if (now < deadline) {
        if (value != null) {
          return value;
        }
      } else if ((state & Node.CALLBACK) != 0
          ? node.state == state
          : expireIfDue(node, now, lazily)) {
        return null;
      } else {
        Backoff.pause(attempt); // A writer that found it live may be about to renew it.
      }
    }
  }

  @Override
  public long timeToLive(K key) {
    Node<K, V> node = table.find(key);
    if (node == null) {
      return 0;
    }
    long remaining = clock.remaining(Node.deadline(node.state));
    if (remaining > 0 || settledValue(node, true) == null) {
      return remaining;
    }
    return Math.max(1, clock.remaining(Node.deadline(node.state)));
  }

  /** Records a read, and returns false if it comes too late to renew that value. */
  boolean access(Node<K, V> node, @Nullable V value, long now) {
    rule.ranking().read(node);
    return slide(node, value, now);
  }

  /** Moves the deadline of a value that was read; false if it has expired or left since. */
  boolean slide(Node<K, V> node, @Nullable V value, long time) {
    Lifetime lifetime = sliding ? owner.lifetimeOnAccess() : null;
    return lifetime == null || slide((Node.Sliding<K, V>) node, value, time, lifetime);
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean slide(Node.Sliding<K, V> node, @Nullable V value, long time, Lifetime lifetime) {
    long now = time;
    while (true) {
      long state = node.state;
      long ceiling = node.ceiling;
      boolean fixed = (state & Node.FIXED) != 0;
      if (fixed || node.value != value) {
        return fixed;
      }
      long current = Node.deadline(state);
      // A reader that was held up must not undo a later reader's renewal.
      if (now == UNREAD || Clock.deadline(now, lifetime.millis()) < current) {
        now = clock.startsAtTick(lifetime) ? clock.lastTick() : clock.now();
      }
      if (current <= now) {
        return clock.isDistant(current);
      }
      long deadline = Math.min(Clock.deadline(now, lifetime.millis()), ceiling);
      if (deadline == current || moveDeadline(node, state, deadline)) {
        return true;
      }
    }
  }

  /** Gives a node that is not empty another deadline, unless its state has changed. */
  boolean moveDeadline(Node<K, V> node, long state, long deadline) {
    long update = Node.withDeadline(state, deadline);
    if (!node.casState(state, update)) {
      return false;
    }
    changed(node, state, update);
    return true;
  }

  /** Keeps the deadline index and the count of expiring keys in step with a node's state. */
  void changed(Node<K, V> node, long before, long after) {
    if (isUnusual(before) != isUnusual(after)) {
      unusual.add(isUnusual(after) ? 1 : -1);
    }
    if (Node.expires(after)
        && (Node.isEmpty(before) || Node.deadline(after) < Node.deadline(before))) {
      sweeper.watch(node, Node.deadline(after));
    }
  }

  private boolean isUnusual(long state) {
    return !Node.isEmpty(state) && Node.expires(state) != mostExpire;
  }

  @Override
  public Claim<V> claim(K key, Hold hold) {
    return Claims.take(this, key, hold == Hold.BRIEF ? Node.BRIEF : Node.CALLBACK);
  }

  @Override
  public @Nullable Claim<V> tryClaim(K key) {
    return Claims.take(this, key, Node.CALLBACK, false);
  }

  /**
   * Empties a node that the caller has claimed, if its deadline is at most {@code dueBy}, and
   * returns the state that it had, or an empty one. The caller owes the refund.
   */
  long empty(Node<K, V> node, long dueBy) {
    while (true) {
      long state = node.state;
      if (Node.isEmpty(state) || Node.deadline(state) > dueBy) {
        return Node.DEAD;
      }
      if (node.casState(state, Node.flags(state))) {
        node.setValue(null);
        shields.lift(node);
        changed(node, state, Node.DEAD);
        return state;
      }
    }
  }

  /** Empties a claimed node as {@link #empty} does, refunds it and returns whether it did. */
  boolean remove(Node<K, V> node, long dueBy) {
    long state = empty(node, dueBy);
    if (Node.isEmpty(state)) {
      return false;
    }
    budget.charge(-1, -Node.weight(state));
    return true;
  }

  /** The way out for every expired entry. The caller holds the claim. */
  boolean expire(Node<K, V> node, @Nullable V value, long dueBy, boolean lazily) {
    if (value == null || !remove(node, dueBy)) {
      return false;
    }
    owner.expired(node.key, value, lazily);
    return true;
  }

  /** Removes the entry if it has expired and nobody holds it. */
  boolean expireIfDue(Node<K, V> node, long now, boolean lazily) {
    if (Node.deadline(node.state) > now || !node.tryClaim()) {
      return false;
    }
    try {
      return expire(node, node.value, now, lazily);
    } finally {
      unclaim(node);
    }
  }

  /** The way out for every evicted entry. A writer to this store inherits the room. */
  boolean evict(Node<K, V> node, @Nullable HeapClaim<?, ?> writer) {
    if (!node.tryClaim()) {
      return false;
    }
    try {
      V value = node.value;
      if (value == null
          || !rule.candidates().include(Node.deadline(node.state))
          || shields.protects(node)) {
        return false;
      }
      long state = empty(node, Node.NEVER);
      if (Node.isEmpty(state)) {
        return false;
      }
      if (writer == null || !writer.inherit(this, Node.weight(state))) {
        budget.charge(-1, -Node.weight(state));
      }
      owner.evicted(node.key, value);
      return true;
    } finally {
      unclaim(node);
    }
  }

  /** Returns false if it is certain that the policy has nothing here to evict. */
  boolean mayEvict() {
    Candidates candidates = rule.candidates();
    return candidates.include(sweeper.floor.get()) && budget.entries.used() > shields.count();
  }

  /** Ends the caller's claim. A node that is empty leaves the table. */
  void unclaim(Node<K, V> node) {
    long state = node.state;
    while (!Node.isEmpty(state)) {
      if (node.casState(state, Node.withoutFlags(state))) {
        ClaimWaits.wake(node, state);
        return;
      }
      state = node.state;
    }
    try {
      node.setValue(null);
      table.segmentOf(node).unlink(node);
    } finally {
      ClaimWaits.wake(node, node.bury());
    }
  }

  @Override
  public Cursor<K, V> cursor() {
    return new HeapCursor<>(this);
  }

  @Override
  public long clear() {
    return Clearing.clear(this);
  }

  @Override
  public List<K> voidCreations() {
    return Clearing.voidCreations(this);
  }

  @Override
  public void limit(Limits limits) {
    if (limits.policy() != rule.policy()) {
      rule = EvictionRule.of(limits.policy(), this);
    }
    if (rule.candidates() != Candidates.NONE) {
      heap.evicts = true;
    }
    scale.setPolicyOverhead(rule.ranking().bytesPerEntry());
    budget.aimFor(limits);
    startCycleIfRanked();
  }

  /** The cycle's ticks tell apart the reads of a spell with no writes. */
  void startCycleIfRanked() {
    if ((rule.ranking() instanceof Recency || rule.ranking() instanceof Adaptive)
        && budget.isLimited()) {
      heap.startCycle();
    }
  }

  @Override
  public void trim() {
    weighIfLimited();
    evictor.trim();
  }

  /** Weighs the entries that were stored before any byte limit applied. */
  void weighIfLimited() {
    if (budget.limitsBytes() && scale.switchOn()) {
      var walk = table.walk();
      for (Node<K, V> node = walk.next(); node != null; node = walk.next()) {
        expireIfDue(node, clock.now(), false); // The claim would leave it unannounced.
        HeapClaim<K, V> claim = Claims.take(this, node);
        if (claim != null) {
          try {
            claim.reweigh();
          } finally {
            claim.release();
          }
        }
      }
    }
  }

  @Override
  public Usage usage() {
    // Entries that are being created count too, and are taken to be of the usual kind.
    long entries = budget.entries.used();
    long expires = mostExpire ? entries - unusual.sum() : unusual.sum();
    return new Usage(
        budget.bytes.used(),
        entries,
        Math.max(0, Math.min(entries, expires)),
        sweeper.staleShare(clock.now()),
        sweeper.cycleNanos());
  }

  @Override
  public void close() {
    closed = true;
    clear();
    heap.forget(this);
    evictor.serve(this); // Drops its pools, which refer to keys.
  }
}
