package io.ebbcache.redis.client;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import redis.clients.jedis.Connection;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** One connection, for one thread at a time. Once it has failed it stays closed. */
final class Wire {
  final Connection connection;

  private final Socket plain;
  private final Socket outer;
  private volatile boolean writing;
  private volatile long written;
  private volatile boolean stuck;
  private long writtenAtLastLook;
  private long stuckMillis;

  /** Takes a connected socket, and the one that TLS has laid over it or else the same again. */
  Wire(Socket plain, Socket outer) {
    this.plain = plain;
    this.outer = outer;
    // Jedis would connect again by itself, and not log in. It gets the same closed socket instead.
    this.connection = new Connection(() -> outer);
  }

  /** Sends the requests together, and gives each its reply. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the thread that has the wire writes.
  void exchange(List<Request> requests) {
    writing = true;
    for (Request request : requests) {
      request.writeTo(connection);
      written++;
    }
    connection.getMany(0); // Jedis's only way to flush and read nothing.
    writing = false;
    List<Object> replies = connection.getMany(requests.size());
    for (int i = 0; i < replies.size(); i++) {
      requests.get(i).answer(replies.get(i));
    }
  }

  Request exchange(Request request) {
    exchange(List.of(request));
    return request;
  }

  /**
   * Ends a write that has made no progress for the timeout, since a socket times out only reads. It
   * counts its own calls rather than time, so that a pause of this JVM is not taken for a stall.
   */
  void watch(long periodMillis, long timeoutMillis) {
    long now = written;
    stuckMillis = writing && now == writtenAtLastLook ? stuckMillis + periodMillis : 0;
    writtenAtLastLook = now;
    if (stuckMillis > timeoutMillis) {
      stuck = true;
      close();
    }
  }

  /** Returns whether this failure came of waiting in vain, and not of a connection that closed. */
  boolean timedOut(JedisConnectionException failure) {
    return stuck || failure.getCause() instanceof SocketTimeoutException;
  }

  /** Hands the connection over, to be used without Jedis's own reading. */
  Line toLine(int timeoutMillis) {
    try {
      outer.setSoTimeout(timeoutMillis);
      return new Line(outer.getInputStream(), outer.getOutputStream(), this::close);
    } catch (IOException failure) {
      close();
      throw new JedisConnectionException(failure);
    }
  }

  void close() {
    close(plain);
  }

  static void close(Socket socket) {
    try {
      socket.close();
    } catch (IOException ignored) {
      // It is of no more use either way.
    }
  }
}
