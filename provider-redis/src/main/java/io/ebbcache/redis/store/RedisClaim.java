package io.ebbcache.redis.store;

import static io.ebbcache.redis.client.Request.bytes;

import io.ebbcache.redis.client.Request;
import io.ebbcache.store.Admission;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Lifetime;
import io.ebbcache.store.LostClaimException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * A claim that is a {@link Lease}. Taking it reads the entry, and its one change checks the lease
 * and ends it, so a claim costs two round trips, or three where listeners run before its release.
 *
 * <p>Each thread keeps a stack of these. A claim on a key that the thread holds already is
 * <i>nested</i>: it shares the lease, and shows the outer claims what it did.
 */
final class RedisClaim<K, V> implements Claim<V> {
  private static final ThreadLocal<@Nullable RedisClaim<?, ?>> INNERMOST = new ThreadLocal<>();
  private static final byte[] WRITE = bytes("write");
  private static final byte[] EXPIRE = bytes("expire");
  private static final byte[] REMOVE = bytes("remove");
  private static final byte[] NOTHING = {};
  private static final String LOST =
      "its lease on the key was gone. The server evicted it or failed over, or this node could not"
          + " renew it for as long as redis-lease";

  private final RedisStore<K, V> store;
  private final byte[] name;
  private final Lease lease;
  private final @Nullable RedisClaim<K, V> outer;
  private final @Nullable RedisClaim<?, ?> previous = INNERMOST.get();

  private byte @Nullable [] stored;
  private @Nullable V value;
  private @Nullable CacheException unreadable;
  private long timeToLive;
  private boolean serverIsFull;
  private boolean voided;
  private byte[] payload = NOTHING;

  private RedisClaim(
      RedisStore<K, V> store, byte[] name, Lease lease, @Nullable RedisClaim<K, V> outer) {
    this.store = store;
    this.name = name;
    this.lease = lease;
    this.outer = outer;
  }

  /** Claims the entry, however long that takes. */
  static <K, V> RedisClaim<K, V> take(RedisStore<K, V> store, byte[] name) {
    RedisClaim<K, V> nested = reenter(store, name);
    if (nested != null) {
      return nested;
    }
    RedisClaim<K, V> claim = draft(store, name);
    return store.leases.waits.await(claim.lease.name, heldLeases(), claim::open);
  }

  /** Claims the entry, or returns null if another thread or node holds it. */
  static <K, V> @Nullable RedisClaim<K, V> tryTake(RedisStore<K, V> store, byte[] name) {
    RedisClaim<K, V> nested = reenter(store, name);
    return nested != null ? nested : draft(store, name).open();
  }

  private static <K, V> RedisClaim<K, V> draft(RedisStore<K, V> store, byte[] name) {
    return new RedisClaim<>(
        store, name, store.leases.draft(store.format.names.leaseOf(name)), null);
  }

  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // One store's claims have its types.
  private static <K, V> @Nullable RedisClaim<K, V> reenter(RedisStore<K, V> store, byte[] name) {
    for (RedisClaim<?, ?> held = INNERMOST.get(); held != null; held = held.previous) {
      if (held.store == store && !held.lease.over && Arrays.equals(held.name, name)) {
        return new RedisClaim<>(store, name, held.lease, (RedisClaim<K, V>) held).open();
      }
    }
    return null;
  }

  private static List<Lease> heldLeases() {
    List<Lease> leases = new ArrayList<>();
    for (RedisClaim<?, ?> held = INNERMOST.get(); held != null; held = held.previous) {
      if (held.outer == null && !held.lease.over) {
        leases.add(held.lease);
      }
    }
    return leases;
  }

  /** Asks for the lease, and returns this claim if the server grants it. */
  private @Nullable RedisClaim<K, V> open() {
    if (!(acquire() instanceof List<?> reply)) {
      if (outer != null) {
        store.leases.ended(lease);
      }
      return null;
    }
    store.leases.granted(lease);
    INNERMOST.set(this);
    try {
      if ((Long) reply.get(0) == 1) {
        voidOuterWrites(); // A clear voids the writes that began before it, which this one did not.
      }
      timeToLive = Envelope.remaining((Long) reply.get(1));
      decode((byte[]) reply.get(2));
      return this;
    } catch (RuntimeException | Error failure) {
      release();
      throw failure;
    }
  }

