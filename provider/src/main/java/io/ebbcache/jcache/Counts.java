package io.ebbcache.jcache;

import io.ebbcache.Info;
import io.ebbcache.store.Limits;
import io.ebbcache.store.RemoteBackend;
import io.ebbcache.store.Usage;
import java.time.Duration;

/** The running totals of INFO at one moment. */
record Counts(long hits, long misses, long expired, long evicted, long refused) {
  static final Counts ZERO = new Counts(0, 0, 0, 0, 0);

  Counts plus(Counts other) {
    return new Counts(
        hits + other.hits,
        misses + other.misses,
        expired + other.expired,
        evicted + other.evicted,
        refused + other.refused);
  }

  Info toInfo(RemoteBackend server) {
    return server.info(hits, misses, refused);
  }

  Info toInfo(Limits limits, Usage usage) {
    return new Info(
        usage.bytes(),
        limits.maxmemory(),
        limits.maxentries(),
        limits.policy(),
        usage.entries(),
        usage.expires(),
        hits,
        misses,
        expired,
        evicted,
        refused,
        100 * usage.staleShare(),
        Duration.ofNanos(usage.cycleNanos()),
        Info.Source.HEAP);
  }
}
