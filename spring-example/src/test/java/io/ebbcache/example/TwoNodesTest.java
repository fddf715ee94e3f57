package io.ebbcache.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two servers of the shop, on one database and one Redis. */
@NeedsServer
class TwoNodesTest {
  private static final String PASSWORD = "s3cret";

  private static Server redis;
  private static Shop a;
  private static Shop b;

  @BeforeAll
  static void start() {
    redis = Server.start("user shop on >" + PASSWORD + " ~* +@all");
    String[] arguments = {
      "--ebb.store=redis",
      "--ebb.redis-uri=redis://shop:" + PASSWORD + "@" + redis.address(),
      "--ebb.redis-timeout=60s",
      "--ebb.cache.quotes.ttl=1h",
      "--spring.datasource.url=jdbc:h2:mem:twoNodes",
      "--management.endpoints.web.exposure.include=prometheus,env,configprops,health",
      "--management.endpoint.env.show-values=always",
      "--management.endpoint.configprops.show-values=always"
    };
    a = new Shop(arguments);
    b = new Shop(arguments);
  }

  @AfterAll
  static void stop() {
    b.close();
    a.close();
    redis.close();
  }

  @Test
  void get_cachedByTheOtherNode_isAHit() throws Exception {
    assertThat(a.get("/books/1/quote").body()).contains("901");
    double rowHits = b.metric("ebb_keyspace_hits_total", "books");

    assertThat(b.get("/books/1/quote").body()).contains("901");
    assertThat(b.get("/books/1").body()).isEqualTo("Tide tables, volume 1");

    assertThat(b.metric("ebb_keyspace_hits_total", "quotes")).isOne();
    assertThat(b.metric("ebb_keyspace_misses_total", "quotes")).isZero();
    assertThat(b.metric("ebb_keyspace_hits_total", "books")).isEqualTo(rowHits + 1);
  }

  @Test
  void get_renamedOnTheOtherNode_showsTheNewTitle() throws Exception {
    assertThat(a.get("/books/2/blurb").body()).contains("volume 2");

    assertThat(b.send("PUT", "/books/2?title=Neap").statusCode()).isEqualTo(200);

    assertThat(a.get("/books/2").body()).isEqualTo("Neap");
    assertThat(a.get("/books/2/blurb").body()).contains("Neap");
  }

  @Test
  void scrape_figuresOfTheServer_areNotPassedOffAsACaches() throws Exception {
    assertThat(a.scrape())
        .contains("ebb_server_up 1.0", "ebb_server_keys ", "cache_gets_total{cache=\"quotes\"")
        .doesNotContain("cache_size{", "cache_evictions_total{", "ebb_keys{");
  }

  @Test
  void actuator_toldToShowValues_hidesThePassword() throws Exception {
    assertThat(a.get("/actuator/env/ebb.store").body()).contains("\"redis\"");
    assertThat(a.get("/actuator/env/ebb.redis-uri").body()).contains("******");
    for (String endpoint : new String[] {"env", "configprops", "health", "prometheus"}) {
      assertThat(a.get("/actuator/" + endpoint))
          .satisfies(reply -> assertThat(reply.statusCode()).isEqualTo(200))
          .satisfies(reply -> assertThat(reply.body()).doesNotContain(PASSWORD));
    }
  }
}
