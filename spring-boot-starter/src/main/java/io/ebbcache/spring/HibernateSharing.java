package io.ebbcache.spring;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import java.lang.reflect.Proxy;
import java.util.Locale;
import java.util.Map;
import javax.cache.CacheManager;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;
import org.springframework.orm.jpa.AbstractEntityManagerFactoryBean;
import org.springframework.util.ReflectionUtils;

/**
 * Hands the application's manager to Hibernate, so that both draw on one budget. A persistence unit
 * that names a manager, a settings file, a provider or a region factory of its own is left alone.
 */
final class HibernateSharing implements BeanPostProcessor, PriorityOrdered {
  private static final String CACHE_MANAGER = "hibernate.javax.cache.cache_manager";
  private static final String URI = "hibernate.javax.cache.uri";
  private static final String PROVIDER = "hibernate.javax.cache.provider";
  private static final String MISSING_CACHE = "hibernate.javax.cache.missing_cache_strategy";
  private static final String FACTORY = "hibernate.cache.region.factory_class";
  private static final String REGION_PREFIX = "hibernate.cache.region_prefix";

  private final ListableBeanFactory beans;

  HibernateSharing(ListableBeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof AbstractEntityManagerFactoryBean unit) {
      Map<String, Object> properties = unit.getJpaPropertyMap();
      if (!choosesItsOwn(properties)) {
        properties.put(CACHE_MANAGER, unclosable(beans.getBean(EbbCacheManager.class)));
        properties.putIfAbsent(MISSING_CACHE, "create");
        if (units() > 1) {
          // Otherwise two databases would answer each other's queries from one region.
          properties.putIfAbsent(REGION_PREFIX, name);
        }
      }
    }
    return bean;
  }

  /** Having a priority gets this created before proxying starts, which would wake other beans. */
  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE;
  }

  /** Hibernate closes even a manager that it was given, and others may still be using this one. */
  private static CacheManager unclosable(CacheManager manager) {
    return (CacheManager)
        Proxy.newProxyInstance(
            CacheManager.class.getClassLoader(),
            new Class<?>[] {CacheManager.class},
            (proxy, method, arguments) ->
                method.getName().equals("close")
                    ? null
                    : ReflectionUtils.invokeMethod(method, manager, arguments));
  }

  private int units() {
    return beans.getBeanNamesForType(AbstractEntityManagerFactoryBean.class, true, false).length;
  }

  private static boolean choosesItsOwn(Map<String, Object> properties) {
    String ebb = EbbCachingProvider.class.getName();
    String factory = properties.getOrDefault(FACTORY, "jcache").toString();
    return !factory.toLowerCase(Locale.ROOT).contains("jcache")
        || properties.containsKey(CACHE_MANAGER)
        || properties.containsKey(URI)
        || !ebb.equals(properties.getOrDefault(PROVIDER, ebb));
  }
}
