package io.ebbcache.spring;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.Configuration;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.cache.jcache.JCacheCacheManager;

/**
 * Spring's view of the manager, which creates a cache on its first use.
 *
 * <p>It does that itself, instead of switching on the provider's {@code auto-create}, so that code
 * which asks the JCache manager whether a cache exists before creating it gets a true answer.
 */
final class SpringCacheManager extends JCacheCacheManager {
  private final CacheManager manager;
  private final @Nullable Configuration<?, ?> template;
  private final Supplier<CacheErrorHandler> errorHandler;

  /** Creates a view that makes missing caches from {@code template}, or not at all without one. */
  SpringCacheManager(
      CacheManager manager,
      @Nullable Configuration<?, ?> template,
      Supplier<CacheErrorHandler> errorHandler) {
    super(manager);
    this.manager = manager;
    this.template = template;
    this.errorHandler = errorHandler;
  }

  @Override
  protected Collection<Cache> loadCaches() {
    List<Cache> caches = new ArrayList<>();
    manager.getCacheNames().forEach(name -> caches.add(adapt(manager.getCache(name))));
    return caches;
  }

  @Override
  protected @Nullable Cache getMissingCache(String name) {
    if (template != null && manager.getCache(name) == null) {
      try {
        manager.createCache(name, template);
      } catch (CacheException e) {
        // It is no failure if another thread was first.
        if (manager.getCache(name) == null) {
          throw e;
        }
      }
    }
    javax.cache.Cache<Object, Object> cache = manager.getCache(name);
    return cache == null ? null : adapt(cache);
  }

  /** Overrides Spring 7's method, which would go around the list of running loads. */
  public void resetCaches() {
    if (!manager.isClosed()) {
      manager.getCacheNames().forEach(name -> Objects.requireNonNull(getCache(name)).invalidate());
    }
  }

  private Cache adapt(javax.cache.Cache<Object, Object> cache) {
    return new SpringCache(cache, isAllowNullValues(), errorHandler);
  }
}
