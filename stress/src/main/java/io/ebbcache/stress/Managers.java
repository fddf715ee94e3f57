package io.ebbcache.stress;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.ManagerRegistry;
import io.ebbcache.store.heap.Environment;
import java.net.URI;
import java.util.Properties;
import javax.cache.CacheManager;

/** Opens managers that share nothing, with settings written as {@code "key=value"}. */
public final class Managers {
  private Managers() {}

  /** Opens a manager on the JVM's own clock and threads. */
  public static EbbCacheManager open(String... settings) {
    return open(Environment.system(), settings);
  }

  /** Opens a manager that takes its time and its expiry thread from {@code environment}. */
  public static EbbCacheManager open(Environment environment, String... settings) {
    var properties = new Properties();
    for (String setting : settings) {
      String[] keyAndValue = setting.split("=", 2);
      properties.put(keyAndValue[0], keyAndValue[1]);
    }
    return new ManagerRegistry(new EbbCachingProvider(), environment)
        .open(URI.create("urn:stress"), Managers.class.getClassLoader(), properties);
  }

  /** Creates a cache that has no configuration but the manager's settings. */
  public static <K, V> EbbCache<K, V> cache(CacheManager manager, String name) {
    return cache(manager, name, new EbbConfiguration<>());
  }

  /** Creates a cache with this configuration. */
  public static <K, V> EbbCache<K, V> cache(
      CacheManager manager, String name, EbbConfiguration<K, V> configuration) {
    return (EbbCache<K, V>) manager.createCache(name, configuration);
  }
}
