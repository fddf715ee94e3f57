package io.ebbcache.redis.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.ebbcache.redis.client.Request;
import io.ebbcache.redis.client.Servers;
import io.ebbcache.store.WaitCycleException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;

/**
 * How a thread waits for a lease: it asks again and again, ever less often.
 *
 * <p>The threads of this node that want one key stand in line, and only the first asks. A thread
 * that holds other leases skips the line, because it may be part of a cycle. It writes what it
 * wants into the leases that it holds, and follows what the other holders have written. That finds
 * a cycle whichever nodes it spans, and the holder of the greatest token in it gives way.
 *
 * <p>As on the heap, the wait ignores interrupts: a removal that gave up would leave a stale value.
 */
final class LeaseWaits {
  private static final long FIRST_PAUSE_NANOS = MICROSECONDS.toNanos(100);
  private static final long LONGEST_PAUSE_NANOS = MILLISECONDS.toNanos(20);

  private static final class Line {
    final ReentrantLock turn = new ReentrantLock(true);
    volatile @Nullable Thread first;
    int length;
  }

  private final Servers servers;
  private final Map<ByteBuffer, Line> lines = new ConcurrentHashMap<>();

  LeaseWaits(Servers servers) {
    this.servers = servers;
  }

  /** Makes attempts on the named lease until one has a result, and returns that. */
  <T> T await(byte[] wanted, List<Lease> held, Supplier<@Nullable T> attempt) {
    if (!held.isEmpty()) {
      return poll(wanted, held, attempt);
    }
    ByteBuffer key = ByteBuffer.wrap(wanted);
    Line line = requireNonNull(lines.compute(key, (same, known) -> resize(known, 1)));
    line.turn.lock();
    try {
      line.first = Thread.currentThread();
      return poll(wanted, held, attempt);
    } finally {
      line.first = null;
      line.turn.unlock();
      lines.compute(key, (same, known) -> resize(known, -1));
    }
  }

  private static @Nullable Line resize(@Nullable Line known, int change) {
    Line line = known == null ? new Line() : known;
    line.length += change;
    return line.length == 0 ? null : line;
  }

  /** Tells the first in line that this node has let go of the lease. */
  void wake(byte[] name) {
    Line line = lines.get(ByteBuffer.wrap(name));
    if (line != null) {
      LockSupport.unpark(line.first);
    }
  }

  private <T> T poll(byte[] wanted, List<Lease> held, Supplier<@Nullable T> attempt) {
    boolean interrupted = false;
    boolean announced = false;
    try {
      List<String> suspected = List.of();
      for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
        T result = attempt.get();
        if (result != null) {
          return result;
        }
        if (pause == LONGEST_PAUSE_NANOS && !held.isEmpty()) {
          if (!announced) {
            announced = true;
            held.forEach(lease -> lease.announce(wanted));
          }
          suspected = refuseCycle(wanted, held, suspected);
        }
        LockSupport.parkNanos(this, pause);
        interrupted |= Thread.interrupted();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      if (announced) {
        held.forEach(Lease::withdraw);
      }
    }
  }

  /** The links are read one by one, so only a cycle that is seen twice over is believed. */
  private List<String> refuseCycle(byte[] wanted, List<Lease> held, List<String> suspected) {
    List<String> chain = chainFrom(wanted);
    int own = 0;
    while (own < chain.size() && !isAmong(held, chain.get(own))) {
      own++;
    }
    if (own == chain.size()) {
      return List.of();
    }
    List<String> cycle = chain.subList(0, own + 1);
    if (cycle.equals(suspected) && Collections.max(cycle).equals(cycle.get(own))) {
      throw new WaitCycleException("on this node or another");
    }
    return cycle;
  }

  /** Returns the tokens of the holder of a lease, of the holder that it waits for, and so on. */
  private List<String> chainFrom(byte[] first) {
    List<String> tokens = new ArrayList<>();
    for (byte[] name = first; name.length > 0; ) {
      byte[] lease = servers.run(Request.of(Command.GET, name)).bulk();
      if (lease == null || lease.length <= Lease.TOKEN_LENGTH) {
        break;
      }
      String token = new String(lease, 0, Lease.TOKEN_LENGTH, US_ASCII);
      if (tokens.contains(token)) {
        break;
      }
      tokens.add(token);
      name = Arrays.copyOfRange(lease, Lease.TOKEN_LENGTH + 1, lease.length);
    }
    return tokens;
  }

  private static boolean isAmong(List<Lease> leases, String token) {
    return leases.stream().anyMatch(lease -> Request.text(lease.token).equals(token));
  }
}
