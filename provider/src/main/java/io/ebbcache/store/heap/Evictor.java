package io.ebbcache.store.heap;

import io.ebbcache.MaxmemoryPolicy;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Frees room under one budget: a cache's own, or the one that a manager's caches share.
 *
 * <p>Expired entries go first. Failing those, a {@link Lottery} draws a cache by its size, a sample
 * of that cache joins the pool of its policy, and the pool's best goes. So caches with one policy
 * are ranked against each other, each policy gives by what it holds, and the work does not grow
 * with the number of caches. Writers evict side by side, each with a pool of its own, and never
 * wait for a claimed key.
 */
final class Evictor {
  /** How often {@link #turnover} advances while as many entries are evicted as are held. */
  static final int TICKS_PER_TURNOVER = 64;

  /** One sample is sized for up to this many evictions. With more, the pool too often runs dry. */
  private static final int MOST_AT_ONCE = 5;

  /** It is sized for one more for each this many entries, so that few are newer than it. */
  private static final int ENTRIES_PER_EXTRA = 256;

  private static final int POLICIES = MaxmemoryPolicy.values().length;
  private static final int STRIPES =
      Integer.highestOneBit(Math.min(32, Runtime.getRuntime().availableProcessors()) * 2);

  /** What came of an attempt to free room. */
  enum Outcome {
    FREED,
    /** All that may be evicted is being written. */
    BUSY,
    NOTHING
  }

  private final Heap heap;
  private final MemoryBudget budget;
  private final Floor floor;
  private final AtomicInteger turnover = new AtomicInteger();
  private volatile Scope scope = new Scope(new HeapStore<?, ?>[0]);

  /** The caches under the budget, with all that refers to them, to be let go of together. */
  private static final class Scope {
    final HeapStore<?, ?>[] stores;
    final AtomicReferenceArray<@Nullable EvictionPool> pools =
        new AtomicReferenceArray<>(POLICIES * STRIPES);
    volatile @Nullable Lottery lottery;

    /** Where an expired entry was last found. It is only a hint, so races are harmless. */
    int lastDue;

    Scope(HeapStore<?, ?>[] stores) {
      this.stores = stores;
    }
  }

  Evictor(Heap heap, MemoryBudget budget, Floor floor) {
    this.heap = heap;
    this.budget = budget;
    this.floor = floor;
  }

  void serve(HeapStore<?, ?>... stores) {
    scope = new Scope(stores);
  }

  /** Returns a time that passes as entries are evicted. */
  int turnover() {
    return turnover.get();
  }

  /** Returns whether some entry under the budget is kept from eviction by a shield. */
  boolean meetsShields() {
    for (HeapStore<?, ?> store : scope.stores) {
      if (store.shields.count() > 0) {
        return true;
      }
    }
    return false;
  }

  /** Evicts down to the budget's new limits, one entry at a time. */
  void trim() {
    trim(budget.entries);
    trim(budget.bytes);
  }

  private void trim(Meter meter) {
    meter.loosen();
    for (int waits = 0; meter.tighten() && waits < Backoff.PATIENCE; ) {
      Outcome outcome = free(meter, null);
      if (outcome == Outcome.NOTHING) {
        break;
      }
      if (outcome == Outcome.BUSY) {
        Backoff.pause(waits++);
      }
    }
    meter.enforce();
  }

  /**
   * Removes an entry to relieve the meter, on behalf of a writer if there is one.
   *
   * <p>It is long on purpose. HotSpot compiles a method of over 325 bytes apart from its callers;
   * compiled into a write, it uses up the budget for inlining before it gets to the sample's loops.
   */
  Outcome free(Meter full, @Nullable HeapClaim<?, ?> writer) {
    Scope current = scope;
    long earliest = floor.get();
    if (!heap.clock.isDistant(earliest)) {
      long now = writer == null ? heap.clock.now() : writer.now();
      if (earliest <= now && expireSome(current, now)) {
        return Outcome.FREED;
      }
    }
    if (!heap.evicts) {
      return Outcome.NOTHING;
    }
    HeapStore<?, ?> drawn = draw(current, full == budget.bytes);
    Outcome outcome = Outcome.NOTHING;
    if (drawn != null) {
      outcome =
          endProbation(current, drawn, writer) ? Outcome.FREED : evictFrom(current, drawn, writer);
    }
    if (outcome != Outcome.FREED && current.stores.length > 1) {
      // The draw was out of date or unlucky: a write is refused only when no cache has a victim.
      outcome = Outcome.NOTHING;
      for (HeapStore<?, ?> store : current.stores) {
        Outcome next = evictFrom(current, store, writer);
        outcome = next == Outcome.NOTHING ? outcome : next;
        if (outcome == Outcome.FREED) {
          current.lottery = null;
          break;
        }
      }
    }
    if (outcome == Outcome.NOTHING && writer != null && fitsBesidePinned(current, full, writer)) {
      return Outcome.BUSY;
    }
    if (outcome == Outcome.FREED && heap.chance(TICKS_PER_TURNOVER, budget.entries.used())) {
      turnover.addAndGet((int) Math.max(1, TICKS_PER_TURNOVER / (budget.entries.used() + 1)));
    }
    return outcome;
  }

