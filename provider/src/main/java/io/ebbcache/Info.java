package io.ebbcache;

import java.time.Duration;
import java.util.Locale;

/**
 * The figures of a cache or a manager, as Redis's INFO gives them. They are kept whether or not
 * JCache statistics are on, and the counters never go back.
 *
 * <p>With the store on Redis, only {@code hits}, {@code misses} and {@code refusedWrites} are the
 * cache's or manager's own. All the others are the whole server's, as {@code source} says.
 *
 * @param usedMemory bytes charged; entries are weighed only where a byte limit applies
 * @param maxmemory the limit in bytes, or 0 for none
 * @param maxentries the limit in entries, or 0 for none
 * @param maxmemoryPolicy what happens when a write does not fit
 * @param keys entries held, counting expired ones that are not yet removed
 * @param expires those of the keys that have a deadline
 * @param hits lookups that found a value
 * @param misses lookups that found none
 * @param expiredKeys entries removed because their deadline passed
 * @param evictedKeys entries removed to make room
 * @param refusedWrites writes that found no room, whether they threw or were skipped
 * @param expiredStalePercent the estimated share of {@code expires} that is past its deadline
 * @param expireCycleTime the time spent in the active expiry cycle
 * @param source whose the figures on memory, keys, expiry and eviction are
 */
public record Info(
    long usedMemory,
    long maxmemory,
    long maxentries,
    MaxmemoryPolicy maxmemoryPolicy,
    long keys,
    long expires,
    long hits,
    long misses,
    long expiredKeys,
    long evictedKeys,
    long refusedWrites,
    double expiredStalePercent,
    Duration expireCycleTime,
    Source source) {

  /** Where the entries are. */
  public enum Source {
    /** On this JVM's heap. */
    HEAP,
    /** On a server, or on the primaries of a cluster, whose figures are summed. */
    SERVER,
    /** On a server that does not answer. Its figures are the last that it gave, or 0. */
    SILENT_SERVER
  }

  /** Returns the figures in the sections and {@code name:value} lines of Redis's INFO. */
  @Override
  public String toString() {
    if (source == Source.HEAP) {
      return figures();
    }
    return figures()
        + "\n# Server\nserver_reachable:"
        + (source == Source.SERVER ? 1 : 0)
        + "\nserver_figures:used_memory,maxmemory,maxmemory_policy,expired_keys,evicted_keys,"
        + "expired_stale_perc,expire_cycle_cpu_milliseconds,keys,expires\n";
  }

  private String figures() {
    return String.format(
        Locale.ROOT,
        """
        # Memory
        used_memory:%d
        used_memory_human:%s
        maxmemory:%d
        maxmemory_human:%s
        maxentries:%d
        maxmemory_policy:%s

        # Stats
        keyspace_hits:%d
        keyspace_misses:%d
        expired_keys:%d
        evicted_keys:%d
        refused_writes:%d
        expired_stale_perc:%.2f
        expire_cycle_cpu_milliseconds:%d

        # Keyspace
        keys:%d
        expires:%d
        """,
        usedMemory,
        human(usedMemory),
        maxmemory,
        human(maxmemory),
        maxentries,
        maxmemoryPolicy,
        hits,
        misses,
        expiredKeys,
        evictedKeys,
        refusedWrites,
        expiredStalePercent,
        expireCycleTime.toMillis(),
        keys,
        expires);
  }

  private static String human(long bytes) {
    if (bytes < 1024) {
      return bytes + "B";
    }
    int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    return String.format(
        Locale.ROOT, "%.2f%c", bytes / Math.pow(1024, power), "KMGTPE".charAt(power - 1));
  }
}
