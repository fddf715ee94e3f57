package io.ebbcache.jcache;

import static java.util.Objects.requireNonNull;

import io.ebbcache.OnOom;
import io.ebbcache.jcache.PendingEntry.Change;
import io.ebbcache.store.Admission;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Hold;
import io.ebbcache.store.LostClaimException;
import io.ebbcache.store.Store;
import io.ebbcache.store.WaitCycleException;
import javax.cache.CacheException;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/**
 * The one path of every change to a cache: claim the key, decide, make room, call the writer,
 * commit, count, tell the listeners, release.
 *
 * <p>Whatever can refuse a change comes before the commit, so a failure changes nothing. What comes
 * after it cannot undo it: a listener's failure is kept, and thrown at the end. Listeners are told
 * under the claim, which is what keeps a key's events in order. {@link Batch} takes many keys
 * through the same steps around one call to the loader or writer.
 *
 * <p>Where the store is on a server, the {@link Shortcut} saves the round trip of a claim.
 */
final class Pipeline<K, V> {
  final HibernateRules<K> hibernate;

  final @Nullable Shortcut<K, V> shortcut;

  private final CacheCore<K, V> core;
  private final Store<K, V> store;
  private final SystemOfRecord<K, V> source;
  private final Statistics statistics;
  private final Mailbox<Runnable> evictionMailbox;
  private final boolean alwaysCallsOut;
  private final boolean holdsTimestamps;

  Pipeline(CacheCore<K, V> core, Store<K, V> store) {
    this.core = core;
    this.store = store;
    this.source = core.source;
    this.statistics = core.statistics;
    this.evictionMailbox = core.manager.evictionMailbox;
    Tuning<K, V> tuning = core.tuning();
    this.alwaysCallsOut =
        source.writesThrough()
            || tuning.expiry().callsOut()
            || tuning.configuration().getWeigher().isPresent();
    this.hibernate = new HibernateRules<>(core.remote == null ? null : core.remote.changeLog());
    this.holdsTimestamps = HibernateRules.isTimestampsRegion(core.name);
    this.shortcut =
        core.remote == null || alwaysCallsOut ? null : new Shortcut<>(core, core.remote);
  }

  <R extends @Nullable Object> R run(K key, Operation<K, V, R> operation) {
    return shortcut == null
        ? run(key, operation, core.audience(), null)
        : shortcut.run(key, operation);
  }

  /** Runs an operation, under a claim of its own unless a server has carried it out already. */
  <R extends @Nullable Object> R run(
      K key, Operation<K, V, R> operation, Audience<K, V> audience, @Nullable Receipt<V> receipt) {
    boolean callsOut = alwaysCallsOut || !audience.isEmpty || operation.callsOut();
    PendingEntry<K, V> entry =
        open(
            key,
            receipt != null ? receipt : claim(key, callsOut ? Hold.CALLBACK : Hold.BRIEF),
            audience);
    R result;
    try {
      if (announceExpiry(entry)) {
        entry.restart();
      }
      result = operation.decide(entry);
      if (entry.hasNewValue() && !makeRoom(entry)) {
        refuseUnlessSkipped(entry);
      }
      source.write(entry);
      commit(entry);
    } finally {
      entry.claim.release();
    }
    keepPace(audience);
    Failures.throwIfAny(entry.failure);
    return result;
  }

  Claim<V> claim(K key, Hold hold) {
    try {
      return store.claim(key, hold);
    } catch (WaitCycleException cycle) {
      throw new CacheException(
          "Deadlock on a key of cache '" + core.name + "': " + cycle.getMessage(), cycle);
    }
  }

  PendingEntry<K, V> open(K key, Claim<V> claim, Audience<K, V> audience) {
    return new PendingEntry<>(key, claim, audience, statistics.counters);
  }

  /** Tells the listeners of the key's expiry, unless a callback holds it and will do so itself. */
  void announceExpiry(K key) {
    Claim<V> claim = store.tryClaim(key);
    if (claim == null) {
      return;
    }
    PendingEntry<K, V> entry = open(key, claim, core.audience());
    try {
      tellExpiry(entry);
    } finally {
      claim.release();
    }
    entry.audience.awaitRoom();
    Failures.throwIfAny(entry.failure);
  }

  /** Tells the listeners if the key has expired, and returns whether it had. */
  boolean announceExpiry(PendingEntry<K, V> entry) {
    return entry.audience.hearsExpiry && tellExpiry(entry);
  }

  private boolean tellExpiry(PendingEntry<K, V> entry) {
    V expired = core.expired.take(entry.key);
    if (expired != null) {
      tell(entry, EventType.EXPIRED, expired, expired);
    }
    return expired != null;
  }

