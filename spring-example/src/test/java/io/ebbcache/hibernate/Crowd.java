package io.ebbcache.hibernate;

import io.ebbcache.redis.rig.Server;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Another user of a server, whose writes have it evict all the time. */
final class Crowd implements AutoCloseable {
  private static final int ROOM = 600_000;
  private static final String VALUE = "x".repeat(ROOM / 20);

  private final Server server;
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private int writes;

  Crowd(Server server) {
    this.server = server;
    long limit = Long.parseLong(server.info("used_memory")) + ROOM;
    server.call("CONFIG", "SET", "maxmemory", String.valueOf(limit));
    var unused = thread.scheduleWithFixedDelay(this::write, 0, 5, TimeUnit.MILLISECONDS);
  }

  private void write() {
    server.call("SET", "crowd:" + writes++, VALUE);
  }

  long evictedKeys() {
    return Long.parseLong(server.info("evicted_keys"));
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
