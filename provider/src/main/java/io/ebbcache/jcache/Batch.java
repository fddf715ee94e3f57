package io.ebbcache.jcache;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Hold;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes many keys through the {@link Pipeline}'s steps, around one call to the loader or writer.
 *
 * <p>It never waits for a key while it holds another, so batches that overlap cannot deadlock: keys
 * that are busy go into a further round. A claimed entry cannot be evicted, so each is released as
 * soon as it is committed, and a batch larger than the cache reaches the writer in parts.
 */
final class Batch<K, V> {
  private final CacheCore<K, V> core;
  private final Pipeline<K, V> pipeline;
  private final Audience<K, V> audience;

  /** The claimed entries, the most recent first: the order in which to commit and release them. */
  private final Deque<PendingEntry<K, V>> held = new ArrayDeque<>();

  private @Nullable RuntimeException failure;

  private Batch(CacheCore<K, V> core) {
    this.core = core;
    this.pipeline = core.pipeline;
    this.audience = core.audience();
  }

  /** Lets {@code decide} record changes on the keys' entries, and carries out all that it can. */
  static <K, V> void run(
      CacheCore<K, V> core,
      Collection<? extends K> keys,
      Consumer<List<PendingEntry<K, V>>> decide) {
    var batch = new Batch<>(core);
    List<K> remaining = new ArrayList<>(keys);
    while (!remaining.isEmpty()) {
      remaining = batch.round(remaining, decide);
    }
    Failures.throwIfAny(batch.failure);
  }

  /** Handles the keys that are free, and returns the others. */
  private List<K> round(List<K> keys, Consumer<List<PendingEntry<K, V>>> decide) {
    List<K> busy = new ArrayList<>();
    try {
      for (int i = keys.size() - 1; i >= 0; i--) {
        K key = keys.get(i);
        Claim<V> claim =
            held.isEmpty() ? pipeline.claim(key, Hold.CALLBACK) : core.store.tryClaim(key);
        if (claim == null) {
          busy.add(key);
        } else {
          held.push(pipeline.open(key, claim, audience));
        }
      }
      boolean announced = false;
      for (PendingEntry<K, V> entry : held) {
        announced |= pipeline.announceExpiry(entry);
      }
      if (announced) {
        held.forEach(PendingEntry::restart);
      }
      decide.accept(List.copyOf(held));
      while (!held.isEmpty()) {
        commitPart();
      }
    } finally {
      while (!held.isEmpty()) {
        held.pop().claim.release();
      }
    }
    pipeline.keepPace(audience);
    Collections.reverse(busy);
    return busy;
  }

  /** Commits as many entries as there is room for together. */
  private void commitPart() {
    List<PendingEntry<K, V>> part = new ArrayList<>();
    boolean reserved = false;
    for (PendingEntry<K, V> entry : held) {
      if (entry.hasNewValue() && !pipeline.makeRoom(entry)) {
        if (reserved) {
          break; // The part so far can be evicted once it has landed.
        }
        refuseUnlessSkipped(entry);
      }
      part.add(entry);
      reserved |= entry.hasNewValue();
      if (entry.change() == PendingEntry.Change.LOAD) {
        break; // No writer waits for it.
      }
    }
    failure = Failures.merge(failure, core.source.writeAll(part));
    Error fatal = null;
    for (PendingEntry<K, V> entry : part) {
      try {
        pipeline.commit(entry);
      } catch (Error thrown) {
        fatal = thrown; // The writer has taken the rest too, so their old values must not stay.
      }
      held.pop().claim.release();
      failure = Failures.merge(failure, entry.failure);
    }
    if (fatal != null) {
      throw fatal;
    }
  }

  private void refuseUnlessSkipped(PendingEntry<K, V> entry) {
    try {
      pipeline.refuseUnlessSkipped(entry);
    } catch (CacheOutOfMemoryException refusal) {
      entry.cancel();
      entry.fail(refusal);
    }
  }
}
