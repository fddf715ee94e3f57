/** Ebb: a JCache provider that manages memory as Redis does. */
// JCache and Micrometer have no module descriptors, and the starter and the store on
// Redis are built after this module.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic", "module"})
module io.ebbcache {
  requires transitive cache.api;
  requires static micrometer.core;
  requires static org.jspecify;
  requires jdk.management;
  requires jdk.unsupported;

  exports io.ebbcache;
  exports io.ebbcache.settings to
      io.ebbcache.redis,
      io.ebbcache.spring;
  exports io.ebbcache.store to
      io.ebbcache.redis,
      io.ebbcache.spring;
  exports io.ebbcache.store.heap to
      io.ebbcache.redis;
  exports io.ebbcache.value to
      io.ebbcache.redis;

  uses io.ebbcache.store.RemoteBackend.Factory;

  provides javax.cache.spi.CachingProvider with
      io.ebbcache.EbbCachingProvider;
}
