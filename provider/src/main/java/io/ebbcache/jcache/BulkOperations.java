package io.ebbcache.jcache;

import static java.util.Objects.requireNonNull;

import io.ebbcache.CacheOutOfMemoryException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.cache.CacheException;
import javax.cache.event.CacheEntryListenerException;
import javax.cache.integration.CompletionListener;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorException;
import javax.cache.processor.EntryProcessorResult;
import org.jspecify.annotations.Nullable;

/**
 * The methods of a cache that take many keys. Each checks all its arguments before it changes
 * anything, and does what it can for the other keys when one fails.
 */
final class BulkOperations<K, V> {
  private final CacheCore<K, V> core;
  private final Boundary<K, V> boundary;
  private final SystemOfRecord<K, V> source;

  BulkOperations(CacheCore<K, V> core) {
    this.core = core;
    this.boundary = core.boundary;
    this.source = core.source;
  }

  Map<K, V> getAll(Set<? extends K> keys) {
    requireKeys(keys);
    long start = core.statistics.getTime.start();
    Map<K, V> found = new HashMap<>((int) (keys.size() / 0.75f) + 1);
    List<K> missing = new ArrayList<>();
    Map<K, V> fetched = core.remote == null ? null : core.remote.readAll(List.copyOf(keys));
    for (K key : keys) {
      V value = fetched == null ? core.read(key) : counted(fetched.get(key));
      if (value != null) {
        found.put(key, boundary.handOut(value));
      } else if (source.readsThrough()) {
        missing.add(key);
      }
    }
    core.statistics.getTime.stop(start, keys.size());
    if (!missing.isEmpty()) {
      Batch.run(
          core,
          missing,
          entries -> {
            source.loadAll(absent(entries));
            for (PendingEntry<K, V> entry : entries) {
              V value = entry.value();
              if (value != null) {
                found.put(entry.key, boundary.export(value));
              }
            }
          });
    }
    return found;
  }

  private @Nullable V counted(@Nullable V value) {
    core.statistics.counters.countLookup(value != null);
    return value;
  }

  void loadAll(Set<? extends K> keys, boolean replace, @Nullable CompletionListener listener) {
    requireKeys(keys);
    if (!source.hasLoader()) {
      if (listener != null) {
        listener.onCompletion();
      }
      return;
    }
    List<K> wanted = List.copyOf(keys);
    core.manager.workers.load(
        () ->
            Log.guard(
                () -> loadAndReport(wanted, replace, listener), "A completion listener failed"));
  }

  private void loadAndReport(List<K> keys, boolean replace, @Nullable CompletionListener listener) {
    try {
      core.loads.run(() -> load(keys, replace));
    } catch (Throwable failure) {
      if (listener == null) {
        Log.warn("loadAll failed in cache '" + core.name + "'", failure);
      } else {
        listener.onException(
            failure instanceof RuntimeException same
                ? same
                : SystemOfRecord.loaderFailure(failure));
      }
      return;
    }
    if (listener != null) {
      listener.onCompletion();
    }
  }

  private void load(List<K> keys, boolean replace) {
    core.requireOpen();
    Batch.run(
        core,
        keys,
        entries -> {
          core.requireOpen(); // The wait for a key may have outlasted the loader.
          source.loadAll(replace ? entries : absent(entries));
        });
  }

  private List<PendingEntry<K, V>> absent(List<PendingEntry<K, V>> entries) {
    return entries.stream().filter(entry -> entry.value() == null).toList();
  }

  void putAll(Map<? extends K, ? extends V> map) {
    long start = core.statistics.putTime.start();
    List<CacheEntry<K, V>> admitted = new ArrayList<>(map.size());
    for (Map.Entry<? extends K, ? extends V> entry : map.entrySet()) {
      admitted.add(
          new CacheEntry<>(boundary.checkKey(entry.getKey()), core.admit(entry.getValue())));
    }
    if (source.writesThrough()) {
      Map<K, V> values = new LinkedHashMap<>();
      admitted.forEach(entry -> values.put(entry.key(), entry.value()));
      Batch.run(
          core,
          values.keySet(),
          entries -> entries.forEach(entry -> entry.set(requireNonNull(values.get(entry.key)))));
    } else if (core.pipeline.shortcut != null) {
      core.pipeline.shortcut.runAll(
          admitted, CacheEntry::key, entry -> new Operation.Put<>(entry.value(), null));
    } else {
      RuntimeException failure = null;
      for (CacheEntry<K, V> entry : admitted) {
        failure = carryOn(failure, entry.key(), new Operation.Put<>(entry.value(), null));
      }
      Failures.throwIfAny(failure);
    }
    core.statistics.putTime.stop(start, admitted.size());
  }

  void removeAll(Collection<? extends K> keys) {
    requireKeys(keys);
    long start = core.statistics.removeTime.start();
    if (source.writesThrough()) {
      Batch.run(core, keys, entries -> entries.forEach(PendingEntry::remove));
    } else if (core.pipeline.shortcut != null) {
      core.pipeline.shortcut.runAll(
          List.<K>copyOf(keys), key -> key, key -> new Operation.Remove<>());
    } else {
      RuntimeException failure = null;
      for (K key : keys) {
        failure = carryOn(failure, key, new Operation.Remove<>());
      }
      Failures.throwIfAny(failure);
    }
    core.statistics.removeTime.stop(start, keys.size());
  }

  /** Never waits for a load: it is voided. With nobody to tell, it waits for nothing at all. */
  void removeAll() {
    if (core.audience().isEmpty && !source.writesThrough()) {
      core.statistics.countRemovals(core.store.clear());
      return;
    }
    List<K> keys = core.store.voidCreations();
    if (source.writesThrough()) {
      keys.replaceAll(boundary::exportKey);
    }
    removeAll(keys);
  }

  private @Nullable RuntimeException carryOn(
      @Nullable RuntimeException failure, K key, Operation<K, V, Boolean> operation) {
    try {
      core.pipeline.run(key, operation);
      return failure;
    } catch (CacheEntryListenerException | CacheOutOfMemoryException thrown) {
      return Failures.merge(failure, thrown);
    }
  }

  <T> Map<K, EntryProcessorResult<T>> invokeAll(
      Set<? extends K> keys, EntryProcessor<K, V, T> processor, Object[] arguments) {
    requireKeys(keys);
    var invocation = new Invocation<>(requireNonNull(processor), arguments, boundary, source);
    Map<K, EntryProcessorResult<T>> results = new HashMap<>();
    for (K key : keys) {
      try {
        T result = core.pipeline.run(key, invocation);
        if (result != null) {
          results.put(key, () -> result);
        }
      } catch (CacheException failure) {
        EntryProcessorException wrapped =
            failure instanceof EntryProcessorException same
                ? same
                : new EntryProcessorException(failure);
        results.put(
            key,
            () -> {
              throw wrapped;
            });
      }
    }
    return results;
  }

  private static void requireKeys(Collection<?> keys) {
    for (Object key : requireNonNull(keys, "keys")) {
      requireNonNull(key, "key");
    }
  }
}
