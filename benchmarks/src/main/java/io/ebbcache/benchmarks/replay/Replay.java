package io.ebbcache.benchmarks.replay;

import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.benchmarks.contestant.Audit;
import io.ebbcache.benchmarks.contestant.CacheSpec;
import io.ebbcache.benchmarks.contestant.CacheSpec.Expiry;
import io.ebbcache.benchmarks.contestant.CacheSpec.Feature;
import io.ebbcache.benchmarks.contestant.Contestant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.TreeSet;
import javax.cache.Cache;

/** Requests put to a cache of one size: a get, and a put on a miss. Each method counts the hits. */
final class Replay {
  private final long[] requests;
  private final int capacity;

  Replay(long[] requests, int capacity) {
    this.requests = requests;
    this.capacity = capacity;
  }

  int through(Contestant contestant, MaxmemoryPolicy policy) {
    Cache<Object, Object> cache =
        contestant.create(
            CacheSpec.entries(capacity)
                .with(Expiry.ETERNAL)
                .with(Feature.EVICT_IN_CALLER)
                .with(policy));
    try {
      int hits = 0;
      for (Long key : requests) {
        if (cache.get(key) == null) {
          cache.put(key, key);
        } else {
          hits++;
        }
      }
      Audit.require(
          Audit.count(cache) <= capacity, contestant.label() + " holds more than its limit");
      return hits;
    } finally {
      cache.getCacheManager().close();
    }
  }

  int exactLru() {
    var oldestFirst = new LinkedHashSet<Long>();
    int hits = 0;
    for (long key : requests) {
      if (oldestFirst.remove(key)) {
        hits++;
      } else if (oldestFirst.size() == capacity) {
        oldestFirst.remove(oldestFirst.iterator().next());
      }
      oldestFirst.add(key);
    }
    return hits;
  }

  /** Belady's rule: admit every key, and evict the one that is next needed latest. */
  int optimum() {
    int[] nextUse = nextUses();
    // A cached key is known by the position of its next request.
    var awaited = new TreeSet<Integer>();
    int hits = 0;
    for (int i = 0; i < requests.length; i++) {
      if (awaited.remove(i)) {
        hits++;
      } else if (awaited.size() == capacity) {
        awaited.pollLast();
      }
      awaited.add(nextUse[i]);
    }
    return hits;
  }

  /**
   * Returns where each request's key recurs; a last use gets a position of its own past the end.
   */
  private int[] nextUses() {
    int[] nextUse = new int[requests.length];
    var seenAt = new HashMap<Long, Integer>();
    for (int i = requests.length - 1; i >= 0; i--) {
      Integer later = seenAt.put(requests[i], i);
      nextUse[i] = later == null ? requests.length + i : later;
    }
    return nextUse;
  }
}
