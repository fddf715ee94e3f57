package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.Audit;
import io.ebbcache.benchmarks.contestant.CacheSpec.Feature;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import javax.cache.Cache;
import javax.cache.processor.EntryProcessor;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The operations of {@link Cache}, on a cache that was offered every key beforehand. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class CacheBenchmark {
  private static final EntryProcessor<Object, Object, @Nullable Object> READ =
      (entry, arguments) -> entry.exists() ? entry.getValue() : null;
  private static final Object[] NO_ARGUMENTS = {};

  /** Several values, so that a put seldom writes the one that is already there. */
  private final Object[] values = new Object[64];

  private Cache<Object, Object> cache;
  private String[] requests;

  @Setup
  public void fill(Entrant entrant) {
    Row row = entrant.row;
    Arrays.setAll(values, row.payload()::create);
    String[] keys = Keys.distinct("key:", row.keys());
    requests = Keys.zipf(keys);
    cache = entrant.createCache();
    for (int i = 0; i < keys.length; i++) {
      cache.put(keys[i], values[i % values.length]);
    }
    if (!row.spec().has(Feature.WEIGHED) && row.spec().limit() > keys.length) {
      Audit.require(Arrays.stream(keys).allMatch(cache::containsKey), "keys that fit were dropped");
    }
    // Every contestant starts with its entries compacted and old, as in a long-running process.
    System.gc();
  }

  @Benchmark
  public @Nullable Object get(Cursor cursor) {
    return cache.get(cursor.next(requests));
  }

  @Benchmark
  public @Nullable Object miss(Cursor cursor, Absent absent) {
    return cache.get(cursor.next(absent.requests));
  }

  @Benchmark
  public void put(Cursor cursor) {
    cache.put(cursor.next(requests), cursor.current(values));
  }

  @Benchmark
  public @Nullable Object mixed(Cursor cursor) {
    String key = cursor.next(requests);
    if (cursor.isFourth()) {
      cache.put(key, cursor.current(values));
      return null;
    }
    return cache.get(key);
  }

  @Benchmark
  public @Nullable Object getOrPut(Cursor cursor) {
    String key = cursor.next(requests);
    Object value = cache.get(key);
    if (value == null) {
      cache.put(key, cursor.current(values));
    }
    return value;
  }

  @Benchmark
  public @Nullable Object invoke(Cursor cursor) {
    return cache.invoke(cursor.next(requests), READ, NO_ARGUMENTS);
  }

  @Benchmark
  public void removeAndPut(Cursor cursor) {
    String key = cursor.next(requests);
    cache.remove(key);
    cache.put(key, cursor.current(values));
  }

  @Benchmark
  public Map<Object, Object> getAll(Cursor cursor, Batches batches) {
    return cache.getAll(cursor.next(batches.ring).entries().keySet());
  }

  @Benchmark
  public void putAll(Cursor cursor, Batches batches) {
    cache.putAll(cursor.next(batches.ring).entries());
  }

  @Benchmark
  public Object iterate(Walk walk) {
    if (!walk.iterator.hasNext()) {
      walk.iterator = cache.iterator();
    }
    return walk.iterator.next().getValue();
  }

  /** Requests for keys that were never put. */
  @State(Scope.Benchmark)
  public static class Absent {
    final String[] requests = Keys.zipf(Keys.distinct("absent:", Row.USUAL_KEYS));
  }

  /** The requests, cut into batches of distinct keys. */
  @State(Scope.Benchmark)
  public static class Batches {
    private static final int SIZE = 16;

    final Batch[] ring = new Batch[4096];

    @Setup
    public void cut(CacheBenchmark benchmark) {
      var cursor = new Cursor();
      for (int i = 0; i < ring.length; i++) {
        var entries = new HashMap<Object, Object>();
        while (entries.size() < SIZE) {
          entries.put(cursor.next(benchmark.requests), cursor.current(benchmark.values));
        }
        ring[i] = new Batch(entries);
      }
    }
  }

  private record Batch(Map<Object, Object> entries) {}

  /** One thread's iteration, which starts again when it ends. */
  @State(Scope.Thread)
  public static class Walk {
    Iterator<Cache.Entry<Object, Object>> iterator = Collections.emptyIterator();
  }
}
