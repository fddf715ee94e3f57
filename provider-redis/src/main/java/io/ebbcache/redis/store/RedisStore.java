package io.ebbcache.redis.store;

import io.ebbcache.redis.client.Request;
import io.ebbcache.redis.client.Servers;
import io.ebbcache.redis.near.Replica;
import io.ebbcache.store.ChangeLog;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Command;
import io.ebbcache.store.Cursor;
import io.ebbcache.store.Hold;
import io.ebbcache.store.Lifetime;
import io.ebbcache.store.RemoteStore;
import io.ebbcache.store.Tenant;
import io.ebbcache.store.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/**
 * One cache's entries on a server, each a string key with a deadline of the server's own.
 *
 * <p>Reads go to the {@link Replica}. A {@link Command} is one script, which stands back if the key
 * is leased. Any other change is made under a {@link RedisClaim}.
 */
final class RedisStore<K, V> implements RemoteStore<K, V> {
  private static final Found<?> PRESENT = new Found<>(true, null);
  private static final Found<?> ABSENT = new Found<>(false, null);

  final Servers servers;
  final Leases leases;
  final Tenant<K, V> cache;
  final Format<K, V> format;
  final Entries<K, V> entries;
  final Replica<K, V> replica;

  private volatile boolean closed;

  RedisStore(RedisBackend backend, Tenant<K, V> cache, Format<K, V> format) {
    this.servers = backend.servers;
    this.leases = backend.leases;
    this.cache = cache;
    this.format = format;
    this.entries = new Entries<>(servers, cache, format);
    this.replica = backend.replicaOf(cache, entries);
  }

  @Override
  public @Nullable V read(K key) {
    return replica.read(key);
  }

  @Override
  public Map<K, V> readAll(List<K> keys) {
    return replica.readAll(keys);
  }

  @Override
  public long timeToLive(K key) {
    return Envelope.remaining(
        servers.run(Request.of(Protocol.Command.PTTL, format.nameOf(key))).number());
  }

  @Override
  @SuppressWarnings("NullAway") // It cannot see nullable type arguments in a class file.
  public List<@Nullable Found<V>> perform(List<Command<K, V>> commands) {
    List<byte[]> names = new ArrayList<>(commands.size());
    List<Request> requests = new ArrayList<>(commands.size());
    for (Command<K, V> command : commands) {
      byte[] name = format.nameOf(command.key());
      names.add(name);
      requests.add(requestFor(command, name));
    }
    names.forEach(replica::invalidate);
    try {
      servers.runAll(requests);
    } finally {
      names.forEach(replica::invalidate);
    }
    List<@Nullable Found<V>> replies = new ArrayList<>(requests.size());
    for (Request request : requests) {
      replies.add(request.foundNoRoom() ? null : found(request.reply()));
    }
    return replies;
  }

  private Request requestFor(Command<K, V> command, byte[] name) {
    byte[] lease = format.names.leaseOf(name);
    byte[] fetches = Scripts.flag(command.fetches());
    V value = command.value();
    if (value == null) {
      return Scripts.REMOVE.call(2, name, lease, fetches);
    }
    byte[] payload = format.payloadOf(value);
    Lifetime life = command.onCreation();
    if (isPlainPut(command)) {
      byte[] stored = Names.join(header(life), payload, 0);
      return life.millis() == Lifetime.UNLIMITED
          ? Scripts.PUT.call(2, name, lease, stored)
          : Scripts.PUT.call(2, name, lease, stored, Envelope.life(life));
    }
    return Scripts.CHANGE.call(
        2,
        name,
        lease,
        fetches,
        Request.bytes(command.condition()),
        payload,
        header(life),
        Envelope.life(life),
        header(command.onUpdate()),
        Envelope.life(command.onUpdate()));
  }

  /** Returns whether nothing about the command depends on what the key holds. */
  private static boolean isPlainPut(Command<?, ?> command) {
    return command.condition() == Command.Condition.ALWAYS
        && !command.fetches()
        && command.onCreation().millis() != 0
        && command.onCreation().equals(command.onUpdate());
  }

  @SuppressWarnings("unchecked") // The constants hold no value.
  private @Nullable Found<V> found(@Nullable Object reply) {
    if (reply instanceof byte[] stored) {
      return new Found<>(true, format.valueOf(stored));
    }
    return reply == null ? null : (Found<V>) ((Long) reply == 0 ? ABSENT : PRESENT);
  }

  byte[] header(@Nullable Lifetime lifetime) {
    return Envelope.header(lifetime, cache.expiresByAccess());
  }

  @Override
  public Claim<V> claim(K key, Hold hold) {
    return RedisClaim.take(this, format.nameOf(key));
  }

  @Override
  public @Nullable Claim<V> tryClaim(K key) {
    return RedisClaim.tryTake(this, format.nameOf(key));
  }

  @Override
  public Cursor<K, V> cursor() {
    return new RedisCursor<>(scan(), entries, format);
  }

  @Override
  public long clear() {
    replica.invalidateAll();
    try {
      return Sweep.clear(servers, format.names);
    } finally {
      replica.invalidateAll();
    }
  }

  @Override
  public List<K> voidCreations() {
    Sweep.VOID_CREATIONS.run(servers, format.names);
    List<K> keys = new ArrayList<>();
    for (Scan scan = scan(); !scan.isOver(); ) {
      scan.nextDistinct().forEach(name -> keys.add(format.keyOf(name)));
    }
    return keys;
  }

  /** Counts the entries by a walk. The server does not say what some of its keys weigh. */
  @Override
  public Usage usage() {
    long count = 0;
    for (Scan scan = scan(); !scan.isOver(); ) {
      count += scan.nextDistinct().size();
    }
    return new Usage(0, count, 0, 0, 0);
  }

  private Scan scan() {
    return new Scan(servers, format.names.entryPrefix);
  }

  @Override
  public ChangeLog<K> changeLog() {
    return new RedisChangeLog<>(servers, format);
  }

  @Override
  public K copyKey(K key) {
    return format.copyKey(key);
  }

  @Override
  public V copyValue(V value) {
    return format.copyValue(value);
  }

  boolean isClosed() {
    return closed;
  }

  /** Keeps the entries, which other nodes share. */
  @Override
  public void close() {
    closed = true;
    replica.close();
  }
}
