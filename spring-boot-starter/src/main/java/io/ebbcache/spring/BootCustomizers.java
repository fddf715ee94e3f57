package io.ebbcache.spring;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Properties;
import org.springframework.boot.util.LambdaSafe;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Runs an application's cache customizer beans, from whichever package its Boot keeps them in. */
final class BootCustomizers {
  private static final List<String> PACKAGES =
      List.of(
          "org.springframework.boot.autoconfigure.cache.",
          "org.springframework.boot.cache.autoconfigure.");

  private final ApplicationContext context;

  BootCustomizers(ApplicationContext context) {
    this.context = context;
  }

  void customize(Properties properties) {
    apply("JCachePropertiesCustomizer", Properties.class, properties);
  }

  void customize(javax.cache.CacheManager manager) {
    apply("JCacheManagerCustomizer", javax.cache.CacheManager.class, manager);
  }

  void customize(org.springframework.cache.CacheManager manager) {
    apply("CacheManagerCustomizer", org.springframework.cache.CacheManager.class, manager);
  }

  private void apply(String simpleName, Class<?> parameter, Object target) {
    ClassLoader loader = context.getClassLoader();
    for (String prefix : PACKAGES) {
      if (ClassUtils.isPresent(prefix + simpleName, loader)) {
        apply(ClassUtils.resolveClassName(prefix + simpleName, loader), parameter, target);
      }
    }
  }

  /** Skips, as Boot does, the customizers whose type argument does not fit the target. */
  private <C> void apply(Class<C> type, Class<?> parameter, Object target) {
    Method customize = ClassUtils.getMethod(type, "customize", parameter);
    LambdaSafe.callbacks(type, context.getBeanProvider(type).orderedStream().toList(), target)
        .invoke(customizer -> ReflectionUtils.invokeMethod(customize, customizer, target));
  }
}
