package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.Audit;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import javax.cache.Cache;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Costs that are measured once in a new JVM. */
public class OneOffBenchmark {
  @Benchmark
  public Object startup(Entrant entrant) {
    Cache<Object, Object> cache = entrant.createCache();
    cache.put("key", "value");
    return cache.get("key");
  }

  /** Measures how far the live heap grows when keys and a value that already exist are cached. */
  @Benchmark
  public void footprint(Entrant entrant, Footprint footprint) {
    String[] keys = Keys.distinct("key:", entrant.row.keys());
    Object value = entrant.row.payload().create(0);
    Cache<Object, Object> cache = entrant.createCache();
    // The first entry loads the provider's classes, which are no cost per entry.
    cache.put(keys[0], value);
    long before = liveHeap();
    for (String key : keys) {
      cache.put(key, value);
    }
    long entries = Audit.count(cache);
    Audit.require(entries > 0.99 * keys.length, "keys that fit were dropped");
    try {
      footprint.bytesPerEntry = (double) (liveHeap() - before) / entries;
    } finally {
      Reference.reachabilityFence(keys);
    }
  }

  private static long liveHeap() {
    System.gc();
    long used = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getType() == MemoryType.HEAP) {
        used += pool.getCollectionUsage().getUsed();
      }
    }
    return used;
  }

  /** Carries the figure out of the fork. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Footprint {
    public double bytesPerEntry;
  }
}
