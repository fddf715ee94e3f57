package io.ebbcache.spring;

import io.ebbcache.CacheObserver;
import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.Info;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.binder.cache.CacheMeterBinder;
import io.micrometer.core.instrument.search.Search;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Publishes Micrometer's common {@code cache.*} meters under Boot's tags, for existing dashboards.
 * Unlike Boot's own binding, it sees caches created later and needs no JCache statistics.
 */
final class StandardCacheMetrics implements MeterBinder {
  private final EbbCacheManager manager;

  StandardCacheMetrics(EbbCacheManager manager) {
    this.manager = manager;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    manager.addCacheObserver(
        new CacheObserver() {
          @Override
          public void opened(EbbCache<?, ?> cache) {
            new InfoBinder(cache).bindTo(registry);
          }

          @Override
          public void closed(EbbCache<?, ?> cache) {
            Search.in(registry).tags(tags(cache)).meters().forEach(registry::remove);
          }
        });
  }

  private static Tags tags(EbbCache<?, ?> cache) {
    return Tags.of("cache.manager", "cacheManager", "name", cache.getName());
  }

  private static final class InfoBinder extends CacheMeterBinder<EbbCache<?, ?>> {
    /** Tells Micrometer to leave a meter out. */
    private static final long NOT_COUNTED = -1;

    private final EbbCache<?, ?> cache;

    InfoBinder(EbbCache<?, ?> cache) {
      super(cache, cache.getName(), tags(cache));
      this.cache = cache;
    }

    @Override
    protected @Nullable Long size() {
      return ownFigure(Info::keys);
    }

    @Override
    protected long hitCount() {
      return cache.info().hits();
    }

    @Override
    protected Long missCount() {
      return cache.info().misses();
    }

    @Override
    protected @Nullable Long evictionCount() {
      return ownFigure(Info::evictedKeys);
    }

    /** Leaves out what a server counts only for all of its keys together. */
    private @Nullable Long ownFigure(Function<Info, Long> figure) {
      Info info = cache.info();
      return info.source() == Info.Source.HEAP ? figure.apply(info) : null;
    }

    @Override
    protected long putCount() {
      return NOT_COUNTED;
    }

    @Override
    protected void bindImplementationSpecificMetrics(MeterRegistry registry) {}
  }
}
