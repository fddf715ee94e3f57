package io.ebbcache.spring;

import io.ebbcache.EbbCacheManager;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Applies where Hibernate can cache through JCache. */
@ConditionalOnSingleCandidate(EbbCacheManager.class)
@ConditionalOnClass(
    name = {
      "org.hibernate.cache.jcache.ConfigSettings",
      "org.springframework.orm.jpa.AbstractEntityManagerFactoryBean"
    })
@Configuration(proxyBeanMethods = false)
final class HibernateConfiguration {
  private HibernateConfiguration() {}

  @Bean
  static HibernateSharing ebbHibernateSharing(ListableBeanFactory beans) {
    return new HibernateSharing(beans);
  }
}
