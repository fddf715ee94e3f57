package io.ebbcache.redis.store;

import io.ebbcache.redis.client.Request;
import io.ebbcache.redis.client.Servers;
import java.util.ArrayList;
import java.util.List;

/** What is done to all of a cache's keys. No sweep waits for a lease. */
enum Sweep {
  /** Keeps every write that is under way from landing. */
  VOID,
  /** Does so for the keys that are absent. */
  VOID_CREATIONS,
  /** Drops the entries, and voids the writes that began from them. */
  DROP;

  /**
   * Drops every entry, and returns how many there were. A write that began earlier is either voided
   * by the first walk, or lands before that ends and is found by the second. One walk could pass
   * the entry's place before the write, and the lease's after it.
   *
   * <p>In a cluster a key can move from a node that the walk has yet to reach to one that it has
   * passed. One more walk finds it there.
   */
  static long clear(Servers servers, Names names) {
    VOID.run(servers, names);
    long dropped = DROP.run(servers, names);
    return servers.isCluster() ? dropped + DROP.run(servers, names) : dropped;
  }

  long run(Servers servers, Names names) {
    long dropped = 0;
    var scan = new Scan(servers, this == DROP ? names.entryPrefix : names.leasePrefix);
    while (!scan.isOver()) {
      List<byte[]> found = scan.next();
      int together = servers.isCluster() ? 1 : found.size();
      List<Request> calls = new ArrayList<>();
      for (int from = 0; from < found.size(); from += together) {
        calls.add(call(names, found.subList(from, from + together)));
      }
      servers.runAll(calls);
      dropped += calls.stream().mapToLong(Request::number).sum();
    }
    return dropped;
  }

  private Request call(Names names, List<byte[]> found) {
    List<byte[]> arguments = new ArrayList<>();
    for (byte[] name : found) {
      arguments.add(this == DROP ? name : names.entryOf(name));
      arguments.add(this == DROP ? names.leaseOf(name) : name);
    }
    arguments.add(Request.bytes(name()));
    return Scripts.SWEEP.call(2 * found.size(), arguments.toArray(byte[][]::new));
  }
}
