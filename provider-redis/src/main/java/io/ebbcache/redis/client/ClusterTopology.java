package io.ebbcache.redis.client;

import io.ebbcache.settings.RedisUri.Address;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.JedisClusterCRC16;

/** A primary for each of a cluster's hash slots. */
final class ClusterTopology implements Topology {
  /** One node's view of the cluster. Its members include the replicas. */
  private record Slots(
      List<@Nullable Address> owners, List<Address> primaries, Set<Address> members) {}

  private final List<Address> seeds;
  private final Nodes nodes;
  private volatile @Nullable Slots slots;

  ClusterTopology(List<Address> seeds, Nodes nodes) {
    this.seeds = seeds;
    this.nodes = nodes;
  }

  @Override
  public Address primaryOf(byte[] key) {
    int slot = JedisClusterCRC16.getSlot(key);
    Address owner = slots().owners().get(slot);
    if (owner == null) {
      throw new CacheException("No node of the Redis cluster serves slot " + slot);
    }
    return owner;
  }

  @Override
  public List<Address> primaries() {
    return slots().primaries();
  }

  @Override
  public Object layout() {
    return slots().owners();
  }

  private Slots slots() {
    Slots known = slots;
    return known != null ? known : discover(seeds);
  }

  @Override
  public void refresh() {
    // In random order, so that no one node's outdated view lasts.
    Slots known = slots;
    List<Address> candidates = new ArrayList<>(known == null ? Set.of() : known.members());
    Collections.shuffle(candidates);
    candidates.addAll(seeds);
    Set<Address> wanted = new LinkedHashSet<>(discover(candidates).members());
    wanted.addAll(seeds);
    nodes.retainOnly(wanted);
  }

  private Slots discover(List<Address> candidates) {
    Slots found =
        nodes.askAny(
            new LinkedHashSet<>(candidates), "how the cluster is laid out", ClusterTopology::ask);
    slots = found;
    return found;
  }

  private static Slots ask(Node node) {
    Address[] owners = new Address[Protocol.CLUSTER_HASHSLOTS];
    Set<Address> primaries = new LinkedHashSet<>();
    Set<Address> members = new LinkedHashSet<>();
    Request request = Request.of(Protocol.Command.CLUSTER, Request.bytes("SLOTS"));
    for (Object item : node.exchange(request).array()) {
      List<?> range = (List<?>) item; // The first slot, the last, the primary, its replicas.
      List<Address> servers =
          range.stream().skip(2).map(server -> address((List<?>) server, node)).toList();
      int first = ((Long) range.get(0)).intValue();
      Arrays.fill(owners, first, ((Long) range.get(1)).intValue() + 1, servers.get(0));
      primaries.add(servers.get(0));
      members.addAll(servers);
    }
    if (primaries.isEmpty()) {
      throw new CacheException("The node at " + node.address + " knows of no slots");
    }
    return new Slots(Arrays.asList(owners), List.copyOf(primaries), members);
  }

  private static Address address(List<?> server, Node asked) {
    return address(Request.text(server.get(0)), ((Long) server.get(1)).intValue(), asked.address);
  }

  /** Returns the address that a node gave, in which no host means its own. */
  static Address address(String host, int port, Address teller) {
    return new Address(host.isEmpty() ? teller.host() : host, port);
  }
}
