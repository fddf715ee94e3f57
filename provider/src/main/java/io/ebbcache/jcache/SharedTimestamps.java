package io.ebbcache.jcache;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Hibernate's timestamps on a server, which can lose them and gets them from several nodes.
 *
 * <p>A timestamp that is too late only costs a query its cached result. So wherever a later one may
 * have been lost or overwritten, the table counts as changed now. That time is taken under the
 * key's claim, where no other node's commit can come between taking and storing it.
 */
final class SharedTimestamps<K> {
  private final Pipeline<K, Object> pipeline;

  /**
   * What this node last wrote, so that its flushes hide cached results whatever the server does.
   */
  private final Map<K, Long> own = new ConcurrentHashMap<>();

  /** Dates the table's last change to no earlier than now. */
  private record Renew<K>() implements Operation<K, Object, Long> {
    @Override
    public Long decide(PendingEntry<K, Object> entry) {
      long now = HibernateClock.now();
      if (entry.value() instanceof Long stored && stored >= now) {
        return stored;
      }
      entry.set(now);
      return now;
    }
  }

  SharedTimestamps(Pipeline<K, Object> pipeline) {
    this.pipeline = pipeline;
  }

  /** Returns the table's timestamp, given what the server has. */
  Long read(K table, @Nullable Object stored) {
    long shared = stored instanceof Long timestamp ? timestamp : renew(table);
    return Math.max(shared, own.getOrDefault(table, shared));
  }

  /** Completes a write, given what it replaced. A flush's mark lies in the future, and may go. */
  void written(K table, long timestamp, @Nullable Object replaced) {
    own.put(table, timestamp);
    long now = HibernateClock.now();
    boolean isInOrder = replaced instanceof Long old && (old <= timestamp || old > now);
    if (!isInOrder && timestamp < now) {
      renew(table);
    }
  }

  private long renew(K table) {
    return pipeline.run(table, new Renew<>());
  }
}
