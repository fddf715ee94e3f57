package io.ebbcache.hibernate;

import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Proxy;
import io.ebbcache.redis.rig.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Two nodes of the library, on one database and one server, which starts out empty. */
final class Nodes implements AutoCloseable {
  final Server server;
  final Orm a;
  final Orm b;

  /** What lies between the second node and the server. */
  final Proxy network;

  Nodes(Server server, Wiring wiring, boolean near) {
    server.call("CONFIG", "SET", "maxmemory", "0");
    server.call("FLUSHALL");
    server.call("ACL", manualsUser());
    this.server = server;
    this.network = new Proxy(server);
    this.a = Orm.library(wiring, settings(server.uri(), near));
    this.b = a.peer(settings(network.uri(), near));
  }

  /** Returns the arguments that create the manual's ACL user, whose rights must be enough. */
  private static String[] manualsUser() {
    try {
      String manual = Files.readString(Path.of("../docs/redis.md"));
      int start = manual.indexOf("SETUSER");
      return manual.substring(start, manual.indexOf("```", start)).strip().split("\\s+");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String[] settings(String uri, boolean near) {
    return new String[] {
      "store = redis",
      "redis-uri = " + uri.replace("//", "//ebb:password@"),
      "redis-timeout = 60s",
      "redis-allowed-packages = " + Wiring.class.getName(),
      "cache.*.near-cache = " + near,
      "hibernate.cache.use_query_cache = true"
    };
  }

  /** Has the server evict the keys that match, by making them its only candidates. */
  void evict(String pattern) {
    for (Object key : (List<?>) server.call("KEYS", pattern)) {
      server.call("EXPIRE", key.toString(), "3600");
    }
    fill("volatile-random");
    server.call("CONFIG", "SET", "maxmemory", "0");
  }

  /** Leaves the server over its limit, after it has evicted what the policy lets it. */
  void fill(String policy) {
    server.call("CONFIG", "SET", "maxmemory-policy", policy, "maxmemory", "1");
    Await.until(
        () -> policy.equals("noeviction") || !server.info("db0").matches(".*expires=[1-9].*"));
  }

  @Override
  public void close() {
    try (network;
        a) {
      b.close();
    }
  }
}
