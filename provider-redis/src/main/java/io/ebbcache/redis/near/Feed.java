package io.ebbcache.redis.near;

import static io.ebbcache.redis.client.Request.text;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.ebbcache.redis.client.Line;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.RedisInputStream;
import redis.clients.jedis.util.RedisOutputStream;

/**
 * One connection on which a primary announces every change to keys of the near caches.
 *
 * <p>Silence proves nothing: the connection may be half open, or this JVM may have been paused. But
 * the answer to a heartbeat comes after the announcements of all changes made before it was sent.
 * So each answer vouches for the copies from this primary for a short time from that sending, and
 * readers check that time themselves. A feed that has ended never vouches again.
 *
 * <p>It speaks RESP3, where one connection can both listen and run commands. The heartbeat is
 * {@code HELLO}, which needs no permission and tells whether the server is still a primary.
 */
final class Feed implements Runnable {
  /** The longest that a copy can outlast a change which the feed fails to announce. */
  static final long TRUST_NANOS = MILLISECONDS.toNanos(500);

  /** Who hears from a feed, on the feed's own thread. */
  interface Listener {
    void changed(Name name);

    /** Any key on the feed's server may have changed. */
    void changedAll(Feed feed);

    /** The server will not track keys for this client. */
    void refused(String reason);
  }

  /** A heartbeat that has not been answered, and the prefixes that its answer will confirm. */
  private record Beat(long sentAt, Set<Name> prefixes) {}

  final long startedAt = System.nanoTime();

  private final Supplier<Line> connector;
  private final Listener listener;
  private volatile long trustedUntil = startedAt - TRUST_NANOS;
  private volatile Set<Name> tracked = Set.of();

  // The monitor guards these. One beat at a time is too little for a write to block on.
  private final Set<Name> wanted = new HashSet<>();
  private @Nullable Line line;
  private @Nullable Beat beat;
  private boolean greeted;
  private boolean ended;

  Feed(Supplier<Line> connector, Listener listener) {
    this.connector = connector;
    this.listener = listener;
  }

  /** Returns whether every change until a moment ago has been announced. */
  boolean vouchesAt(long now) {
    return now - trustedUntil < 0;
  }

  /** Returns whether the server has confirmed that it announces keys with this prefix. */
  boolean tracks(Name prefix) {
    return tracked.contains(prefix);
  }

  int prefixCount() {
    return tracked.size();
  }

  synchronized boolean hasEnded() {
    return ended;
  }

  /** Asks for any of these prefixes that is new, and sends a heartbeat unless one is under way. */
  synchronized void beat(Set<Name> prefixes) {
    wanted.addAll(prefixes);
    if (line == null || beat != null || ended) {
      return;
    }
    beat = new Beat(System.nanoTime(), Set.copyOf(wanted));
    try {
      var out = new RedisOutputStream(line.out(), 256);
      if (!greeted) {
        Protocol.sendCommand(out, hello());
        greeted = true;
      }
      if (wanted.size() > tracked.size()) {
        Protocol.sendCommand(out, tracking());
      }
      Protocol.sendCommand(out, hello());
      out.flush();
    } catch (IOException | JedisConnectionException lost) {
      end();
    }
  }

  /** Waits until the prefix is tracked, the feed has ended, or the deadline has come. */
  synchronized void await(Name prefix, long deadline) throws InterruptedException {
    while (!ended && !tracks(prefix) && deadline - System.nanoTime() > 0) {
      NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  synchronized void end() {
    ended = true;
    trustedUntil = startedAt - TRUST_NANOS;
    if (line != null) {
      line.hangUp().run();
    }
    notifyAll();
  }

  @Override
  public void run() {
    try {
      listen(connector.get());
    } catch (JedisDataException refusal) {
      listener.refused(String.valueOf(refusal.getMessage()));
    } catch (CacheException | JedisConnectionException outage) {
      // Reads go to the server meanwhile, and tell their callers if it is down.
    } finally {
      end();
      listener.changedAll(this);
    }
  }

  @SuppressWarnings("deprecation") // Jedis 6 has no other Protocol.read.
  private void listen(Line opened) {
    synchronized (this) {
      line = opened;
      if (ended) {
        return;
      }
      beat(Set.of());
    }
    var in = new RedisInputStream(opened.in());
    Protocol.read(in); // The first HELLO only changes the protocol.
    while (true) {
      if (!(Protocol.read(in) instanceof List<?> message)) {
        continue; // The OK for new prefixes.
      }
      if (!(message.get(0) instanceof byte[] kind)) {
        answered(message);
      } else if (text(kind).equals("invalidate")) {
        announce((List<?>) message.get(1));
      }
    }
  }

  private void announce(@Nullable List<?> names) {
    if (names == null) {
      listener.changedAll(this); // FLUSHALL or FLUSHDB
    } else {
      names.forEach(name -> listener.changed(new Name((byte[]) name)));
    }
  }

  private synchronized void answered(List<?> hello) {
    Beat sent = beat;
    if (ended || sent == null || !isPrimary(hello)) {
      end();
      return;
    }
    beat = null;
    tracked = sent.prefixes();
    trustedUntil = sent.sentAt() + TRUST_NANOS;
    notifyAll();
    if (wanted.size() > tracked.size()) {
      beat(Set.of());
    }
  }

  private static CommandArguments hello() {
    return new CommandArguments(Command.HELLO).add(3);
  }

  private CommandArguments tracking() {
    var command = new CommandArguments(Command.CLIENT).add("TRACKING").add("ON").add("BCAST");
    for (Name prefix : wanted) {
      if (!tracks(prefix)) {
        command.add("PREFIX").add(prefix.bytes);
      }
    }
    return command;
  }

  private static boolean isPrimary(List<?> hello) {
    return hello.stream()
        .map(Map.Entry.class::cast)
        .anyMatch(e -> text(e.getKey()).equals("role") && text(e.getValue()).equals("master"));
  }
}