  /** Settles the new value's lifetime and reserves its room, and returns whether it got any. */
  boolean makeRoom(PendingEntry<K, V> entry) {
    Expiry expiry = core.tuning().expiry();
    if (holdsTimestamps) {
      return hibernate.makeRoomForTimestamp(entry, expiry);
    }
    return HibernateRules.isLockOrItem(entry.newValue())
        ? hibernate.makeRoom(entry, expiry)
        : entry.reserve(expiry, false);
  }

  /** Throws for a write that got no room, unless it is one that may go uncached. */
  void refuseUnlessSkipped(PendingEntry<K, V> entry) {
    if (entry.admission != Admission.REFUSED) {
      return;
    }
    statistics.refused.increment();
    if (entry.change() == Change.WRITE
        && core.tuning().onOom() == OnOom.THROW
        && !HibernateRules.isHibernateWrite(entry.key, entry.newValue())) {
      throw Refusal.of(core.name, core.info(), core.manager);
    }
  }

  void commit(PendingEntry<K, V> entry) {
    switch (entry.change()) {
      case NONE -> {}
      case ACCESS -> entry.claim.access();
      case EXPIRE -> entry.claim.expireAfter(requireNonNull(entry.lifetime));
      case LOAD, WRITE -> commitValue(entry);
      case REMOVE -> commitRemoval(entry);
    }
  }

  private void commitValue(PendingEntry<K, V> entry) {
    Claim<V> claim = entry.claim;
    V old = claim.value();
    V value = entry.newValue();
    Admission admission = requireNonNull(entry.admission);
    if (admission.hasRoom()) {
      if (!write(entry, value)) {
        if (old != null && entry.change() == Change.WRITE && source.writesThrough()) {
          claim.remove(); // What this thread stored since the voiding, the writer has overwritten.
        }
        return;
      }
    } else {
      // The old value is out of date and must go, but a soft lock is what keeps readers right.
      if (old == null ? entry.isStored() : !HibernateRules.isSoftLock(old)) {
        claim.remove();
      }
      if (admission == Admission.REFUSED) {
        return;
      }
      core.evicted(core.retain(entry.key), value);
    }
    if (entry.change() == Change.WRITE) {
      statistics.countPut();
    }
    if (!entry.audience.isEmpty) {
      // A value with no time to live has expired already, and that is announced second.
      V expired = entry.audience.hearsExpiry ? core.expired.take(entry.key) : null;
      tell(entry, old == null ? EventType.CREATED : EventType.UPDATED, value, old);
      if (expired != null) {
        tell(entry, EventType.EXPIRED, expired, expired);
      }
    }
  }

  private boolean write(PendingEntry<K, V> entry, V value) {
    try {
      return entry.claim.write(value, entry.lifetime);
    } catch (LostClaimException lost) {
      giveUp(entry, lost);
      return false;
    }
  }

  /**
   * A load can go uncached, but the author of a write must hear that it was not made. For Hibernate
   * it is enough that the old value goes, as if the server had evicted the new one.
   */
  private void giveUp(PendingEntry<K, V> entry, LostClaimException lost) {
    if (HibernateRules.isHibernateWrite(entry.key, entry.newValue())) {
      entry.claim.remove();
    } else if (entry.change() == Change.WRITE) {
      if (source.writesThrough()) {
        entry.claim.remove(); // Whatever is cached may be older than what the writer has taken.
      }
      entry.fail(
          new CacheException(
              "A write to cache '" + core.name + "' was not stored: " + lost.getMessage(), lost));
    }
  }

  private void commitRemoval(PendingEntry<K, V> entry) {
    V old = entry.claim.value();
    boolean stored = entry.isStored();
    if (entry.claim.remove() && stored) {
      statistics.countRemovals(1);
      if (old != null && !entry.audience.isEmpty) {
        tell(entry, EventType.REMOVED, old, old);
      }
    }
  }

  private void tell(PendingEntry<K, V> entry, EventType type, V value, @Nullable V old) {
    entry.fail(
        entry.audience.tell(new Event<>(core.cache, type, core.retain(entry.key), value, old)));
  }

  /** Slows a writer down to the pace of the listeners that it feeds, once it has let go. */
  void keepPace(Audience<K, V> audience) {
    evictionMailbox.awaitRoom();
    if (!audience.isEmpty) {
      audience.awaitRoom();
      if (core.expired.isFull()) {
        core.expired.announce(2); // One more than its write will come to add.
      }
    }
  }
}
