/** Ebb: a JCache provider that manages memory as Redis does. */
// JCache and Micrometer have no module descriptors, and the starter is built after this module.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic", "module"})
module io.ebbcache {
  requires transitive cache.api;
  requires static micrometer.core;
  requires static org.jspecify;
  requires jdk.management;
  requires jdk.unsupported;

  exports io.ebbcache;
  exports io.ebbcache.settings to
      io.ebbcache.spring;

  provides javax.cache.spi.CachingProvider with
      io.ebbcache.EbbCachingProvider;
}
