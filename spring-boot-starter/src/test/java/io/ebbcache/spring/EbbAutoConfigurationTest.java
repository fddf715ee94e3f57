package io.ebbcache.spring;

import static io.ebbcache.spring.Contexts.ebbCache;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import io.ebbcache.EbbMetrics;
import io.ebbcache.MaxmemoryPolicy;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.cache.transaction.TransactionAwareCacheDecorator;
import org.springframework.context.ApplicationContext;

class EbbAutoConfigurationTest {
  private final ApplicationContextRunner runner = Contexts.withCaching();

  @Test
  void start_twoSettings_giveABoundedCacheOnFirstUse() {
    runner
        .withPropertyValues("ebb.maxmemory=64kb", "ebb.maxmemory-policy=allkeys-lru")
        .run(
            context -> {
              for (int key = 0; key < 1000; key++) {
                cache(context, "books").put(key, new byte[1024]);
              }

              var info = context.getBean(EbbCacheManager.class).info();
              assertThat(info.maxmemoryPolicy()).isEqualTo(MaxmemoryPolicy.ALLKEYS_LRU);
              assertThat(info.usedMemory()).isBetween(32L << 10, 64L << 10);
              assertThat(info.keys() + info.evictedKeys()).isEqualTo(1000);
            });
  }

  @ParameterizedTest
  @CsvSource({"small, 67108864, true", "large, 1073741824, false"})
  void start_yamlWithProfiles_takesTheActiveOne(String profile, long bytes, boolean expires) {
    runner
        .withInitializer(new ConfigDataApplicationContextInitializer())
        .withPropertyValues("spring.config.name=profiles", "spring.profiles.active=" + profile)
        .run(
            context -> {
              var manager = context.getBean(EbbCacheManager.class);
              assertThat(manager.info().maxmemory()).isEqualTo(bytes);
              assertThat(manager.getDefaultTtl())
                  .isEqualTo(expires ? Duration.ofMinutes(10) : EbbCache.FOREVER);
            });
  }

