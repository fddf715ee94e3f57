package io.ebbcache.spring;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import io.ebbcache.settings.ManagerKey;
import io.ebbcache.settings.RedisSettings;
import io.ebbcache.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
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
    URI uri =
        StringUtils.hasText(file) ? context.getResource(file).getURI() : provider.getDefaultURI();
    ClassLoader loader =
        Objects.requireNonNullElseGet(context.getClassLoader(), provider::getDefaultClassLoader);
    Settings.load(uri, loader, properties)
        .redis()
        .ifPresent(redis -> allowOwnPackages(redis, properties, context));
    CacheManager manager = provider.getCacheManager(uri, loader, properties);
    settings.cacheNames().forEach(name -> manager.createCache(name, template(context)));
    customizers.customize(manager);
    return manager.unwrap(EbbCacheManager.class);
  }

  /** Adds the application's packages to those that the settings allow, wherever they name them. */
  private static void allowOwnPackages(
      RedisSettings redis, Properties properties, ApplicationContext context) {
    BeanFactory beans = context.getAutowireCapableBeanFactory();
    if (AutoConfigurationPackages.has(beans)) {
      Set<String> packages = new LinkedHashSet<>(redis.allowedPackages());
      packages.addAll(AutoConfigurationPackages.get(beans));
      ManagerKey setting = ManagerKey.REDIS_ALLOWED_PACKAGES;
      properties.keySet().removeIf(key -> EnvironmentSettings.spells(key, setting));
      properties.setProperty(setting.toString(), String.join(",", packages));
    }
  }

  /** Returns the configuration of new caches, which the application may supply as a bean. */
  static javax.cache.configuration.Configuration<?, ?> template(ApplicationContext context) {
    return context
        .getBeanProvider(javax.cache.configuration.Configuration.class)
        .getIfAvailable(MutableConfiguration::new);
  }
}
