package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.Audit;
import io.ebbcache.benchmarks.contestant.CacheSpec;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** A call to a {@code @Cacheable} method that the cache answers. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class SpringBenchmark {
  private final AtomicInteger calls = new AtomicInteger();
  private AnnotationConfigApplicationContext context;
  private Catalogue catalogue;
  private String[] requests;

  @Setup
  public void start(Entrant entrant) {
    var manager = entrant.createCache().getCacheManager();
    context = new AnnotationConfigApplicationContext();
    context.registerBean(JCacheCacheManager.class, () -> new JCacheCacheManager(manager));
    context.registerBean(Catalogue.class, () -> new Catalogue(calls));
    context.refresh();
    catalogue = context.getBean(Catalogue.class);
    String[] keys = Keys.distinct("key:", entrant.row.keys());
    for (String key : keys) {
      catalogue.describe(key);
    }
    calls.set(0);
    requests = Keys.zipf(keys);
  }

  @Benchmark
  public String cacheable(Cursor cursor) {
    return catalogue.describe(cursor.next(requests));
  }

  @TearDown
  public void stop() {
    context.close();
    Audit.require(calls.get() == 0, "calls went past the cache");
  }

  /** The application's one bean. */
  @EnableCaching
  public static class Catalogue {
    private final AtomicInteger calls;

    Catalogue(AtomicInteger calls) {
      this.calls = calls;
    }

    @Cacheable(CacheSpec.NAME)
    public String describe(String key) {
      return "description " + calls.incrementAndGet();
    }
  }
}
