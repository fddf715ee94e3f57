package io.ebbcache.redis.rig;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A cluster of three primaries, each with a third of the slots. */
public final class Cluster implements AutoCloseable {
  private static final int SLOTS = 16_384;
  private static final int PRIMARIES = 3;

  private final List<Server> nodes = new ArrayList<>();

  public Cluster() {
    for (int i = 0; i < PRIMARIES; i++) {
      Server node = startNode();
      node.call("CLUSTER", "SET-CONFIG-EPOCH", String.valueOf(i + 1));
      node.call(
          "CLUSTER",
          "ADDSLOTSRANGE",
          String.valueOf(i * SLOTS / PRIMARIES),
          String.valueOf((i + 1) * SLOTS / PRIMARIES - 1));
      join(node);
    }
    for (Server node : nodes) {
      Await.until(() -> node.call("CLUSTER", "INFO").toString().contains("cluster_state:ok"));
    }
  }

  private static Server startNode() {
    return Server.start(
        "cluster-enabled yes", "cluster-port $FREE_PORT", "cluster-allow-replica-migration no");
  }

  private void join(Server node) {
    String bus = ((List<?>) node.call("CONFIG", "GET", "cluster-port")).get(1).toString();
    nodes.forEach(
        old -> old.call("CLUSTER", "MEET", Server.HOST, String.valueOf(node.port()), bus));
    nodes.add(node);
  }

  /** Returns a URI that names the first three nodes. */
  public String uri() {
    return nodes.stream()
        .limit(PRIMARIES)
        .map(Server::address)
        .collect(Collectors.joining(",", "redis-cluster://", ""));
  }

  public List<Server> nodes() {
    return List.copyOf(nodes);
  }

  public int slotOf(String key) {
    return ((Long) nodes.get(0).call("CLUSTER", "KEYSLOT", key)).intValue();
  }

  /** Returns the primary of a slot, as the first node sees it. */
  public Server ownerOf(int slot) {
    for (Object item : (List<?>) nodes.get(0).call("CLUSTER", "SLOTS")) {
      List<?> range = (List<?>) item;
      if ((Long) range.get(0) <= slot && slot <= (Long) range.get(1)) {
        long port = (Long) ((List<?>) range.get(2)).get(1);
        return nodes.stream().filter(node -> node.port() == port).findFirst().orElseThrow();
      }
    }
    throw new AssertionError("Nobody serves slot " + slot);
  }

  /** Starts a replica of the primary, and waits until it is in step and known to all. */
  public Server addReplica(Server primary) {
    Server replica = startNode();
    join(replica);
    Await.untilPasses(() -> replica.call("CLUSTER", "REPLICATE", id(primary)));
    Await.until(() -> replica.info("master_link_status").equals("up"));
    for (Server node : nodes) {
      Await.until(
          () -> node.call("CLUSTER", "REPLICAS", id(primary)).toString().contains(id(replica)));
    }
    return replica;
  }

  /** Makes a replica the primary of its slots, whether or not the old one lives. */
  public void promote(Server replica) {
    replica.call("CLUSTER", "FAILOVER", "TAKEOVER");
    Await.until(() -> replica.info("role").equals("master"));
  }

  /** Moves a slot, and runs {@code meanwhile} when its keys have moved but its owner has not. */
  public void move(int slot, Server to, Runnable meanwhile) {
    Server from = ownerOf(slot);
    String number = String.valueOf(slot);
    to.call("CLUSTER", "SETSLOT", number, "IMPORTING", id(from));
    from.call("CLUSTER", "SETSLOT", number, "MIGRATING", id(to));
    for (Object key : (List<?>) from.call("CLUSTER", "GETKEYSINSLOT", number, "100000")) {
      from.call("MIGRATE", Server.HOST, String.valueOf(to.port()), key.toString(), "0", "60000");
    }
    meanwhile.run();
    to.call("CLUSTER", "SETSLOT", number, "NODE", id(to));
    for (Server node : nodes) {
      if (node.info("role").equals("master")) {
        node.call("CLUSTER", "SETSLOT", number, "NODE", id(to));
      }
    }
  }

  private static String id(Server node) {
    return node.call("CLUSTER", "MYID").toString();
  }

  @Override
  public void close() {
    nodes.forEach(Server::close);
  }
}
