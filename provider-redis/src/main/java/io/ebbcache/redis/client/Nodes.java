package io.ebbcache.redis.client;

import io.ebbcache.settings.RedisUri.Address;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.cache.CacheException;

/** The nodes of one kind that are in use, one for each address. */
final class Nodes {
  private final Map<Address, Node> byAddress = new ConcurrentHashMap<>();
  private final Function<Address, Node> factory;
  private volatile boolean closed;

  Nodes(Connector connector, int connections, Upkeep upkeep) {
    this.factory = address -> new Node(address, connector, connections, upkeep);
  }

  Node at(Address address) {
    Node node = byAddress.computeIfAbsent(address, factory);
    if (closed) {
      node.retire();
    }
    return node;
  }

  /** Returns the first answer that any of these servers gives. */
  <T> T askAny(Collection<Address> addresses, String question, Function<Node, T> ask) {
    CacheException last = null;
    for (Address address : addresses) {
      try {
        return ask.apply(at(address));
      } catch (CacheException failure) {
        last = failure;
      }
    }
    String reason = last == null ? "" : ". " + last.getMessage();
    throw new CacheException("None of " + addresses + " says " + question + reason, last);
  }

  void retainOnly(Collection<Address> wanted) {
    for (Node node : List.copyOf(byAddress.values())) {
      if (!wanted.contains(node.address) && byAddress.remove(node.address, node)) {
        node.retire();
      }
    }
  }

  void close() {
    closed = true;
    retainOnly(List.of());
  }
}
