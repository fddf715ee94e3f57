package io.ebbcache.redis.client;

import static io.ebbcache.redis.client.Request.bytes;

import io.ebbcache.settings.RedisSettings;
import io.ebbcache.settings.RedisUri.Address;
import io.ebbcache.settings.RedisUri.Mode;
import io.ebbcache.settings.Secret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/** Opens connections to one kind of server, and logs in. They speak RESP2. */
record Connector(
    @Nullable Tls tls,
    int timeoutMillis,
    @Nullable String user,
    @Nullable Secret password,
    int database,
    boolean toPrimaryOnly) {

  static Connector toData(RedisSettings settings) {
    return new Connector(
        settings.uri().tls() ? new Tls(settings) : null,
        (int) settings.timeout().toMillis(),
        settings.uri().user(),
        settings.password(),
        settings.uri().database(),
        settings.uri().mode() == Mode.SENTINEL);
  }

  Connector toSentinels(RedisSettings settings) {
    return new Connector(
        tls, timeoutMillis, settings.sentinelUser(), settings.sentinelPassword(), 0, false);
  }

  /** Returns a connection on which the server has answered, or throws why there is none. */
  Wire open(Address address) {
    Socket socket = null;
    try {
      socket = connect(address);
      var wire = new Wire(socket, tls == null ? socket : tls.secure(socket, address));
      logIn(wire, address);
      socket = null;
      return wire;
    } catch (IOException | JedisConnectionException failure) {
      boolean silent =
          failure instanceof SocketTimeoutException
              || failure.getCause() instanceof SocketTimeoutException;
      throw new CacheException(
          "Cannot connect to Redis at " + address + ": " + (silent ? silence() : reason(failure)),
          failure);
    } finally {
      if (socket != null) {
        Wire.close(socket);
      }
    }
  }

  /** Tries each of the host's addresses: localhost may have one that the server does not. */
  private Socket connect(Address address) throws IOException {
    InetAddress[] hosts = InetAddress.getAllByName(address.host());
    for (int i = 0; ; i++) {
      var socket = new Socket();
      try {
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(timeoutMillis);
        socket.connect(
            new InetSocketAddress(hosts[i], address.port()),
            Math.max(1, timeoutMillis / hosts.length));
        return socket;
      } catch (IOException failure) {
        Wire.close(socket);
        if (i == hosts.length - 1) {
          throw failure;
        }
      }
    }
  }

  private void logIn(Wire wire, Address address) {
    if (user != null || password != null) {
      byte[] secret = bytes(password == null ? "" : password.reveal());
      Request auth =
          user == null
              ? Request.of(Command.AUTH, secret)
              : Request.of(Command.AUTH, bytes(user), secret);
      JedisDataException refusal = wire.exchange(auth).error();
      if (refusal != null) {
        // A server that does not know the command quotes its arguments.
        String said = String.valueOf(refusal.getMessage()).replaceFirst(", with args.*", "");
        throw new CacheException("Redis at " + address + " refused the user or password: " + said);
      }
    }
    if (wire.exchange(Request.of(Command.PING)).failedWith("NOAUTH")) {
      throw new CacheException(
          "Redis at "
              + address
              + " wants a password (NOAUTH); give it in redis-uri or"
              + " redis-password, or for sentinels in redis-sentinel-password");
    }
    if (database != 0) {
      wire.exchange(Request.of(Command.SELECT, bytes(database))).reply();
    }
    if (toPrimaryOnly
        && !Request.text(wire.exchange(Request.of(Command.ROLE)).array().get(0)).equals("master")) {
      throw new CacheException("Redis at " + address + " is no longer the primary");
    }
  }

  String silence() {
    return "no reply within the redis-timeout of " + timeoutMillis + " ms";
  }

  static String reason(Exception failure) {
    Throwable cause =
        failure instanceof JedisConnectionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    return cause instanceof IOException ? cause.toString() : String.valueOf(cause.getMessage());
  }
}
