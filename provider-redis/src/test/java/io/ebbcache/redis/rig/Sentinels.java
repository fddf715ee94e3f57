package io.ebbcache.redis.rig;

import java.util.List;

/** A primary, its replica, and a sentinel that watches them. */
public final class Sentinels implements AutoCloseable {
  public static final String NAME = "caches";

  private final Server first = Server.start();
  private final Server second = Server.start("replicaof " + Server.HOST + " " + first.port());
  private final Server sentinel;

  public Sentinels() {
    Await.until(() -> second.info("master_link_status").equals("up"));
    sentinel =
        Server.startSentinel(
            "sentinel monitor " + NAME + " " + Server.HOST + " " + first.port() + " 1",
            "sentinel down-after-milliseconds " + NAME + " 2000",
            "sentinel failover-timeout " + NAME + " 5000");
  }

  public String uri() {
    return "redis-sentinel://" + sentinel.address() + "/" + NAME;
  }

  public Server sentinel() {
    return sentinel;
  }

  /** Returns the server that the sentinel takes for the primary. */
  public Server primary() {
    List<?> address = (List<?>) sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME);
    return address.get(1).equals(String.valueOf(first.port())) ? first : second;
  }

  public Server replica() {
    return primary() == first ? second : first;
  }

  /** Waits until the replica has all that the primary has. */
  public void awaitReplication() {
    long offset = Long.parseLong(primary().info("master_repl_offset"));
    Await.until(() -> Long.parseLong(replica().info("slave_repl_offset")) >= offset);
  }

  /** Has the sentinel promote the replica. The old primary lives on, and learns of it later. */
  public void failOver() {
    Server heir = replica();
    Await.untilPasses(() -> sentinel.call("SENTINEL", "FAILOVER", NAME));
    Await.until(() -> primary() == heir);
  }

  @Override
  public void close() {
    List.of(sentinel, second, first).forEach(Server::close);
  }
}
