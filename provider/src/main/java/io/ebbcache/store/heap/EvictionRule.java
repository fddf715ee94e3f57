package io.ebbcache.store.heap;

import static io.ebbcache.store.heap.Candidates.ALL;
import static io.ebbcache.store.heap.Candidates.NONE;
import static io.ebbcache.store.heap.Candidates.WITH_DEADLINE;

import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.store.heap.Ranking.Chance;
import io.ebbcache.store.heap.Ranking.NearestDeadline;

/** A policy as one cache applies it: which keys it may evict, and in what order. */
record EvictionRule(MaxmemoryPolicy policy, Candidates candidates, Ranking ranking) {
  static EvictionRule of(MaxmemoryPolicy policy, HeapStore<?, ?> store) {
    Environment environment = store.heap.environment;
    return switch (policy) {
      case NOEVICTION -> new EvictionRule(policy, NONE, new Chance(environment));
      case ALLKEYS_LRU -> new EvictionRule(policy, ALL, new Recency(store));
      case VOLATILE_LRU -> new EvictionRule(policy, WITH_DEADLINE, new Recency(store));
      case ALLKEYS_LFU -> new EvictionRule(policy, ALL, new Frequency(store));
      case VOLATILE_LFU -> new EvictionRule(policy, WITH_DEADLINE, new Frequency(store));
      case ALLKEYS_LRM -> new EvictionRule(policy, ALL, new Recency.OfWrites(store));
      case VOLATILE_LRM -> new EvictionRule(policy, WITH_DEADLINE, new Recency.OfWrites(store));
      case ALLKEYS_RANDOM -> new EvictionRule(policy, ALL, new Chance(environment));
      case VOLATILE_RANDOM -> new EvictionRule(policy, WITH_DEADLINE, new Chance(environment));
      case VOLATILE_TTL -> new EvictionRule(policy, WITH_DEADLINE, new NearestDeadline());
      case ALLKEYS_ADAPTIVE -> new EvictionRule(policy, ALL, new Adaptive(store));
    };
  }
}
