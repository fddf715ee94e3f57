package io.ebbcache.redis.store;

import io.ebbcache.Info;
import io.ebbcache.redis.client.Request;
import io.ebbcache.redis.client.Servers;
import io.ebbcache.redis.client.Upkeep;
import io.ebbcache.redis.near.NearCaches;
import io.ebbcache.redis.near.Replica;
import io.ebbcache.settings.RedisSettings;
import io.ebbcache.store.RemoteBackend;
import io.ebbcache.store.Store;
import io.ebbcache.store.Tenant;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import redis.clients.jedis.Protocol.Command;

/** What the caches of one manager share: the connections, the leases and the server's figures. */
final class RedisBackend implements RemoteBackend {
  final Servers servers;
  final Leases leases;

  private final RedisSettings settings;
  private final ClassLoader loader;
  private final Upkeep upkeep;
  private final ServerFigures figures;
  private final NearCaches nearCaches;

  RedisBackend(
      RedisSettings settings, ClassLoader loader, Function<String, ThreadFactory> threads) {
    this.settings = settings;
    this.loader = loader;
    this.upkeep = new Upkeep(threads.apply("ebb-redis"));
    this.servers = new Servers(settings, upkeep);
    this.leases = new Leases(servers, settings.lease().toMillis(), upkeep);
    this.figures = new ServerFigures(servers, settings.uri().database());
    this.nearCaches = new NearCaches(servers, upkeep, threads.apply("ebb-near-cache"));
  }

  @Override
  public <K, V> Store<K, V> open(Tenant<K, V> cache) {
    return new RedisStore<>(this, cache, new Format<>(cache, settings, loader));
  }

  /** Returns what serves the cache's reads. */
  <K, V> Replica<K, V> replicaOf(Tenant<K, V> cache, Entries<K, V> entries) {
    Replica<K, V> near = nearCaches.open(cache, entries);
    return near != null ? near : entries;
  }

  @Override
  public void destroy(String cacheName) {
    var names = new Names(settings.namespace(), cacheName);
    servers.run(Request.of(Command.UNLINK, names.changeLog)).reply();
    Sweep.clear(servers, names);
  }

  @Override
  public Info info(long hits, long misses, long refusedWrites) {
    return figures.info(hits, misses, refusedWrites);
  }

  @Override
  public void close() {
    upkeep.close();
    nearCaches.close();
    leases.close();
    servers.close();
  }
}