  private boolean fitsBesidePinned(Scope current, Meter full, HeapClaim<?, ?> writer) {
    boolean inBytes = full == budget.bytes;
    long room = full.limit() - (inBytes ? writer.weight() : 1);
    for (int i = 0; i < current.stores.length && room >= 0; i++) {
      room -= Pinned.in(current.stores[i], inBytes);
    }
    return room >= 0;
  }

  private boolean expireSome(Scope current, long now) {
    HeapStore<?, ?>[] stores = current.stores;
    for (int i = 0, at = current.lastDue; i < stores.length; i++, at = (at + 1) % stores.length) {
      while (stores[at].sweeper.isDue(now)) {
        if (stores[at].sweeper.expireDue(now, heap.settings.activeExpireKeys()) > 0) {
          current.lastDue = at;
          return true;
        }
      }
    }
    if (floor == heap.floor) {
      heap.raiseFloor();
    }
    return false;
  }

  private @Nullable HeapStore<?, ?> draw(Scope current, boolean byBytes) {
    if (current.stores.length == 1) {
      return current.stores[0];
    }
    Lottery lottery = current.lottery;
    // Dealing takes a step for each cache, so it is done about once in that many draws.
    if (lottery == null
        || lottery.byBytes != byBytes
        || heap.chance(1, current.stores.length + 8)) {
      lottery = new Lottery(current.stores, byBytes);
      current.lottery = lottery;
    }
    return lottery.draw(heap.environment.random());
  }

  /**
   * Among adaptive caches, evicts the writer's next unproven key, or a victim that is a worse bet.
   * A stranger is weighed only against other caches, so that an idle one gives way even to a scan.
   */
  private boolean endProbation(
      Scope current, HeapStore<?, ?> drawn, @Nullable HeapClaim<?, ?> writer) {
    EvictionRule rule = drawn.rule;
    if (!(rule.ranking() instanceof Adaptive)
        || writer == null
        || !(writer.store.rule.ranking() instanceof Adaptive adaptive)) {
      return false;
    }
    Node<?, ?> unproven = adaptive.nextUnproven();
    if (unproven == null) {
      return false;
    }
    if (drawn != writer.store || !Adaptive.isStranger(unproven)) {
      EvictionPool pool = acquirePool(current, drawn, rule);
      try {
        sample(current, pool, drawn, rule);
        if (pool.evictBestAbove(adaptive.expectedScore(unproven), writer)) {
          Adaptive.admit(unproven);
          return true;
        }
      } finally {
        pool.release();
      }
    }
    return adaptive.evict(unproven, writer);
  }

  private Outcome evictFrom(
      Scope current, HeapStore<?, ?> store, @Nullable HeapClaim<?, ?> writer) {
    while (store.mayEvict()) {
      EvictionRule rule = store.rule;
      EvictionPool pool = acquirePool(current, store, rule);
      try {
        boolean sampled = sample(current, pool, store, rule);
        if (pool.evictBest(writer)) {
          return Outcome.FREED;
        }
        if (!sampled) {
          boolean busy =
              writer == null ? pool.claimed() > 0 : writer.hasRivals(store, pool.claimed());
          return busy ? Outcome.BUSY : Outcome.NOTHING;
        }
      } finally {
        pool.release();
      }
    }
    return Outcome.NOTHING;
  }

  /** Caches that share a budget are sampled for each eviction, so that the pool compares them. */
  private boolean sample(
      Scope current, EvictionPool pool, HeapStore<?, ?> store, EvictionRule rule) {
    int samples = rule.ranking().samples(heap.settings.maxmemorySamples());
    long spare = current.stores.length == 1 ? store.budget.entries.used() / ENTRIES_PER_EXTRA : 0;
    return pool.sample(store, rule, samples, (int) Math.min(MOST_AT_ONCE, 1 + spare));
  }

  @SuppressWarnings({"deprecation", "EnumOrdinal"}) // Thread.threadId() came with Java 19.
  private static EvictionPool acquirePool(Scope current, HeapStore<?, ?> store, EvictionRule rule) {
    int first = (int) Thread.currentThread().getId();
    for (int attempt = 0; ; attempt++) {
      int slot = rule.policy().ordinal() * STRIPES + ((first + attempt) & (STRIPES - 1));
      EvictionPool pool = current.pools.get(slot);
      if (pool == null) {
        pool = new EvictionPool(store, rule);
        current.pools.set(slot, pool);
      }
      if (pool.tryAcquire()) {
        return pool;
      }
      Backoff.pause(attempt);
    }
  }
}
