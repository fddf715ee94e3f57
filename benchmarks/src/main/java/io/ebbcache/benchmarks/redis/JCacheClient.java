package io.ebbcache.benchmarks.redis;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.ebbcache.EbbCachingProvider;
import io.ebbcache.benchmarks.contestant.Payload;
import java.net.URI;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.redisson.jcache.JCachingProvider;
import org.redisson.jcache.configuration.RedissonConfiguration;

/** A JCache provider on the server, used through {@link Cache} alone. */
record JCacheClient(
    CacheManager manager, UnaryOperator<Configuration<String, Object>> adapter, Runnable shutdown)
    implements Client {

  static Client ebb(LocalServer server, boolean near) {
    String name = near ? "near" : "ebb";
    var settings = new Properties();
    settings.put("store", "redis");
    settings.put("redis-uri", server.uri());
    settings.put("redis-namespace", name);
    settings.put("redis-allowed-packages", Payload.class.getPackageName());
    settings.put("cache.*.near-cache", String.valueOf(near));
    var provider = new EbbCachingProvider();
    return new JCacheClient(
        provider.getCacheManager(URI.create("urn:" + name), null, settings),
        UnaryOperator.identity(),
        provider::close);
  }

  static Client redisson(LocalServer server) {
    var config = new Config();
    config.useSingleServer().setAddress(server.uri());
    RedissonClient client = Redisson.create(config);
    return new JCacheClient(
        new JCachingProvider().getCacheManager(),
        plain -> RedissonConfiguration.fromInstance(client, plain),
        client::shutdown);
  }

  @Override
  public Operations open(String name) {
    var configuration =
        new MutableConfiguration<String, Object>()
            .setExpiryPolicyFactory(
                ModifiedExpiryPolicy.factoryOf(new Duration(SECONDS, TTL.toSeconds())));
    return new Calls(manager.createCache(name, adapter.apply(configuration)));
  }

  @Override
  public void close() {
    manager.close();
    shutdown.run();
  }

  private record Calls(Cache<String, Object> cache) implements Operations {
    @Override
    public @Nullable Object get(String key) {
      return cache.get(key);
    }

    @Override
    public void put(String key, Object value) {
      cache.put(key, value);
    }

    @Override
    public void invoke(String key) {
      cache.invoke(
          key,
          (entry, arguments) -> {
            entry.setValue(entry.getValue());
            return true;
          });
    }

    @Override
    public int getAll(Set<String> keys) {
      return cache.getAll(keys).size();
    }

    @Override
    public void putAll(Map<String, Object> entries) {
      cache.putAll(entries);
    }

    @Override
    public void removeAll(Set<String> keys) {
      cache.removeAll(keys);
    }

    @Override
    public void removeAll() {
      cache.removeAll();
    }

    @Override
    public void clear() {
      cache.clear();
    }
  }
}
