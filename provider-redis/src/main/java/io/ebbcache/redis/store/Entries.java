package io.ebbcache.redis.store;

import io.ebbcache.redis.client.Request;
import io.ebbcache.redis.client.Script;
import io.ebbcache.redis.client.Servers;
import io.ebbcache.redis.near.Primary;
import io.ebbcache.redis.near.Replica;
import io.ebbcache.settings.RedisUri.Address;
import io.ebbcache.store.Lifetime;
import io.ebbcache.store.Tenant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;

/** Reads a cache's entries from the server. As a replica, it is the one that keeps no copies. */
final class Entries<K, V> implements Primary<K, V>, Replica<K, V> {
  private final Servers servers;
  private final Tenant<K, V> cache;
  private final Format<K, V> format;

  Entries(Servers servers, Tenant<K, V> cache, Format<K, V> format) {
    this.servers = servers;
    this.cache = cache;
    this.format = format;
  }

  @Override
  public @Nullable V read(K key) {
    byte[] name = nameOf(key);
    boolean asks = cache.asksOnAccess();
    byte[] stored = servers.run(reading(name, asks)).bulk();
    if (stored == null) {
      return null;
    }
    if (asks) {
      access(name, stored);
    }
    return valueOf(stored);
  }

  @Override
  public Map<K, V> readAll(List<K> keys) {
    boolean asks = cache.asksOnAccess();
    List<byte[]> names = keys.stream().map(this::nameOf).toList();
    List<Request> reads = names.stream().map(name -> reading(name, asks)).toList();
    servers.runAll(reads);
    Map<K, V> found = new HashMap<>();
    List<Request> touches = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      byte[] stored = reads.get(i).bulk();
      if (stored != null) {
        found.put(keys.get(i), valueOf(stored));
        Request touch = asks ? touching(names.get(i), stored) : null;
        if (touch != null) {
          touches.add(touch);
        }
      }
    }
    servers.runAll(touches);
    touches.forEach(Request::reply);
    return found;
  }

  /** A constant life goes with the read. The application's policy is asked only after a hit. */
  private Request reading(byte[] name, boolean asks) {
    Lifetime lifetime = asks ? null : cache.lifetimeOnAccess();
    return lifetime == null
        ? Request.of(Command.GET, name)
        : Scripts.TOUCH.call(1, name, Envelope.life(lifetime));
  }

  /** Records an access to what was read, unless the entry has changed since. */
  void access(byte[] name, byte[] stored) {
    Request touch = touching(name, stored);
    if (touch != null) {
      servers.run(touch).reply();
    }
  }

  private @Nullable Request touching(byte[] name, byte[] stored) {
    Lifetime lifetime = cache.lifetimeOnAccess();
    return lifetime == null
        ? null
        : Scripts.TOUCH.call(1, name, Envelope.life(lifetime), Script.sha1(stored));
  }

  @Override
  public List<@Nullable Fetched> fetch(List<byte[]> names) {
    List<Request> reads = names.stream().map(name -> Scripts.FETCH.call(1, name)).toList();
    servers.runAll(reads);
    List<@Nullable Fetched> entries = new ArrayList<>(reads.size());
    for (Request read : reads) {
      List<?> reply = read.array();
      entries.add(
          reply.get(1) instanceof byte[] stored
              ? new Fetched(stored, Envelope.remaining((Long) reply.get(0)), read.server())
              : null);
    }
    return entries;
  }

  @Override
  public Address serverOf(byte[] name) {
    return servers.primaryOf(name);
  }

  @Override
  public byte[] prefix() {
    return format.names.entryPrefix.clone();
  }

  @Override
  public byte[] nameOf(K key) {
    return format.nameOf(key);
  }

  @Override
  public V valueOf(byte[] stored) {
    return format.valueOf(stored);
  }

  @Override
  public V copyValue(V value) {
    return format.copyValue(value);
  }

  @Override
  public void invalidate(byte[] name) {}

  @Override
  public void invalidateAll() {}

  @Override
  public void close() {}
}
