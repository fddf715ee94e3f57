package io.ebbcache.redis.rig;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import io.ebbcache.EbbConfiguration;
import java.net.URI;
import java.util.Deque;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.cache.configuration.Configuration;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Opens managers on Redis, each as a node of its own, and after each test closes them and whatever
 * else it was given. Register it with {@code @RegisterExtension}.
 */
public final class Managers implements AfterEachCallback, AutoCloseable {
  private static Server shared;

  private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();

  /** Returns the one server for all tests that do it no harm. It is emptied after each. */
  public static synchronized Server sharedServer() {
    if (shared == null) {
      shared = Server.start();
    }
    return shared;
  }

  /** Closes the resource after the test, in the reverse order of these calls. */
  public <T extends AutoCloseable> T closeLater(T resource) {
    resources.push(resource);
    return resource;
  }

  /** Opens a manager with further settings written as {@code "key = value"}. */
  public EbbCacheManager open(String redisUri, String... settings) {
    var properties = new Properties();
    properties.put("store", "redis");
    properties.put("redis-uri", redisUri);
    properties.put("redis-timeout", "60s"); // A loaded machine is not an outage.
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      properties.put(parts[0].strip(), parts[1].strip());
    }
    URI name = URI.create("urn:test:" + UUID.randomUUID());
    return closeLater(
        new EbbCachingProvider()
            .getCacheManager(name, Managers.class.getClassLoader(), properties));
  }

  /** Creates a cache named "test" in a new manager. */
  public <K, V> EbbCache<K, V> cache(String redisUri, String... settings) {
    return cache(new EbbConfiguration<>(), redisUri, settings);
  }

  public <K, V> EbbCache<K, V> cache(
      Configuration<K, V> configuration, String redisUri, String... settings) {
    return (EbbCache<K, V>)
        open(redisUri, settings).<K, V, Configuration<K, V>>createCache("test", configuration);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  @Override
  public void close() {
    for (AutoCloseable resource; (resource = resources.poll()) != null; ) {
      try {
        resource.close();
      } catch (Exception failure) {
        throw new AssertionError(failure);
      }
    }
    synchronized (Managers.class) {
      if (shared != null) {
        shared.call("FLUSHALL");
      }
    }
  }
}
