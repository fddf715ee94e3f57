package io.ebbcache.jcache;

import static java.util.Objects.requireNonNull;

import io.ebbcache.store.Admission;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Lifetime;
import org.jspecify.annotations.Nullable;

/**
 * A claimed entry on which an {@link Operation} records what it wants. Nothing happens until the
 * {@link Pipeline} carries out the net change. Its values are the store's own, not copies.
 */
final class PendingEntry<K, V> {
  /** The net change. */
  enum Change {
    NONE,
    /** The value was read, which may move its deadline. */
    ACCESS,
    /** Only the deadline changes. */
    EXPIRE,
    /** The value comes from the loader, so the writer is not told. */
    LOAD,
    WRITE,
    REMOVE
  }

  final K key;
  final Claim<V> claim;
  final Audience<K, V> audience;

  /** The life asked for, and later the one to give; null keeps the deadline. */
  @Nullable Lifetime lifetime;

  /** The store's answer to the request for room, once there is one. */
  @Nullable Admission admission;

  /** A listener's failure, for the caller once the change has been made. */
  @Nullable RuntimeException failure;

  private final Counters counters;
  private @Nullable V value;
  private Change change = Change.NONE;

  PendingEntry(K key, Claim<V> claim, Audience<K, V> audience, Counters counters) {
    this.key = key;
    this.claim = claim;
    this.audience = audience;
    this.counters = counters;
    this.value = claim.value();
  }

  /** Returns whether the claim holds a value, even one that cannot be read. */
  boolean isStored() {
    return claim.value() != null || claim.unreadable() != null;
  }

  /** Does for an operation that needs no value what {@link #lookUp} does for one that does. */
  boolean isFound() {
    boolean found = value != null || claim.unreadable() != null;
    counters.countLookup(found);
    return found;
  }

  /** Returns the value as the operation has left it so far, or throws if it cannot be read. */
  @Nullable V value() {
    if (value == null && change == Change.NONE) {
      Failures.throwIfAny(claim.unreadable());
    }
    return value;
  }

  /** Returns the value, and counts a hit or a miss. */
  @Nullable V lookUp() {
    counters.countLookup(value() != null);
    return value;
  }

  /** Looks the value up and compares it. One that differs counts as accessed. */
  boolean holds(V expected) {
    V current = lookUp();
    if (current != null && !expected.equals(current)) {
      access();
      return false;
    }
    return current != null;
  }

  void access() {
    if (change == Change.NONE && value != null) {
      change = Change.ACCESS;
    }
  }

  void expireAfter(Lifetime life) {
    change = Change.EXPIRE;
    lifetime = life;
  }

  void load(V loaded) {
    change = Change.LOAD;
    value = loaded;
  }

  void set(V update) {
    change = Change.WRITE;
    value = update;
  }

  void remove() {
    change = Change.REMOVE;
    value = null;
  }

  /** Begins from whatever the listeners made of an expiry, which precedes the operation. */
  void restart() {
    claim.restart();
    cancel();
  }

  /** Forgets the change. */
  void cancel() {
    change = Change.NONE;
    value = claim.value();
  }

  Change change() {
    return change;
  }

  boolean hasNewValue() {
    return change == Change.WRITE || change == Change.LOAD;
  }

  V newValue() {
    return requireNonNull(value);
  }

  /** Settles the new value's lifetime and asks for its room, and returns whether it got any. */
  boolean reserve(Expiry expiry, boolean force) {
    if (lifetime == null && admission == null) {
      lifetime = claim.value() == null ? expiry.onCreation() : expiry.onUpdate();
    }
    admission =
        lifetime != null && lifetime.millis() == 0
            ? Admission.ADMITTED
            : claim.reserve(newValue(), lifetime, force);
    return admission.hasRoom();
  }

  void fail(@Nullable RuntimeException thrown) {
    failure = Failures.merge(failure, thrown);
  }
}
