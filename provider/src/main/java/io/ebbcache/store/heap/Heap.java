package io.ebbcache.store.heap;

import io.ebbcache.Weigher;
import io.ebbcache.settings.ManagerSettings;
import io.ebbcache.settings.ManagerSettings.ExpiryClock;
import io.ebbcache.store.Limits;
import io.ebbcache.store.Store;
import io.ebbcache.store.StoreOwner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the stores of one manager share: the clocks, the budget and the expiry cycle. */
public final class Heap {
  final ManagerSettings settings;
  final Environment environment;
  final Clock clock;
  final RecencyClock recency = new RecencyClock();
  final MemoryBudget budget = new MemoryBudget(null);
  final Floor floor = new Floor();
  final Evictor evictor;

  /** Whether any store has ever had a policy that evicts. If not, a refusal need visit none. */
  volatile boolean evicts;

  private final ThreadFactory threads;
  private final long tickNanos;
  private volatile HeapStore<?, ?>[] stores = {};
  private volatile @Nullable Runnable stopCycle;
  private boolean closed;

  /** Creates a heap that starts no thread until it needs one. */
  public Heap(
      ManagerSettings settings, Limits limits, Environment environment, ThreadFactory threads) {
    this.settings = settings;
    this.environment = environment;
    this.threads = threads;
    this.tickNanos = TimeUnit.SECONDS.toNanos(1) / settings.hz();
    this.clock = new Clock(environment, tickNanos, settings.expiryClock() == ExpiryClock.CACHED);
    this.evictor = new Evictor(this, budget, floor);
    limit(limits);
    trim();
  }

  /** Opens a store that draws on this heap's budget. */
  public synchronized <K, V> Store<K, V> open(
      StoreOwner<K, V> owner, Limits limits, @Nullable Weigher<? super K, ? super V> weigher) {
    var store = new HeapStore<>(this, owner, limits, weigher);
    List<HeapStore<?, ?>> all = new ArrayList<>(List.of(stores));
    all.add(store);
    serve(all);
    store.trim();
    if (settings.expiryClock() == ExpiryClock.CACHED) {
      startCycle();
    }
    return store;
  }

  synchronized void forget(HeapStore<?, ?> store) {
    List<HeapStore<?, ?>> all = new ArrayList<>(List.of(stores));
    all.remove(store);
    serve(all);
  }

  private void serve(List<HeapStore<?, ?>> all) {
    stores = all.toArray(new HeapStore<?, ?>[0]);
    evictor.serve(stores);
  }

  /** Sets new shared limits for {@link #trim} to bring into force. */
  public void limit(Limits limits) {
    budget.aimFor(limits);
  }

  /** Evicts down to the shared limits, one entry at a time, while other threads go on. */
  public void trim() {
    for (HeapStore<?, ?> store : stores) {
      store.weighIfLimited();
      store.startCycleIfRanked();
    }
    evictor.trim();
  }

  /** Returns the bytes charged to all stores, read in one step. */
  public long usedBytes() {
    return budget.bytes.used();
  }

  /** Returns the entries charged to all stores, read in one step. */
  public long usedEntries() {
    return budget.entries.used();
  }

  /** Stops the expiry cycle for good. */
  public synchronized void close() {
    closed = true;
    Runnable stop = stopCycle;
    if (stop != null) {
      stop.run();
    }
  }

  HeapStore<?, ?>[] stores() {
    return stores;
  }

  /** Notes a deadline that its store has noted already. */
  void watch(long deadline) {
    floor.lower(deadline);
    startCycle();
  }

  void raiseFloor() {
    floor.raise(this::earliest);
  }

  private long earliest() {
    long earliest = Node.NEVER;
    for (HeapStore<?, ?> store : stores) {
      earliest = Math.min(earliest, store.sweeper.floor.get());
    }
    return earliest;
  }

  void startCycle() {
    if (stopCycle == null) {
      synchronized (this) {
        if (stopCycle == null && !closed) {
          clock.tick();
          stopCycle = environment.repeat(new ExpiryCycle(this, tickNanos)::run, threads);
        }
      }
    }
  }

  /** Returns true {@code times} in every {@code outOf} calls, on average. */
  boolean chance(long times, long outOf) {
    return outOf <= times
        || (Integer.toUnsignedLong(environment.random()) * outOf) >>> Integer.SIZE < times;
  }
}
