package io.ebbcache.spring;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import java.io.IOException;
import java.util.Objects;
import java.util.Properties;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.StringUtils;

/** The manager, built with the hooks and {@code spring.cache.*} keys that Boot honours. */
@ConditionalOnMissingBean(CacheManager.class)
@Configuration(proxyBeanMethods = false)
final class ManagerConfiguration {
  /** A provider of its own keeps the manager apart from those of other contexts. */
  @Bean
  EbbCachingProvider ebbCachingProvider() {
    return new EbbCachingProvider();
  }

  @Bean
  EbbCacheManager jCacheCacheManager(
      EbbCachingProvider provider, EnvironmentSettings settings, ApplicationContext context)
      throws IOException {
    var customizers = new BootCustomizers(context);
    Properties properties = settings.properties();
    customizers.customize(properties);

    String file = context.getEnvironment().getProperty("spring.cache.jcache.config");
    CacheManager manager =
        provider.getCacheManager(
            StringUtils.hasText(file)
                ? context.getResource(file).getURI()
                : provider.getDefaultURI(),
            Objects.requireNonNullElseGet(
                context.getClassLoader(), provider::getDefaultClassLoader),
            properties);
    settings.cacheNames().forEach(name -> manager.createCache(name, template(context)));
    customizers.customize(manager);
    return manager.unwrap(EbbCacheManager.class);
  }

  /** Returns the configuration of new caches, which the application may supply as a bean. */
  static javax.cache.configuration.Configuration<?, ?> template(ApplicationContext context) {
    return context
        .getBeanProvider(javax.cache.configuration.Configuration.class)
        .getIfAvailable(MutableConfiguration::new);
  }
}
