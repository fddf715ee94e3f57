package io.ebbcache.redis.store;

import io.ebbcache.redis.client.Request;
import io.ebbcache.redis.client.Servers;
import io.ebbcache.redis.client.Upkeep;
import io.ebbcache.settings.RedisUri.Address;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.cache.CacheException;

/** The leases of one manager: it renews those that are held, and ends those that are not. */
final class Leases {
  /** A lease outlasts this many renewals, less one, that fail or come late. */
  private static final int RENEWALS_PER_LEASE = 4;

  final Servers servers;
  final long millis;
  final LeaseWaits waits;

  private final String node = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
  private final AtomicLong serial = new AtomicLong();
  private final Set<Lease> held = ConcurrentHashMap.newKeySet();

  /** Leases that an outage may have left on the server, and since when. */
  private final Map<Lease, Long> orphans = new ConcurrentHashMap<>();

  @SuppressWarnings("FutureReturnValueIgnored") // The chore lasts as long as the upkeep.
  Leases(Servers servers, long millis, Upkeep upkeep) {
    this.servers = servers;
    this.millis = millis;
    this.waits = new LeaseWaits(servers);
    upkeep.repeat(millis / RENEWALS_PER_LEASE, this::tend);
  }

  /** Returns a lease with a new token, which the server has yet to grant. */
  Lease draft(byte[] name) {
    String token = node + HexFormat.of().toHexDigits(serial.incrementAndGet());
    return new Lease(this, name, Request.bytes(token));
  }

  void granted(Lease lease) {
    held.add(lease);
  }

  /** Notes that the server no longer has the lease. */
  void ended(Lease lease) {
    lease.over = true;
    held.remove(lease);
    waits.wake(lease.name);
  }

  /** Ends the lease, now or else when the server is back. The change that it covered stands. */
  void release(Lease lease) {
    try {
      servers.run(lease.renewal(0)).reply();
      ended(lease);
    } catch (CacheException outage) {
      abandon(lease);
    }
  }

  /** Gives up a lease of which it is unknown whether the server has it. */
  void abandon(Lease lease) {
    orphans.put(lease, System.nanoTime());
    ended(lease);
  }

  private void tend() {
    send(held, millis);
    long now = System.nanoTime();
    orphans.values().removeIf(since -> TimeUnit.NANOSECONDS.toMillis(now - since) > millis);
    send(orphans.keySet(), 0).forEach(orphans::remove);
  }

  /** Renews leases, and returns those whose server answered. One that is down stops no other. */
  private List<Lease> send(Set<Lease> leases, long life) {
    Map<Address, List<Lease>> shares = new HashMap<>();
    for (Lease lease : leases) {
      try {
        shares
            .computeIfAbsent(servers.primaryOf(lease.name), server -> new ArrayList<>())
            .add(lease);
      } catch (CacheException unserved) {
        // Its slot has no server just now.
      }
    }
    List<Lease> answered = new ArrayList<>();
    for (List<Lease> share : shares.values()) {
      try {
        servers.runAll(share.stream().map(lease -> lease.renewal(life)).toList());
        answered.addAll(share);
      } catch (CacheException outage) {
        // The next turn tries again, and a holder whose lease runs out hears of it on committing.
      }
    }
    return answered;
  }

  /** Frees the keys of callbacks that are still running. Their writes will not land. */
  void close() {
    send(held, 0);
  }
}
