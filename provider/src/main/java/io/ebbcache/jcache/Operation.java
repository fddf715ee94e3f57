package io.ebbcache.jcache;

import io.ebbcache.store.Command;
import io.ebbcache.store.Command.Condition;
import io.ebbcache.store.Lifetime;
import org.jspecify.annotations.Nullable;

/**
 * What one cache method decides about one entry. An operation only decides: room, the writer,
 * expiry, statistics and listeners are the {@link Pipeline}'s business.
 */
interface Operation<K, V, R extends @Nullable Object> {
  R decide(PendingEntry<K, V> entry);

  /** Returns whether deciding runs the application's code. */
  default boolean callsOut() {
    return false;
  }

  /** Returns the change that {@link #decide} comes to, if a server can come to it alone. */
  default @Nullable Command<K, V> asCommand(K key, Expiry expiry) {
    return null;
  }

  private static <K, V> Command<K, V> write(
      K key, Condition condition, V value, Expiry expiry, boolean fetches) {
    return new Command<>(key, condition, value, expiry.onCreation(), expiry.onUpdate(), fetches);
  }

  /** Writes a value, with the cache's lifetime unless it has its own. */
  record Put<K, V>(V value, @Nullable Lifetime lifetime) implements Operation<K, V, Boolean> {
    @Override
    public Boolean decide(PendingEntry<K, V> entry) {
      entry.set(value);
      entry.lifetime = lifetime;
      return true;
    }

    @Override
    public Command<K, V> asCommand(K key, Expiry expiry) {
      return lifetime == null
          ? write(key, Condition.ALWAYS, value, expiry, false)
          : new Command<>(key, Condition.ALWAYS, value, lifetime, lifetime, false);
    }
  }

  record GetAndPut<K, V>(V value) implements Operation<K, V, @Nullable V> {
    @Override
    public @Nullable V decide(PendingEntry<K, V> entry) {
      V old = entry.lookUp();
      entry.set(value);
      return old;
    }

    @Override
    public Command<K, V> asCommand(K key, Expiry expiry) {
      return write(key, Condition.ALWAYS, value, expiry, true);
    }
  }

  record PutIfAbsent<K, V>(V value) implements Operation<K, V, Boolean> {
    @Override
    public Boolean decide(PendingEntry<K, V> entry) {
      boolean absent = !entry.isFound();
      if (absent) {
        entry.set(value);
      }
      return absent;
    }

    @Override
    public Command<K, V> asCommand(K key, Expiry expiry) {
      return write(key, Condition.IF_ABSENT, value, expiry, false);
    }
  }

  record Replace<K, V>(V value) implements Operation<K, V, Boolean> {
    @Override
    public Boolean decide(PendingEntry<K, V> entry) {
      boolean present = entry.isFound();
      if (present) {
        entry.set(value);
      }
      return present;
    }

    @Override
    public Command<K, V> asCommand(K key, Expiry expiry) {
      return write(key, Condition.IF_PRESENT, value, expiry, false);
    }
  }

  record GetAndReplace<K, V>(V value) implements Operation<K, V, @Nullable V> {
    @Override
    public @Nullable V decide(PendingEntry<K, V> entry) {
      V old = entry.lookUp();
      if (old != null) {
        entry.set(value);
      }
      return old;
    }

    @Override
    public Command<K, V> asCommand(K key, Expiry expiry) {
      return write(key, Condition.IF_PRESENT, value, expiry, true);
    }
  }

  /** Replaces the value if it is as expected, or removes it if there is no replacement. */
  record ChangeIf<K, V>(V expected, @Nullable V replacement) implements Operation<K, V, Boolean> {
    @Override
    public Boolean decide(PendingEntry<K, V> entry) {
      if (!entry.holds(expected)) {
        return false;
      }
      if (replacement == null) {
        entry.remove();
      } else {
        entry.set(replacement);
      }
      return true;
    }

    /** The value's {@code equals} may do anything: a proxy's may load it through another cache. */
    @Override
    public boolean callsOut() {
      return true;
    }
  }

  record Remove<K, V>() implements Operation<K, V, Boolean> {
    @Override
    public Boolean decide(PendingEntry<K, V> entry) {
      boolean present = entry.isStored();
      entry.remove();
      return present;
    }

    @Override
    public Command<K, V> asCommand(K key, Expiry expiry) {
      return Command.removal(key, false);
    }
  }

  record GetAndRemove<K, V>() implements Operation<K, V, @Nullable V> {
    @Override
    public @Nullable V decide(PendingEntry<K, V> entry) {
      V old = entry.lookUp();
      entry.remove();
      return old;
    }

    @Override
    public Command<K, V> asCommand(K key, Expiry expiry) {
      return Command.removal(key, true);
    }
  }

  /** Finishes a {@code get} that missed: loads the value, unless another thread just has. */
  record Load<K, V>(SystemOfRecord<K, V> source) implements Operation<K, V, @Nullable V> {
    @Override
    public @Nullable V decide(PendingEntry<K, V> entry) {
      V loaded = entry.value() == null ? source.load(entry.key) : null;
      if (loaded != null) {
        entry.load(loaded);
      }
      return entry.value();
    }

    @Override
    public boolean callsOut() {
      return true;
    }
  }

  record Expire<K, V>(Lifetime lifetime) implements Operation<K, V, Boolean> {
    @Override
    public Boolean decide(PendingEntry<K, V> entry) {
      boolean present = entry.isStored();
      if (present) {
        entry.expireAfter(lifetime);
      }
      return present;
    }
  }

  record Persist<K, V>() implements Operation<K, V, Boolean> {
    @Override
    public Boolean decide(PendingEntry<K, V> entry) {
      if (!entry.isStored()) {
        return false;
      }
      entry.expireAfter(Lifetime.exactly(Lifetime.UNLIMITED));
      return entry.claim.timeToLive() != Lifetime.UNLIMITED;
    }
  }
}
