package io.ebbcache.redis.client;

import io.ebbcache.settings.RedisUri.Address;
import java.util.List;

/** Which server is the primary for which key. The first question may have to ask the network. */
sealed interface Topology permits Topology.Standalone, SentinelTopology, ClusterTopology {
  Address primaryOf(byte[] key);

  List<Address> primaries();

  default Object layout() {
    return primaries();
  }

  /** Asks again, and lets go of the nodes that have left. */
  default void refresh() {}

  default void close() {}

  record Standalone(Address address) implements Topology {
    @Override
    public Address primaryOf(byte[] key) {
      return address;
    }

    @Override
    public List<Address> primaries() {
      return List.of(address);
    }
  }
}
