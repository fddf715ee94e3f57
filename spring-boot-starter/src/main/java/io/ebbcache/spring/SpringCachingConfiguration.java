package io.ebbcache.spring;

import io.ebbcache.EbbCacheManager;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.cache.interceptor.CacheAspectSupport;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Spring's {@code CacheManager}, wherever Boot would have made one for JCache. */
@ConditionalOnSingleCandidate(EbbCacheManager.class)
@ConditionalOnBean(CacheAspectSupport.class)
@ConditionalOnMissingBean(
    value = org.springframework.cache.CacheManager.class,
    name = "cacheResolver")
@ConditionalOnProperty(name = "spring.cache.type", havingValue = "jcache", matchIfMissing = true)
@Configuration(proxyBeanMethods = false)
final class SpringCachingConfiguration {
  @Bean
  SpringCacheManager cacheManager(
      EbbCacheManager manager,
      ObjectProvider<CacheAspectSupport> aspect,
      EnvironmentSettings settings,
      ApplicationContext context) {
    var cacheManager =
        new SpringCacheManager(
            manager,
            settings.createsCaches() ? ManagerConfiguration.template(context) : null,
            () -> aspect.getObject().getErrorHandler());
    new BootCustomizers(context).customize(cacheManager);
    return cacheManager;
  }
}