  @Test
  void start_unknownKey_fails() {
    runner
        .withPropertyValues("ebb.max-size=10")
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining("ebb.max-size"));
  }

  @Test
  void start_settingsFileAndProperties_letThePropertiesWin() {
    runner
        .withPropertyValues(
            "spring.cache.jcache.config=classpath:other.properties", "ebb.maxentries=5")
        .run(
            context -> {
              var info = context.getBean(EbbCacheManager.class).info();
              assertThat(info.maxmemory()).isEqualTo(8 << 20);
              assertThat(info.maxentries()).isEqualTo(5);
            });
  }

  @Test
  void start_cacheNames_existAtOnceEvenIfAlsoDeclared() {
    runner
        .withPropertyValues(
            "spring.cache.cache-names=books,users:byId",
            "ebb.cache.books.maxentries=3",
            "ebb.cache.covers.ttl=1m")
        .run(
            context -> {
              assertThat(context.getBean(CacheManager.class).getCacheNames())
                  .containsExactlyInAnyOrder("books", "users:byId", "covers");
              assertThat(ebbCache(context, "books").info().maxentries()).isEqualTo(3);
            });
  }

  @Test
  void getCache_autoCreateOff_createsNothing() {
    runner
        .withPropertyValues("ebb.autoCreate=off", "spring.cache.cache-names=books")
        .run(
            context -> {
              assertThat(cache(context, "books")).isNotNull();
              assertThat(cache(context, "boks")).isNull();
            });
  }

  @Test
  void getCache_onTheJCacheManager_createsNothing() {
    runner.run(
        context -> assertThat(context.getBean(EbbCacheManager.class).getCache("books")).isNull());
  }

  @Test
  void getCache_manyThreadsAtOnce_shareOneCache() {
    runner.run(
        context -> {
          var start = new CyclicBarrier(16);
          Callable<Cache> fetch =
              () -> {
                start.await();
                return cache(context, "books");
              };
          var threads = Executors.newFixedThreadPool(16);
          try {
            for (var fetched : threads.invokeAll(Collections.nCopies(16, fetch))) {
              assertThat(fetched.get()).isSameAs(cache(context, "books"));
            }
          } finally {
            threads.shutdown();
          }
        });
  }

  @Test
  void getCache_configurationBean_isTheTemplate() {
    runner
        .withBean(
            MutableConfiguration.class, () -> new MutableConfiguration<>().setStoreByValue(false))
        .run(
            context -> {
              var value = new Object();
              cache(context, "books").put(1, value);
              assertThat(cache(context, "books").get(1, Object.class)).isSameAs(value);
            });
  }

  @Test
  void contexts_twoAtOnce_shareNothingAndCloseTheirOwn() {
    var named = runner.withPropertyValues("spring.cache.cache-names=books");
    named.run(
        first -> {
          cache(first, "books").put(1, "first");
          var inner = new AtomicReference<EbbCacheManager>();
          named.run(
              second -> {
                inner.set(second.getBean(EbbCacheManager.class));
                assertThat(cache(second, "books").get(1)).isNull();
              });

          assertThat(inner.get().isClosed()).isTrue();
          assertThat(cache(first, "books").get(1, String.class)).isEqualTo("first");
        });
  }

  @Test
  void start_bootsCustomizers_areApplied() {
    var customized =
        withCustomizer(
            runner, "JCachePropertiesCustomizer", (Properties p) -> p.put("maxentries", 9));
    customized =
        withCustomizer(
            customized,
            "JCacheManagerCustomizer",
            (EbbCacheManager m) -> m.createCache("made", new MutableConfiguration<>()));
    withCustomizer(
            customized,
            "CacheManagerCustomizer",
            (JCacheCacheManager m) -> m.setTransactionAware(true))
        .run(
            context -> {
              assertThat(context.getBean(EbbCacheManager.class).info().maxentries()).isEqualTo(9);
              assertThat(context.getBean(CacheManager.class).getCacheNames()).contains("made");
              assertThat(cache(context, "made")).isInstanceOf(TransactionAwareCacheDecorator.class);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "none, NoOpCacheManager",
    "simple, ConcurrentMapCacheManager",
    "JCACHE, SpringCacheManager"
  })
  void start_cacheType_decidesSpringsManagerButKeepsEbbForHibernate(String type, String manager) {
    runner
        .withPropertyValues("spring.cache.type=" + type)
        .run(
            context -> {
              assertThat(context.getBean(CacheManager.class).getClass().getSimpleName())
                  .isEqualTo(manager);
              assertThat(context).hasSingleBean(EbbCacheManager.class);
            });
  }

  @Test
  void start_ownSpringManager_isLeftAlone() {
    runner
        .withBean(ConcurrentMapCacheManager.class)
        .run(
            context ->
                assertThat(context)
                    .getBean(CacheManager.class)
                    .isInstanceOf(ConcurrentMapCacheManager.class));
  }

  @Test
  void start_ownEbbManager_isUsedInPlaceOfANewOne() {
    var own = new EbbCachingProvider().getCacheManager().unwrap(EbbCacheManager.class);
    runner
        .withBean(EbbCacheManager.class, () -> own)
        .run(
            context -> {
              cache(context, "books").put(1, "value");
              assertThat(own.info().keys()).isOne();
              assertThat(context).hasSingleBean(EbbMetrics.class);
            });
  }

  @Test
  void start_anotherProviderNamed_addsNothing() {
    Contexts.withoutCaching()
        .withPropertyValues("spring.cache.jcache.provider=com.acme.Provider")
        .run(context -> assertThat(context).doesNotHaveBean(javax.cache.CacheManager.class));
  }

  @Test
  void start_withoutMicrometer_stillCaches() {
    runner
        .withClassLoader(new FilteredClassLoader("io.micrometer.core"))
        .run(
            context -> {
              assertThat(context).doesNotHaveBean("ebbMetrics");
              assertThat(cache(context, "books").get(1, () -> "value")).isEqualTo("value");
            });
  }

  @Test
  void metrics_laterCacheWithAColon_appearAndGoWithIt() {
    runner.run(
        context -> {
          var registry = new SimpleMeterRegistry();
          context.getBeanProvider(MeterBinder.class).forEach(binder -> binder.bindTo(registry));
          for (int key : List.of(1, 1, 1, 2)) {
            cache(context, "users:byId").get(key, () -> "value");
          }

          var gets = registry.get("cache.gets").tags("name", "users:byId", "result", "hit");
          assertThat(gets.functionCounter().count()).isEqualTo(2);
          assertThat(registry.get("ebb.keyspace.misses").functionCounter().count()).isEqualTo(2);
          assertThat(registry.get("cache.size").gauge().value()).isEqualTo(2);

          context.getBean(EbbCacheManager.class).destroyCache("users:byId");
          assertThat(registry.getMeters()).allMatch(meter -> meter.getId().getTag("cache") == null);
        });
  }

  private static Cache cache(ApplicationContext context, String name) {
    return context.getBean(CacheManager.class).getCache(name);
  }

  /** Adds a customizer through a proxy, since each Boot has its interface in another package. */
  @SuppressWarnings("unchecked")
  private static <T> ApplicationContextRunner withCustomizer(
      ApplicationContextRunner runner, String simpleName, Consumer<T> action) {
    var type = (Class<Object>) Contexts.bootClass(simpleName);
    Object customizer =
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (!method.getName().equals("customize")) {
                return method.invoke(action, arguments);
              }
              action.accept((T) arguments[0]);
              return null;
            });
    return runner.withBean(simpleName, type, () -> customizer);
  }
}
