package io.ebbcache.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The annotations through the starter, with the store on Redis. */
@NeedsServer
class RedisCachingTest extends StarterCachingTest {
  private static Server server;

  @BeforeAll
  static void startServer() {
    server = Server.start();
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @AfterEach
  void resetServer() {
    server.call("CONFIG", "SET", "maxmemory", "0", "maxmemory-policy", "noeviction");
    server.call("FLUSHALL");
  }

  @Test
  void sync_serverLosesTheLeaseMeanwhile_returnsTheResultUncached() throws Exception {
    assertThat(catalog.getSync("a", () -> server.call("FLUSHALL"))).isEqualTo("OK");

    assertThat(errors.seen).isEmpty();
    assertThat(getSync("a")).isEqualTo(1);
  }

  @Override
  List<String> properties() {
    return List.of(
        "ebb.store=redis",
        "ebb.redis-uri=" + server.uri(),
        "ebb.redis-timeout=60s",
        "ebb.redis-lease=1h",
        "ebb.redis-allowed-packages=java.io.IOException, java.lang.Exception, java.lang.Throwable, java.lang.StackTraceElement");
  }

  @Override
  void fill() {
    server.call("CONFIG", "SET", "maxmemory", "1");
  }

  /** The entries end sooner than a lease, so they are the victims. */
  @Override
  void writeUntilSomeAreEvicted() {
    long limit = Long.parseLong(server.info("used_memory")) + 1_000_000;
    server.call("CONFIG", "SET", "maxmemory", "" + limit, "maxmemory-policy", "volatile-ttl");
    var books = (EbbCache<Object, Object>) manager.getCache("books");
    Await.until(
        () -> {
          books.put(calls.incrementAndGet(), new byte[10_000], Duration.ofMinutes(10));
          return !server.info("evicted_keys").equals("0");
        });
  }
}
