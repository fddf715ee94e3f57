package io.ebbcache.spring;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/** Builds small applications on whichever Boot is on the class path. */
final class Contexts {
  @EnableCaching
  static class Caching {}

  private Contexts() {}

  static ApplicationContextRunner withoutCaching() {
    return new ApplicationContextRunner()
        .withConfiguration(
            AutoConfigurations.of(EbbAutoConfiguration.class, bootClass("CacheAutoConfiguration")));
  }

  static ApplicationContextRunner withCaching() {
    return withoutCaching().withUserConfiguration(Caching.class);
  }

  static List<String> onRedis(String uri) {
    return List.of("ebb.store=redis", "ebb.redis-uri=" + uri, "ebb.redis-timeout=60s");
  }

  static Class<?> bootClass(String simpleName) {
    return Stream.of("autoconfigure.cache.", "cache.autoconfigure.")
        .map(part -> "org.springframework.boot." + part + simpleName)
        .filter(name -> ClassUtils.isPresent(name, null))
        .map(name -> ClassUtils.resolveClassName(name, null))
        .findFirst()
        .orElseThrow();
  }

  static EbbCache<?, ?> ebbCache(ApplicationContext context, String name) {
    return context.getBean(EbbCacheManager.class).getCache(name).unwrap(EbbCache.class);
  }
}
