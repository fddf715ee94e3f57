package io.ebbcache.redis.store;

import static io.ebbcache.redis.client.Request.bytes;

import io.ebbcache.redis.client.Request;
import io.ebbcache.redis.client.Servers;
import io.ebbcache.settings.RedisUri.Address;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.Protocol.Command;

/** A walk over the keys with a prefix, on each primary in turn. It holds nothing on the server. */
final class Scan {
  private static final byte[] START = bytes(0);

  /** Keys that the server looks at in one step: about a millisecond's work. */
  private static final byte[] COUNT = bytes(1000);

  private final Servers servers;
  private final byte[] pattern;
  private final Deque<Address> primaries;
  private final Set<ByteBuffer> seen = new HashSet<>();
  private byte[] cursor = START;

  Scan(Servers servers, byte[] prefix) {
    this.servers = servers;
    this.pattern = Names.join(prefix, bytes("*}"), 0);
    this.primaries = new ArrayDeque<>(servers.currentPrimaries());
  }

  boolean isOver() {
    return primaries.isEmpty();
  }

  /** Returns the next names, which may be none, and may repeat earlier ones. */
  List<byte[]> next() {
    Request step = Request.of(Command.SCAN, cursor, bytes("MATCH"), pattern, bytes("COUNT"), COUNT);
    List<?> reply = servers.runOn(primaries.element(), step).array();
    cursor = (byte[]) reply.get(0);
    if (Arrays.equals(cursor, START)) {
      primaries.remove();
    }
    return ((List<?>) reply.get(1)).stream().map(byte[].class::cast).toList();
  }

  /** Returns the next names that are new, at the price of remembering them. */
  List<byte[]> nextDistinct() {
    return next().stream().filter(name -> seen.add(ByteBuffer.wrap(name))).toList();
  }
}
