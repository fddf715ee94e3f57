package io.ebbcache.redis.near;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toSet;

import io.ebbcache.redis.client.Servers;
import io.ebbcache.settings.RedisUri.Address;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link Feed} open to each primary, and passes what they announce to the copies.
 *
 * <p>The server announces by prefix ({@code BCAST}), so it need not remember who read what, and
 * reads may use any connection. It says nothing when its keys pass to another server. That shows
 * here as a change in the layout, which drops every copy.
 */
final class Tracking implements Feed.Listener {
  static final int HEARTBEAT_MILLIS = 100;

  /** The least time between two attempts to connect to one primary. */
  private static final long RETRY_NANOS = MILLISECONDS.toNanos(500);

  /** How long a new cache waits for the servers, so that its first reads can be kept. */
  private static final long START_NANOS = MILLISECONDS.toNanos(250);

  /** Only a new connection forgets a prefix, and the server tests each one on every write. */
  private static final int SPARE_PREFIXES = 64;

  private final Servers servers;
  private final ThreadFactory threads;
  private final List<Copies<?>> caches = new CopyOnWriteArrayList<>();
  private final Map<Address, Feed> feeds = new ConcurrentHashMap<>();
  private volatile String lastRefusal = "";
  private Object layout = List.of();

  Tracking(Servers servers, ThreadFactory threads) {
    this.servers = servers;
    this.threads = threads;
  }

  /** Returns the server's feed, if copies of keys with this prefix can rely on it now. */
  @Nullable Feed feedOf(Address server, Name prefix, long now) {
    Feed feed = feeds.get(server);
    return feed != null && feed.tracks(prefix) && feed.vouchesAt(now) ? feed : null;
  }

  void add(Copies<?> copies) {
    caches.add(copies);
    try {
      tend();
      long deadline = System.nanoTime() + START_NANOS;
      for (Feed feed : feeds.values()) {
        feed.await(copies.prefix, deadline);
      }
    } catch (CacheException outage) {
      // A cache may open before its server does. The next heartbeat tries again.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  void remove(Copies<?> copies) {
    caches.remove(copies);
  }

  /** Brings the feeds in line with the primaries and the caches, and sends each a heartbeat. */
  void tend() {
    if (caches.isEmpty()) {
      tend(List.of(), List.of());
    } else {
      tend(servers.primaries(), servers.layout());
    }
  }

  private synchronized void tend(List<Address> known, Object currentLayout) {
    Set<Name> prefixes = caches.stream().map(copies -> copies.prefix).collect(toSet());
    if (known.isEmpty() && !prefixes.isEmpty()) {
      return; // A cache has opened since the caller looked.
    }
    List<Address> primaries = prefixes.isEmpty() ? List.of() : known;
    if (!currentLayout.equals(layout)) {
      caches.forEach(copies -> copies.dropIf(copy -> true));
    }
    layout = currentLayout;
    feeds.forEach(
        (server, feed) -> {
          if (!primaries.contains(server) || isSpent(feed, prefixes)) {
            feed.end();
            feeds.remove(server);
          }
        });
    primaries.forEach(server -> feeds.computeIfAbsent(server, this::start).beat(prefixes));
  }

  private static boolean isSpent(Feed feed, Set<Name> prefixes) {
    return feed.hasEnded()
        ? System.nanoTime() - feed.startedAt > RETRY_NANOS
        : feed.prefixCount() > 2 * prefixes.size() + SPARE_PREFIXES;
  }

  private Feed start(Address server) {
    var feed = new Feed(() -> servers.connect(server, HEARTBEAT_MILLIS), this);
    threads.newThread(feed).start();
    return feed;
  }

  @Override
  public void changed(Name name) {
    for (Copies<?> copies : caches) {
      if (name.startsWith(copies.prefix)) {
        copies.drop(name);
      }
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void changedAll(Feed feed) {
    caches.forEach(copies -> copies.dropIf(copy -> copy.feed == feed));
  }

  @Override
  public void refused(String reason) {
    if (!reason.equals(lastRefusal)) {
      lastRefusal = reason;
      NearCaches.LOG.log(
          Level.WARNING,
          "Near caches keep no copies until Redis accepts HELLO 3 and CLIENT TRACKING: " + reason);
    }
  }

  synchronized void close() {
    caches.clear();
    tend();
  }
}
