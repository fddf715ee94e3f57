package io.ebbcache.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.context.ApplicationContext;
import org.springframework.util.unit.DataSize;

@NeedsServer
class RedisAutoConfigurationTest {
  private static final Own OWN = new Own("value");
  private static final DataSize FOREIGN = DataSize.ofBytes(1);

  @RegisterExtension final Managers emptiesTheServer = new Managers();

  private final Server server = Managers.sharedServer();
  private final ApplicationContextRunner application =
      Contexts.withCaching().withUserConfiguration(Application.class);
  private final ApplicationContextRunner node =
      application.withPropertyValues(Contexts.onRedis(server.uri()).toArray(String[]::new));

  @AutoConfigurationPackage
  static class Application {}

  record Own(String text) implements Serializable {}

  @Test
  void get_onAnotherNode_findsOwnClassesAndNullsUnderSpringsKeys() {
    node.run(
        context -> {
          books(context).put(new SimpleKey(OWN, 1, null), OWN);
          books(context).put(SimpleKey.EMPTY, null);
        });

    node.run(
        context -> {
          assertThat(books(context).get(new SimpleKey(OWN, 1, null), Own.class)).isEqualTo(OWN);
          assertThat(books(context).get(SimpleKey.EMPTY).get()).isNull();
        });
  }

  @Test
  void put_classOfAnotherPackage_isRefusedWithTheRemedy() {
    node.run(
        context ->
            assertThatThrownBy(() -> books(context).put("key", FOREIGN))
                .hasMessageContaining("add org.springframework.util.unit to redis-allowed"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"redis-allowed-packages", "redisAllowedPackages[0]"})
  void put_packageNamedInAProperty_isAllowedBesideTheOwn(String key) {
    node.withPropertyValues("ebb." + key + "=org.springframework.util.unit")
        .run(RedisAutoConfigurationTest::assertAllowsBoth);
  }

  @Test
  void start_settingsSplitBetweenAFileAndProperties_takesThemTogether(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("cache.properties");
    Files.writeString(file, "store = redis\nredis-allowed-packages = org.springframework.util");

    application
        .withPropertyValues(
            "spring.cache.jcache.config=" + file.toUri(), "ebb.redis-uri=" + server.uri())
        .run(RedisAutoConfigurationTest::assertAllowsBoth);

    assertThat(server.call("DBSIZE")).isEqualTo(1L);
  }

  @Test
  void start_limitThatBelongsToTheServer_failsAndSaysSo() {
    node.withPropertyValues("ebb.maxmemory=1mb")
        .run(
            context ->
                assertThat(context).getFailure().hasMessageContainingAll("maxmemory", "server"));
  }

  @Test
  void sync_hit_isOneCommandOrNoneWithANearCache() {
    node.run(context -> assertThat(commandsForAHit(books(context))).isOne());
    node.withPropertyValues("ebb.cache.books.near-cache=true")
        .run(context -> Await.until(() -> commandsForAHit(books(context)) == 0));
  }

  private long commandsForAHit(Cache cache) {
    cache.get("key", () -> "value");
    long before = Long.parseLong(server.info("keyspace_hits"));
    assertThat(cache.<String>get("key", () -> "other")).isEqualTo("value");
    return Long.parseLong(server.info("keyspace_hits")) - before;
  }

  private static void assertAllowsBoth(ApplicationContext context) {
    books(context).put("key", List.of(OWN, FOREIGN));
    assertThat(books(context).get("key").get()).isEqualTo(List.of(OWN, FOREIGN));
  }

  private static Cache books(ApplicationContext context) {
    return context.getBean(CacheManager.class).getCache("books");
  }
}
