/** Ebb's store on Redis or Valkey. */
@SuppressWarnings("requires-automatic") // Jedis has no module descriptor.
module io.ebbcache.redis {
  requires io.ebbcache;
  requires java.sql;
  requires redis.clients.jedis;
  requires static org.jspecify;

  exports io.ebbcache.redis;

  provides io.ebbcache.store.RemoteBackend.Factory with
      io.ebbcache.redis.store.RedisBackendFactory;
}
