package io.ebbcache.spring;

import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Futures and Reactor with the store on Redis. */
@NeedsServer
class RedisAsyncCachingTest extends AsyncCachingTest {
  @Override
  List<String> properties() {
    return Contexts.onRedis(Managers.sharedServer().uri());
  }

  @Override
  void fill() {
    Managers.sharedServer().call("CONFIG", "SET", "maxmemory", "1");
  }

  @AfterEach
  void resetServer() {
    Server server = Managers.sharedServer();
    server.call("CONFIG", "SET", "maxmemory", "0");
    server.call("FLUSHALL");
  }
}
