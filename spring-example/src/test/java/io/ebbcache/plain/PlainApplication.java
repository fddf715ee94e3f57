package io.ebbcache.plain;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.persistence.EntityManagerFactory;
import javax.cache.CacheManager;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;

/** A Boot application that uses Ebb as any JCache provider, and prints what it saw. */
@EnableAutoConfiguration
@EnableCaching
public class PlainApplication {
  @Cacheable("squares")
  public int square(int n) {
    return n * n;
  }

  public static void main(String[] args) {
    try (var context = SpringApplication.run(PlainApplication.class, args)) {
      for (int n : new int[] {1, 2, 3, 3, 3}) {
        context.getBean(PlainApplication.class).square(n);
      }
      var database = context.getBean(EntityManagerFactory.class);
      Note.save(database, "text");
      Note.read(database);

      var manager = context.getBean(CacheManager.class).unwrap(EbbCacheManager.class);
      var hits = context.getBean(MeterRegistry.class).get("cache.gets").tag("result", "hit");
      System.out.println("spring: " + context.getBean("cacheManager").getClass().getSimpleName());
      System.out.println("uri: " + manager.getURI());
      System.out.println("maxmemory: " + manager.info().maxmemory());
      System.out.println("evicted: " + manager.info().evictedKeys());
      System.out.println("spring hits: " + hits.tag("cache", "squares").functionCounter().count());
      System.out.println(
          "hibernate hits: "
              + manager.getCache(Note.class.getName()).unwrap(EbbCache.class).info().hits());
    }
  }
}
