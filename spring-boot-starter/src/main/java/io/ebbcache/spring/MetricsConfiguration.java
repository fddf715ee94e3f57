package io.ebbcache.spring;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbMetrics;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Binders, which Actuator binds to each registry. */
@ConditionalOnSingleCandidate(EbbCacheManager.class)
@ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
@Configuration(proxyBeanMethods = false)
final class MetricsConfiguration {
  @Bean
  @ConditionalOnMissingBean
  EbbMetrics ebbMetrics(EbbCacheManager manager) {
    return new EbbMetrics(manager);
  }

  @Bean
  @ConditionalOnBean(SpringCacheManager.class)
  MeterBinder ebbStandardCacheMetrics(EbbCacheManager manager) {
    return new StandardCacheMetrics(manager);
  }
}
