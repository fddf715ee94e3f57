package io.ebbcache.redis.client;

import io.ebbcache.settings.RedisUri.Address;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * One server, and the few connections that all threads share.
 *
 * <p>A caller that finds a lane free does its own writing and reading, so a lone thread pays for no
 * hand-over. The others queue up. A lane that comes free goes to the first of them, who carries the
 * whole queue's requests in one write. The busier the cache, the fewer system calls each one costs,
 * here and on the server.
 *
 * <p>A server that cannot be reached or does not answer in time is <i>down</i>: calls fail at once
 * until a probe in the background gets through. A connection that merely closes fails the requests
 * that were on it, and casts doubt on the others, which are opened afresh.
 */
final class Node {
  private static final int TICK_MILLIS = 100;

  /** An idle connection gets a PING this often, so that no caller is the one to find it dead. */
  private static final int TICKS_PER_HEARTBEAT = 10;

  final Address address;

  private final Connector connector;
  private final List<Lane> lanes;
  private final List<Future<?>> chores;
  private final AtomicInteger generation = new AtomicInteger();

  /** The free lanes, the last used first. Its monitor also guards the queue. */
  private final Deque<Lane> free;

  private final Deque<Errand> queue = new ArrayDeque<>();
  private volatile @Nullable CacheException down;
  private volatile boolean retired;
  private int ticks;

  Node(Address address, Connector connector, int connections, Upkeep upkeep) {
    this.address = address;
    this.connector = connector;
    this.lanes = Stream.generate(Lane::new).limit(connections).toList();
    this.free = new ArrayDeque<>(lanes);
    this.chores =
        List.of(
            upkeep.repeat(TICK_MILLIS, this::tend), upkeep.repeatBriefly(TICK_MILLIS, this::watch));
  }

  Request exchange(Request request) {
    exchange(List.of(request));
    return request;
  }

  /** Gives each request its reply, or throws for them all. */
  void exchange(List<Request> requests) {
    requireUp();
    Lane lane;
    Errand errand = null;
    synchronized (free) {
      lane = free.poll();
      if (lane == null) {
        errand = new Errand(requests);
        queue.add(errand);
      }
    }
    if (errand == null) {
      carry(lane, requests, List.of());
    } else if ((lane = errand.await()) != null) {
      carry(lane, requests, takeQueue());
    }
  }

  private List<Errand> takeQueue() {
    synchronized (free) {
      List<Errand> all = List.copyOf(queue);
      queue.clear();
      return all;
    }
  }

  private void carry(Lane lane, List<Request> own, List<Errand> others) {
    CacheException failure = null;
    boolean interrupted = Thread.interrupted(); // On a virtual thread it would close the socket.
    try {
      List<Request> all = own;
      if (!others.isEmpty()) {
        all = new ArrayList<>(own);
        for (Errand other : others) {
          all.addAll(other.requests);
        }
      }
      send(lane, all);
    } catch (CacheException outage) {
      failure = outage;
      throw outage;
    } catch (RuntimeException | Error unforeseen) {
      lane.hangUp();
      failure = unknownOutcome("the exchange failed", unforeseen);
      throw unforeseen;
    } finally {
      pass(lane);
      for (Errand other : others) {
        other.finish(failure);
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void send(Lane lane, List<Request> requests) {
    requireUp();
    Wire wire = wireOf(lane);
    lane.used = true;
    try {
      wire.exchange(requests);
    } catch (JedisConnectionException failure) {
      lane.hangUp();
      reconnect();
      if (!wire.timedOut(failure)) {
        throw unknownOutcome(
            "the connection was lost (" + Connector.reason(failure) + ")", failure);
      }
      String silence = connector.silence();
      down = new CacheException("Redis at " + address + " gave " + silence, failure);
      throw unknownOutcome("there was " + silence, failure);
    }
  }

  private Wire wireOf(Lane lane) {
    Wire wire = lane.wire;
    if (wire == null || lane.generation != generation.get()) {
      lane.hangUp();
      lane.generation = generation.get();
      wire = connect();
      lane.wire = wire;
    }
    return wire;
  }

  private Wire connect() {
    try {
      return connector.open(address);
    } catch (CacheException failure) {
      down = new CacheException(failure.getMessage(), failure.getCause());
      reconnect();
      throw failure;
    }
  }

  private void pass(Lane lane) {
    Errand next;
    synchronized (free) {
      next = queue.poll();
      if (next == null) {
        if (retired) {
          lane.hangUp();
        }
        free.push(lane);
      }
    }
    if (next != null) {
      next.hand(lane);
    }
  }

  private void requireUp() {
    CacheException reason = down;
    if (reason != null) {
      throw new CacheException(
          reason.getMessage() + ". Calls fail unsent until it is back", reason.getCause());
    }
  }

  private CacheException unknownOutcome(String what, Throwable cause) {
    return new CacheException(
        "The outcome of a command to Redis at " + address + " is unknown: " + what, cause);
  }

  /** Has each connection replaced before its next use. */
  void reconnect() {
    generation.incrementAndGet();
  }

  private void tend() {
    if (down != null) {
      connect().close();
      down = null;
    } else if (++ticks % TICKS_PER_HEARTBEAT == 0) {
      lanes.forEach(this::beat);
    }
  }

  private void beat(Lane lane) {
    synchronized (free) {
      if (lane.wire == null || !free.contains(lane)) {
        return;
      }
      if (lane.used) {
        lane.used = false;
        return;
      }
      free.remove(lane);
    }
    carry(lane, List.of(Request.of(Command.PING)), List.of());
  }

  private void watch() {
    for (Lane lane : lanes) {
      Wire wire = lane.wire;
      if (wire != null) {
        wire.watch(TICK_MILLIS, connector.timeoutMillis());
      }
    }
  }

  /** Closes each connection as soon as it is idle. A caller that comes late is still served. */
  void retire() {
    chores.forEach(chore -> chore.cancel(false));
    synchronized (free) {
      retired = true;
      free.forEach(Lane::hangUp);
    }
  }
}
