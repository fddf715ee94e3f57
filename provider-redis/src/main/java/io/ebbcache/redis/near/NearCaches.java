package io.ebbcache.redis.near;

import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_LRU;
import static java.util.Objects.requireNonNullElse;

import io.ebbcache.redis.client.Servers;
import io.ebbcache.redis.client.Upkeep;
import io.ebbcache.settings.ManagerSettings;
import io.ebbcache.settings.ManagerSettings.ExpiryClock;
import io.ebbcache.store.Limits;
import io.ebbcache.store.Tenant;
import io.ebbcache.store.heap.Environment;
import io.ebbcache.store.heap.Heap;
import java.lang.System.Logger.Level;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** What the near caches of one manager share. It starts nothing until one of them opens. */
public final class NearCaches {
  static final System.Logger LOG = System.getLogger("io.ebbcache");

  /** The caches that have no limit of their own share a twentieth of the heap. */
  private static final long SHARED_BYTES = Runtime.getRuntime().maxMemory() / 20;

  /** The heap store only has to free expired copies, as each hit checks the exact time itself. */
  private static final ManagerSettings HEAP_SETTINGS =
      new ManagerSettings(0, 0, ALLKEYS_LRU, 5, 10, 20, 0.25, ExpiryClock.CACHED, false);

  private final Upkeep upkeep;
  private final Tracking tracking;
  private final Heap shared;
  private final Heap separate;
  private @Nullable Future<?> heartbeat;

  /** Creates the near caches' part of a manager, whose threads come from the given factory. */
  public NearCaches(Servers servers, Upkeep upkeep, ThreadFactory threads) {
    this.upkeep = upkeep;
    this.tracking = new Tracking(servers, threads);
    this.shared = heap(SHARED_BYTES, threads);
    this.separate = heap(0, threads);
  }

  /** Returns the cache's near cache, or null if it is to have none. */
  public <K, V> @Nullable Replica<K, V> open(Tenant<K, V> cache, Primary<K, V> primary) {
    if (!Boolean.TRUE.equals(cache.settings().nearCache())) {
      return null;
    }
    if (cache.expiresByAccess()) {
      LOG.log(
          Level.WARNING,
          "Cache '"
              + cache.name()
              + "' gets no near cache: with tti or a custom ExpiryPolicy, the server must see"
              + " every read");
      return null;
    }
    long limit = requireNonNullElse(cache.settings().nearCacheMaxmemory(), 0L);
    var copies = new Copies<K>(new Name(primary.prefix()), limit == 0 ? shared : separate, limit);
    startHeartbeat();
    tracking.add(copies);
    return new NearCache<>(cache, primary, copies, tracking);
  }

  /** Closes the connections and stops the threads. */
  public void close() {
    tracking.close();
    shared.close();
    separate.close();
  }

  private synchronized void startHeartbeat() {
    if (heartbeat == null) {
      heartbeat = upkeep.repeat(Tracking.HEARTBEAT_MILLIS, tracking::tend);
    }
  }

  private static Heap heap(long maxmemory, ThreadFactory threads) {
    return new Heap(
        HEAP_SETTINGS, new Limits(maxmemory, 0, ALLKEYS_LRU), Environment.system(), threads);
  }
}
