package io.ebbcache.redis.client;

import static java.util.Objects.requireNonNull;

import io.ebbcache.settings.RedisSettings;
import io.ebbcache.settings.RedisUri;
import io.ebbcache.settings.RedisUri.Address;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.cache.CacheException;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * The server or servers of one manager, as if they were one.
 *
 * <p>A command is sent again only after a server has replied that it did not run it. That is why
 * this is not Jedis's own cluster or sentinel client: those try again after a lost connection,
 * which would run a {@code putIfAbsent} twice and report the wrong winner.
 */
public final class Servers {
  /** Requests in one write. A bulk operation lets other threads have a turn after so many. */
  private static final int CHUNK = 512;

  private static final int TICK_MILLIS = 100;
  private static final int TICKS_PER_REFRESH = 10;
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private final RedisUri.Mode mode;
  private final Connector connector;
  private final Nodes nodes;
  private final Topology topology;
  private volatile boolean inDoubt;
  private volatile boolean closed;
  private int ticks;

  /** Prepares to reach the servers, and connects to none yet. */
  @SuppressWarnings("FutureReturnValueIgnored") // The chore lasts as long as the upkeep.
  public Servers(RedisSettings settings, Upkeep upkeep) {
    RedisUri uri = settings.uri();
    this.mode = uri.mode();
    this.connector = Connector.toData(settings);
    this.nodes = new Nodes(connector, settings.connections(), upkeep);
    this.topology =
        switch (mode) {
          case STANDALONE -> new Topology.Standalone(uri.addresses().get(0));
          case SENTINEL ->
              new SentinelTopology(
                  uri, new Nodes(connector.toSentinels(settings), 1, upkeep), nodes);
          case CLUSTER -> new ClusterTopology(uri.addresses(), nodes);
        };
    if (mode != RedisUri.Mode.STANDALONE) {
      upkeep.repeat(TICK_MILLIS, this::followTopology);
    }
  }

  /** Returns whether one command may name only keys of one slot. */
  public boolean isCluster() {
    return mode == RedisUri.Mode.CLUSTER;
  }

  /** Returns the primaries, as they were at most about a second ago. */
  public List<Address> primaries() {
    return topology.primaries();
  }

  /** Returns the primaries as they are now, for a walk over all keys. */
  public List<Address> currentPrimaries() {
    try {
      topology.refresh();
    } catch (CacheException nobodySays) {
      // The sentinels may be down while the primary is not. The walk finds out.
    }
    return primaries();
  }

  /** Returns an object that equals an earlier one unless some keys have another primary. */
  public Object layout() {
    return topology.layout();
  }

  /** Returns the primary that a command on this key would go to first. */
  public Address primaryOf(byte[] key) {
    return topology.primaryOf(key);
  }

  /**
   * Opens a RESP2 connection that is logged in and is the caller's alone, to use and to close.
   *
   * @param quietMillis how much longer than the timeout a read may wait
   */
  public Line connect(Address primary, int quietMillis) {
    return connector.open(primary).toLine(connector.timeoutMillis() + quietMillis);
  }

  /** Runs a command on one particular server, and returns it with its reply. */
  public Request runOn(Address server, Request request) {
    exchange(server, List.of(request));
    return request;
  }

  /** Runs a command on the primary of its key, and returns it with its reply. */
  public Request run(Request request) {
    Address server = route(request);
    exchange(server, List.of(request));
    if (request.error() != null) {
      follow(request, server);
    }
    return request;
  }

  /** Runs commands on different keys, pipelined to each primary. */
  public void runAll(List<Request> requests) {
    if (requests.size() == 1) {
      run(requests.get(0));
      return;
    }
    Map<Address, List<Request>> shares = new LinkedHashMap<>();
    for (Request request : requests) {
      shares.computeIfAbsent(route(request), server -> new ArrayList<>()).add(request);
    }
    shares.forEach(
        (server, share) -> {
          for (int from = 0; from < share.size(); from += CHUNK) {
            runChunk(server, share.subList(from, Math.min(share.size(), from + CHUNK)));
          }
        });
  }

  private void runChunk(Address server, List<Request> chunk) {
    exchange(server, chunk);
    List<Request> unknown =
        chunk.stream()
            .filter(request -> request.error() instanceof JedisNoScriptException)
            .toList();
    if (unknown.size() > 1) {
      unknown.get(0).includeSource();
      exchange(server, unknown);
    }
    for (Request request : chunk) {
      if (request.error() != null) {
        follow(request, server);
      }
    }
  }

  /** Does what an error asks for, until there is a reply that asks for nothing or time is up. */
  private void follow(Request request, Address first) {
    long start = System.nanoTime();
    long patience = TimeUnit.MILLISECONDS.toNanos(connector.timeoutMillis());
    Address server = first;
    boolean asking = false;
    for (int attempt = 0; attempt < 3 || System.nanoTime() - start < patience; attempt++) {
      JedisDataException error = request.error();
      if (error instanceof JedisNoScriptException) {
        request.includeSource();
      } else if (error instanceof JedisRedirectionException redirection && isCluster()) {
        HostAndPort target = redirection.getTargetNode();
        server = ClusterTopology.address(target.getHost(), target.getPort(), server);
        asking = redirection instanceof JedisAskDataException;
        inDoubt |= !asking;
      } else if (request.failedWith("TRYAGAIN") || isDemotion(request, server)) {
        LockSupport.parkNanos(RETRY_NANOS);
        server = route(request);
        asking = false;
      } else if (error instanceof JedisRedirectionException) {
        throw new CacheException(
            "Redis at " + server + " is part of a cluster; start redis-uri with redis-cluster://");
      } else {
        return;
      }
      exchange(server, asking ? List.of(Request.of(Command.ASKING), request) : List.of(request));
    }
    if (request.failedWith("TRYAGAIN") || request.error() instanceof JedisRedirectionException) {
      throw new CacheException(
          "Redis at "
              + server
              + " did not run a command within the redis-timeout of "
              + connector.timeoutMillis()
              + " ms, since the cluster is moving its key's slot",
          request.error());
    }
  }

  /** Returns whether the server has become a replica, and there may be another to turn to. */
  private boolean isDemotion(Request request, Address server) {
    if (!request.failedWith("READONLY")) {
      return false;
    }
    nodes.at(server).reconnect(); // Its host name may lead to the new primary by now.
    topology.refresh();
    return !route(request).equals(server);
  }

  private Address route(Request request) {
    return topology.primaryOf(requireNonNull(request.key));
  }

  private void exchange(Address server, List<Request> requests) {
    if (closed) {
      throw new CacheException("The connections to Redis have closed with their cache manager");
    }
    for (Request request : requests) {
      request.server = server;
    }
    try {
      nodes.at(server).exchange(requests);
    } catch (CacheException outage) {
      inDoubt = true;
      throw outage;
    }
  }

  private void followTopology() {
    if (++ticks % TICKS_PER_REFRESH == 0 || inDoubt) {
      inDoubt = false;
      topology.refresh();
    }
  }

  /** Closes every connection but those from {@link #connect}. */
  public void close() {
    closed = true;
    nodes.close();
    topology.close();
  }
}
