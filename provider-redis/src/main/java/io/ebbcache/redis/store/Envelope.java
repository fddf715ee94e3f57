package io.ebbcache.redis.store;

import io.ebbcache.redis.client.Request;
import io.ebbcache.store.Lifetime;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * The header before a value's own bytes: the format, and what a read may do to the deadline. This
 * is stored data, which the scripts read too.
 *
 * <p>A ceiling is kept as its distance from the key's deadline, so it depends on nobody's clock.
 */
final class Envelope {
  private static final byte FORMAT = 1;

  /** A read may move the deadline freely. */
  private static final byte FREE = 0;

  /** A read leaves the deadline alone. */
  private static final byte FIXED = 1;

  /** A read may put the deadline off by at most the milliseconds in the next eight bytes. */
  private static final byte CAPPED = 2;

  /** Some 9,000 years. Redis refuses a deadline that overflows, and Lua counts in doubles. */
  private static final long LONGEST_MILLIS = 1L << 48;

  private static final byte[] FREE_HEADER = {FORMAT, FREE};
  private static final byte[] FIXED_HEADER = {FORMAT, FIXED};
  private static final byte[] KEEP = Request.bytes("keep");
  private static final byte[] FOREVER = Request.bytes("forever");

  private Envelope() {}

  static byte[] header(@Nullable Lifetime lifetime, boolean expiresByAccess) {
    if (lifetime != null && lifetime.fixed()) {
      return FIXED_HEADER;
    }
    if (lifetime == null || !expiresByAccess || lifetime.ceiling() == Lifetime.UNLIMITED) {
      return FREE_HEADER;
    }
    return ByteBuffer.allocate(2 + Long.BYTES)
        .put(FORMAT)
        .put(CAPPED)
        .putLong(saturate(lifetime.ceiling()) - saturate(lifetime.millis()))
        .array();
  }

  /** Returns a lifetime as the scripts take it. */
  static byte[] life(@Nullable Lifetime lifetime) {
    if (lifetime == null) {
      return KEEP;
    }
    return lifetime.millis() == Lifetime.UNLIMITED
        ? FOREVER
        : Request.bytes(saturate(lifetime.millis()));
  }

  private static long saturate(long millis) {
    return Math.min(millis, LONGEST_MILLIS);
  }

  /** Converts a reply of PTTL: an absent key has 0 left, and one in its last millisecond has 1. */
  static long remaining(long pttl) {
    return pttl == -1 ? Lifetime.UNLIMITED : pttl < 0 ? 0 : Math.max(1, pttl);
  }

  /** Returns the value's own bytes. */
  static byte[] payload(byte[] stored) {
    int start = stored.length > 1 && stored[1] == CAPPED ? 2 + Long.BYTES : 2;
    if (stored.length < start || stored[0] != FORMAT || stored[1] < FREE || stored[1] > CAPPED) {
      throw new CacheException("It is not in format 1, so another program or release wrote it");
    }
    return Arrays.copyOfRange(stored, start, stored.length);
  }
}
