package io.ebbcache.plain;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.spring.EbbAutoConfiguration;
import jakarta.persistence.EntityManagerFactory;
import java.util.Map;
import java.util.UUID;
import org.hibernate.cache.internal.NoCachingRegionFactory;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** How the starter hands its manager to persistence units. */
class HibernateSharingTest {
  private static final String REGION = Note.class.getName();

  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(EbbAutoConfiguration.class))
          .withPropertyValues("ebb.cache.*.Note.ttl=1h");

  @Test
  void unit_withNoCacheSettings_usesTheContextsManagerAndSettings() {
    withUnit(runner, "main", Map.of())
        .run(
            context -> {
              Note.save(context.getBean(EntityManagerFactory.class), "text");

              var manager = context.getBean(EbbCacheManager.class);
              assertThat(manager.getCacheNames()).containsExactly(REGION);
              assertThat(manager.info().expires()).isOne();
            });
  }

  @Test
  void units_onTwoDatabases_shareTheBudgetButNotTheirRows() {
    withUnit(withUnit(runner, "east", Map.of()), "west", Map.of())
        .run(
            context -> {
              var east = context.getBean("east", EntityManagerFactory.class);
              var west = context.getBean("west", EntityManagerFactory.class);
              Note.save(east, "east");
              Note.save(west, "west");

              assertThat(Note.read(east)).isEqualTo("east");
              assertThat(Note.read(west)).isEqualTo("west");
              assertThat(context.getBean(EbbCacheManager.class).getCacheNames())
                  .containsExactlyInAnyOrder("east." + REGION, "west." + REGION);
            });
  }

  @Test
  void unit_closedEarly_leavesTheManagerOpen() {
    withUnit(runner, "main", Map.of("hibernate.cache.region.factory_class", "jcache"))
        .run(
            context -> {
              var manager = context.getBean(EbbCacheManager.class);
              assertThat(manager.getCacheNames()).contains(REGION);

              context.getBean(EntityManagerFactory.class).close();

              assertThat(manager.isClosed()).isFalse();
            });
  }

  @Test
  void unit_withAnotherRegionFactory_isLeftAlone() {
    String factory = NoCachingRegionFactory.class.getName();
    withUnit(runner, "main", Map.of("hibernate.cache.region.factory_class", factory))
        .run(
            context ->
                assertThat(context.getBean(EntityManagerFactory.class).getProperties())
                    .doesNotContainKey("hibernate.javax.cache.cache_manager"));
  }

  @Test
  void unit_withItsOwnSettingsFile_isLeftAlone() {
    withUnit(runner, "main", Map.of("hibernate.javax.cache.uri", "plain/cache.properties"))
        .run(
            context ->
                assertThat(context.getBean(EbbCacheManager.class).getCacheNames()).isEmpty());
  }

  @Test
  void unit_toldToFailOnAMissingRegion_stillFails() {
    withUnit(runner, "main", Map.of("hibernate.javax.cache.missing_cache_strategy", "fail"))
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining(REGION));
  }

  private static ApplicationContextRunner withUnit(
      ApplicationContextRunner runner, String name, Map<String, String> properties) {
    var hibernate = new HibernateJpaVendorAdapter();
    hibernate.setGenerateDdl(true);
    var unit = new LocalContainerEntityManagerFactoryBean();
    unit.setJpaVendorAdapter(hibernate);
    unit.setManagedTypes(PersistenceManagedTypes.of(REGION));
    unit.setJpaPropertyMap(properties);
    unit.setDataSource(
        new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1"));
    return runner.withBean(name, LocalContainerEntityManagerFactoryBean.class, () -> unit);
  }
}
