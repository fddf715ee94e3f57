package io.ebbcache.benchmarks.redis;

import io.ebbcache.benchmarks.redis.Client.Operations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One client's caches and data for one row, and the numbered steps that are timed on them. */
final class Workload {
  private static final int KEYS = 4800;
  private static final int BATCH = 100;

  /** Where a step empties a cache, the keys are spread so that each of 16 threads has one. */
  private static final int CACHES_TO_EMPTY = 16;

  private record Batch(Operations cache, Map<String, Object> entries) {
    int countPresent() {
      return cache.getAll(entries.keySet());
    }
  }

  final Work work;

  private final List<Operations> caches;
  private final List<Batch> batches = new ArrayList<>();
  private final String[] keys = new String[KEYS];
  private final Object[] values = new Object[KEYS];

  Workload(Client client, Work work) {
    this.work = work;
    this.caches =
        IntStream.range(0, work.emptiesACache() ? CACHES_TO_EMPTY : 1)
            .mapToObj(i -> client.open(work.name() + i))
            .toList();
    for (int id = 0; id < KEYS; id++) {
      keys[id] = "key-" + id;
      values[id] = client.prepare(work.value(id));
      if (id % BATCH == 0) {
        batches.add(new Batch(caches.get(batches.size() % caches.size()), new HashMap<>()));
      }
      batches.get(id / BATCH).entries().put(keys[id], values[id]);
    }
  }

  void fill() {
    batches.forEach(batch -> batch.cache().putAll(batch.entries()));
  }

  /** Reads every key, which also fills a near cache, and fails unless all or none are there. */
  void require(boolean full) {
    int present = batches.stream().mapToInt(Batch::countPresent).sum();
    if (present != (full ? KEYS : 0)) {
      throw new IllegalStateException(work.label + " finds " + present + " of " + KEYS + " keys");
    }
  }

  /** Returns how many different steps there are. */
  int steps() {
    return switch (work) {
      case GET, GET_ORDER, PUT, PUT_ORDER, INVOKE -> KEYS;
      case GET_ALL, PUT_ALL, REMOVE_KEYS -> batches.size();
      case REMOVE_ALL, CLEAR -> caches.size();
    };
  }

  int keysPerStep() {
    return KEYS / steps();
  }

  void run(int step) {
    Operations cache = caches.get(work.emptiesACache() ? step : 0);
    switch (work) {
      case GET, GET_ORDER -> requireHit(cache.get(keys[step]) != null);
      case PUT, PUT_ORDER -> cache.put(keys[step], values[step]);
      case INVOKE -> cache.invoke(keys[step]);
      case GET_ALL -> requireHit(batches.get(step).countPresent() == BATCH);
      case PUT_ALL -> cache.putAll(batches.get(step).entries());
      case REMOVE_KEYS -> cache.removeAll(batches.get(step).entries().keySet());
      case REMOVE_ALL -> cache.removeAll();
      case CLEAR -> cache.clear();
    }
  }

  private void requireHit(boolean hit) {
    if (!hit) {
      throw new IllegalStateException(work.label + " missed a key that was put");
    }
  }
}