  /** A value that cannot be read can still be replaced or removed, so its failure is kept. */
  private void decode(byte @Nullable [] found) {
    try {
      see(found, found == null ? null : store.format.valueOf(found));
    } catch (CacheException failure) {
      see(found, null);
      unreadable = failure;
    }
  }

  /** A full server refuses the lease at first, which is how a claim learns that it has no room. */
  private @Nullable Object acquire() {
    byte[][] arguments = {
      name, lease.name, lease.token, bytes(store.leases.millis), Scripts.flag(outer != null)
    };
    Request request = Scripts.ACQUIRE.call(2, arguments);
    try {
      serverIsFull = store.servers.run(request).foundNoRoom();
      if (serverIsFull) {
        request = store.servers.run(Scripts.ACQUIRE_WHEN_FULL.call(2, arguments));
      }
      return request.reply();
    } catch (CacheException outage) {
      if (outer != null) {
        voidOuterWrites(); // The reply that says they were voided may be the one that was lost.
      } else if (request.wasSent()) {
        store.leases.abandon(lease);
      }
      throw outage;
    }
  }

  private void see(byte @Nullable [] bytes, @Nullable V current) {
    for (var claim = this; claim != null; claim = claim.outer) {
      claim.stored = bytes;
      claim.value = current;
      claim.unreadable = null;
    }
  }

  private void voidOuterWrites() {
    for (var claim = outer; claim != null; claim = claim.outer) {
      claim.voided = true;
    }
  }

  @Override
  public @Nullable V value() {
    return value;
  }

  @Override
  public @Nullable RuntimeException unreadable() {
    return unreadable;
  }

  @Override
  public void restart() {
    throw new IllegalStateException("Only an expiry restarts a claim, and the server reports none");
  }

  @Override
  public long timeToLive() {
    return timeToLive;
  }

  /** Encodes the value now, so that one that cannot be stored never reaches the writer. */
  @Override
  public Admission reserve(V update, @Nullable Lifetime lifetime, boolean force) {
    payload = store.format.payloadOf(update);
    return serverIsFull && !force ? Admission.REFUSED : Admission.ADMITTED;
  }

  @Override
  public boolean write(V update, @Nullable Lifetime lifetime) {
    if (voided || store.isClosed()) {
      return false;
    }
    byte[] header = store.header(lifetime);
    long outcome = commit(WRITE, header, Envelope.life(lifetime), payload);
    if (outcome < 0) {
      throw new LostClaimException(LOST);
    }
    if (outcome == 1 && outer != null) {
      boolean lives = lifetime == null || lifetime.millis() != 0;
      see(lives ? Names.join(header, payload, 0) : null, lives ? update : null);
    }
    return outcome == 1;
  }

  @Override
  public boolean isOverLimit() {
    return serverIsFull;
  }

  /** The server chooses its victims alone. */
  @Override
  public void shield(long millis) {}

  @Override
  public boolean remove() {
    voidOuterWrites(); // What they are computing began before this removal.
    see(null, null);
    return commit(REMOVE, NOTHING, NOTHING, NOTHING) == 1;
  }

  @Override
  public void access() {
    if (stored != null) {
      store.entries.access(name, stored);
    }
  }

  @Override
  public void expireAfter(Lifetime lifetime) {
    if (commit(EXPIRE, store.header(lifetime), Envelope.life(lifetime), NOTHING) < 0) {
      throw new CacheException(
          "A deadline in cache '" + store.cache.name() + "' was not set: " + LOST);
    }
  }

  private long commit(byte[] change, byte[] header, byte[] life, byte[] bytes) {
    boolean ends = outer == null && !store.cache.hasListeners();
    Request request =
        Scripts.COMMIT.call(
            2, name, lease.name, lease.token, Scripts.flag(ends), change, header, life, bytes);
    store.replica.invalidate(name);
    try {
      long outcome = store.servers.run(request).number();
      if (ends) {
        store.leases.ended(lease);
      }
      return outcome;
    } finally {
      store.replica.invalidate(name);
    }
  }

  @Override
  public void release() {
    INNERMOST.set(previous);
    if (outer == null && !lease.over) {
      store.leases.release(lease);
    }
  }
}
