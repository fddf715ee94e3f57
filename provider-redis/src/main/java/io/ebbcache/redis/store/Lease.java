package io.ebbcache.redis.store;

import io.ebbcache.redis.client.Request;
import javax.cache.CacheException;

/**
 * A key on the server that keeps other writers from an entry, and expires unless it is renewed.
 *
 * <p>Its value is the holder's token, then {@code h}, or {@code v} once a clear has voided the
 * holder's write, and then the name of the lease that the holder is waiting for, if any.
 */
final class Lease {
  static final int TOKEN_LENGTH = 32;

  final Leases leases;
  final byte[] name;
  final byte[] token;

  /** Whether this node has given the lease up, or has found that the server did. */
  boolean over;

  Lease(Leases leases, byte[] name, byte[] token) {
    this.leases = leases;
    this.name = name;
    this.token = token;
  }

  Request renewal(long millis) {
    return Scripts.RENEW.call(1, name, token, Request.bytes(millis));
  }

  /** Tells other waiters which lease this one's holder wants. */
  void announce(byte[] wanted) {
    leases
        .servers
        .run(Scripts.RENEW.call(1, name, token, Request.bytes(leases.millis), wanted))
        .reply();
  }

  /** Takes the announcement back. It cannot fail, since the caller may have a new lease to keep. */
  void withdraw() {
    try {
      announce(new byte[0]);
    } catch (CacheException outage) {
      // It goes with the lease.
    }
  }
}
