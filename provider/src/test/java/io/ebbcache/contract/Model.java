package io.ebbcache.contract;

import static javax.cache.event.EventType.CREATED;
import static javax.cache.event.EventType.EXPIRED;
import static javax.cache.event.EventType.REMOVED;
import static javax.cache.event.EventType.UPDATED;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.OnOom;
import io.ebbcache.contract.Application.Fault;
import io.ebbcache.contract.Scenario.Limit;
import io.ebbcache.contract.Scenario.Listening;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.event.CacheEntryListenerException;
import javax.cache.event.EventType;
import javax.cache.integration.CacheLoaderException;
import javax.cache.integration.CacheWriterException;
import javax.cache.integration.CompletionListener;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorException;
import javax.cache.processor.EntryProcessorResult;

/**
 * What JCache and Ebb's manual say that a cache does, for one thread, on a plain map.
 *
 * <p>Each public method has the signature of one of {@link EbbCache}'s. An entry leaves as soon as
 * {@link #expireDue} finds it due, whereas a real cache takes its time; nobody may be able to tell.
 */
final class Model {
  private record Held(Object value, Deadlines.Life life) {}

  private record Pair(Object getKey, Object getValue) implements Cache.Entry<Object, Object> {
    @Override
    public <T> T unwrap(Class<T> type) {
      return type.cast(this);
    }
  }

  final Application application = new Application();
  final Deadlines deadlines;
  private final Scenario scenario;
  private final boolean reportsExpiry;
  private final Limit limit;
  private final Map<Object, Held> entries = new TreeMap<>();
  private long hits;
  private long misses;
  private long puts;
  private long removals;
  private long expired;
  private long refused;

  Model(Scenario scenario, boolean reportsExpiry) {
    this.reportsExpiry = reportsExpiry;
    this.scenario = scenario;
    this.limit = scenario.limit();
    this.deadlines = new Deadlines(scenario.lives(), application);
  }

  public Object get(Object key) {
    if (lookUp(key) != null) {
      return access(key);
    }
    Object loaded = loadThrough(key);
    if (loaded != null) {
      store(key, loaded, null, null);
    }
    return loaded;
  }

  public boolean containsKey(Object key) {
    return entries.containsKey(key);
  }

  public void put(Object key, Object value) {
    store(key, value, null, "write");
  }

  public void put(Object key, Object value, Duration ttl) {
    store(key, value, ttl, "write");
  }

  public Object getAndPut(Object key, Object value) {
    Object old = lookUp(key);
    put(key, value);
    return old;
  }

  public boolean putIfAbsent(Object key, Object value) {
    boolean absent = lookUp(key) == null;
    if (absent) {
      put(key, value);
    }
    return absent;
  }

  public Object getAndReplace(Object key, Object value) {
    Object old = lookUp(key);
    if (old != null) {
      put(key, value);
    }
    return old;
  }

  public boolean replace(Object key, Object value) {
    return getAndReplace(key, value) != null;
  }

  public boolean replace(Object key, Object expected, Object value) {
    boolean matches = matches(key, expected);
    if (matches) {
      put(key, value);
    }
    return matches;
  }

  public boolean remove(Object key) {
    return delete(key, "delete");
  }

  public boolean remove(Object key, Object expected) {
    return matches(key, expected) && remove(key);
  }

  public Object getAndRemove(Object key) {
    Object old = lookUp(key);
    remove(key);
    return old;
  }

  public Object invoke(Object key, EntryProcessor<Object, Object, ?> processor, Object[] extra) {
    var entry = new ModelEntry(key, lookUp(key), () -> loadThrough(key));
    Object result;
    try {
      result = processor.process(entry, extra);
    } catch (RuntimeException failure) {
      throw wrappedOnce(failure);
    }
    switch (entry.netEffect()) {
      case NONE -> {}
      case READ -> access(key);
      case LOADED -> store(key, entry.value(), null, null);
      case SET -> put(key, entry.value());
      case REMOVED -> remove(key);
    }
    return result;
  }

  public Optional<Duration> ttl(Object key) {
    return Optional.ofNullable(entries.get(key)).map(held -> deadlines.left(held.life()));
  }

  public boolean expire(Object key, Duration ttl) {
    return entries.computeIfPresent(key, (same, held) -> new Held(held.value(), deadlines.pin(ttl)))
        != null;
  }

  public boolean persist(Object key) {
    boolean hadDeadline = !ttl(key).orElse(EbbCache.FOREVER).equals(EbbCache.FOREVER);
    return expire(key, EbbCache.FOREVER) && hadDeadline;
  }

  public Map<Object, Object> getAll(Set<?> keys) {
    Map<Object, Object> found = new TreeMap<>();
    List<Object> missing = new ArrayList<>();
    for (Object key : keys) {
      if (lookUp(key) != null) {
        found.put(key, access(key));
      } else if (scenario.readThrough()) {
        missing.add(key);
      }
    }
    found.putAll(loadAndStore(missing));
    return found;
  }

  public void loadAll(Set<?> keys, boolean replace, CompletionListener listener) {
    try {
      loadAndStore(keys.stream().filter(key -> replace || !containsKey(key)).toList());
      listener.onCompletion();
    } catch (CacheException failure) {
      listener.onException(failure);
    }
  }

  public void putAll(Map<?, ?> map) {
    forEach(map.keySet(), key -> store(key, map.get(key), null, "writeAll"));
  }

  public void removeAll(Set<?> keys) {
    forEach(keys, key -> delete(key, "deleteAll"));
  }

  public void removeAll() {
    removeAll(Set.copyOf(entries.keySet()));
  }

