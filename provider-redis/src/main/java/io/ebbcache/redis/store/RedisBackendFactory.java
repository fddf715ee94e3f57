package io.ebbcache.redis.store;

import io.ebbcache.settings.RedisSettings;
import io.ebbcache.store.RemoteBackend;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;

/** What the provider finds through {@link java.util.ServiceLoader} for {@code store = redis}. */
public final class RedisBackendFactory implements RemoteBackend.Factory {
  @Override
  public RemoteBackend create(
      RedisSettings settings, ClassLoader loader, Function<String, ThreadFactory> threads) {
    return new RedisBackend(settings, loader, threads);
  }
}
