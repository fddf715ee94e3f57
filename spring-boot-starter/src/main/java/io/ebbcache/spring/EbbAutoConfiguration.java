package io.ebbcache.spring;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Gives each application context one Ebb manager, and connects Spring's caching, Hibernate and
 * Micrometer to it. The parts are imported in order, since each later one needs the manager.
 */
@AutoConfiguration(
    beforeName = {
      "org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration",
      "org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration"
    })
@ConditionalOnProperty(
    name = "spring.cache.jcache.provider",
    havingValue = "io.ebbcache.EbbCachingProvider",
    matchIfMissing = true)
@Import({
  ManagerConfiguration.class,
  SpringCachingConfiguration.class,
  HibernateConfiguration.class,
  MetricsConfiguration.class,
  SanitizingConfiguration.class
})
public final class EbbAutoConfiguration {
  EbbAutoConfiguration() {}

  @Bean
  EnvironmentSettings ebbSettings(ConfigurableEnvironment environment) {
    return new EnvironmentSettings(environment);
  }
}