  public Map<Object, EntryProcessorResult<?>> invokeAll(
      Set<?> keys, EntryProcessor<Object, Object, ?> processor, Object[] extra) {
    Map<Object, EntryProcessorResult<?>> results = new TreeMap<>();
    for (Object key : keys) {
      try {
        Object result = invoke(key, processor, extra);
        if (result != null) {
          results.put(key, () -> result);
        }
      } catch (CacheException failure) {
        results.put(
            key,
            () -> {
              throw wrappedOnce(failure);
            });
      }
    }
    return results;
  }

  public void clear() {
    entries.clear();
  }

  public Iterator<Cache.Entry<Object, Object>> iterator() {
    Iterator<Object> keys = List.copyOf(entries.keySet()).iterator();
    return new Iterator<>() {
      private Object last;

      @Override
      public boolean hasNext() {
        return keys.hasNext();
      }

      @Override
      public Cache.Entry<Object, Object> next() {
        last = keys.next();
        return new Pair(last, get(last));
      }

      @Override
      public void remove() {
        Model.this.remove(last);
      }
    };
  }

  private Object lookUp(Object key) {
    Held held = entries.get(key);
    hits += held == null ? 0 : 1;
    misses += held == null ? 1 : 0;
    return held == null ? null : held.value();
  }

  private boolean matches(Object key, Object expected) {
    Object value = lookUp(key);
    if (value != null && !value.equals(expected)) {
      access(key);
    }
    return expected.equals(value);
  }

  private Object access(Object key) {
    Held held = entries.get(key);
    entries.put(key, new Held(held.value(), deadlines.accessed(held.life())));
    expireDue();
    return held.value();
  }

  /** Stores a value. One with no {@code writerMethod} was loaded, and a load is not a put. */
  private void store(Object key, Object value, Duration ttl, String writerMethod) {
    boolean isPut = writerMethod != null;
    Held old = entries.get(key);
    Deadlines.Life life =
        ttl != null ? deadlines.pin(ttl) : deadlines.written(old == null ? null : old.life());
    boolean fits = deadlines.isDue(life) || fits(old, value);
    refused += fits ? 0 : 1;
    if (!fits && isPut && limit.onOom == OnOom.THROW) {
      throw new CacheOutOfMemoryException("");
    }
    if (isPut) {
      writeThrough(key, writerMethod + " " + value);
    }
    if (!fits) {
      entries.remove(key);
    } else if (old != null || !deadlines.isDue(life)) {
      entries.put(key, new Held(value, life));
      puts += isPut ? 1 : 0;
      tell(old == null ? CREATED : UPDATED, key, value, old == null ? null : old.value());
    }
  }

  private boolean fits(Held old, Object value) {
    long growth = limit.weigh(value) - (old == null ? 0 : limit.weigh(old.value()));
    return (limit.entries == 0 || old != null || entries.size() < limit.entries)
        && usedMemory() + growth <= limit.bytes;
  }

  private boolean delete(Object key, String writerMethod) {
    writeThrough(key, writerMethod);
    Held old = entries.remove(key);
    if (old != null) {
      removals++;
      tell(REMOVED, key, old.value(), old.value());
    }
    return old != null;
  }

  private Object loadThrough(Object key) {
    return scenario.readThrough() ? load(() -> application.load(key)) : null;
  }

  private Map<Object, Object> loadAndStore(List<?> keys) {
    Map<Object, Object> loaded = new TreeMap<>(load(() -> application.loadAll(keys)));
    loaded.entrySet().removeIf(entry -> entry.getValue() == null || !keys.contains(entry.getKey()));
    forEach(
        keys.stream().filter(loaded::containsKey).toList(),
        key -> store(key, loaded.get(key), null, null));
    return loaded;
  }

  private static <T> T load(Supplier<T> call) {
    try {
      return call.get();
    } catch (Fault fault) {
      throw new CacheLoaderException(fault);
    }
  }

  private void writeThrough(Object key, String change) {
    if (scenario.writeThrough() && !application.accept(key, change)) {
      throw new CacheWriterException(new Fault());
    }
  }

  private void tell(EventType type, Object key, Object value, Object old) {
    try {
      if (scenario.listening() != Listening.NONE) {
        application.hear(type, key, value, old);
      }
    } catch (Fault fault) {
      if (scenario.listening() == Listening.SYNCHRONOUS) {
        throw new CacheEntryListenerException(fault);
      }
    } finally {
      if (type == UPDATED) {
        expireDue();
      }
    }
  }

  /** One key's failure does not keep the others from their turn. */
  private static void forEach(Iterable<?> keys, Consumer<Object> action) {
    List<CacheException> failures = new ArrayList<>();
    for (Object key : keys) {
      try {
        action.accept(key);
      } catch (CacheException failure) {
        failures.add(failure);
      }
    }
    if (!failures.isEmpty()) {
      failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
      throw failures.get(0);
    }
  }

  private static EntryProcessorException wrappedOnce(RuntimeException failure) {
    return failure instanceof EntryProcessorException same
        ? same
        : new EntryProcessorException(failure);
  }

  void expireDue() {
    for (Object key : List.copyOf(entries.keySet())) {
      if (deadlines.isDue(entries.get(key).life())) {
        Object value = entries.remove(key).value();
        if (reportsExpiry) {
          expired++;
          tell(EXPIRED, key, value, value);
        }
      }
    }
  }

  private long usedMemory() {
    return entries.values().stream().mapToLong(held -> limit.weigh(held.value())).sum();
  }

  Object peek(Object key) {
    return containsKey(key) ? entries.get(key).value() : null;
  }

  Figures figures() {
    long expires = entries.values().stream().filter(held -> held.life().ends()).count();
    return new Figures(
        entries.size(),
        expires,
        usedMemory(),
        hits,
        misses,
        expired,
        0,
        refused,
        scenario.statistics() ? new Figures.Bean(hits, misses, puts, removals, 0) : null);
  }
}
