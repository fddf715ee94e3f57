package io.ebbcache.redis.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ebbcache.settings.RedisUri.Address;
import java.util.List;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/** One command, and then its reply. Asking for a reply that is an error throws it. */
public final class Request {
  final byte @Nullable [] key;

  /** Where it was last sent. */
  @Nullable Address server;

  private final Command command;
  private final byte[][] arguments;
  private final @Nullable Script script;
  private boolean withSource;
  private boolean sent;
  private @Nullable Object reply;

  Request(Command command, byte @Nullable [] key, byte[][] arguments, @Nullable Script script) {
    this.command = command;
    this.key = key;
    this.arguments = arguments;
    this.script = script;
  }

  /** Returns a command whose first argument, if it has any, decides which server gets it. */
  public static Request of(Command command, byte[]... arguments) {
    return new Request(command, arguments.length == 0 ? null : arguments[0], arguments, null);
  }

  /** Returns the bytes of an argument that is text or a number. */
  public static byte[] bytes(Object text) {
    return text.toString().getBytes(UTF_8);
  }

  /** Returns the text of a string in a reply, or none for nil. */
  public static String text(@Nullable Object bulk) {
    return bulk == null ? "" : new String((byte[]) bulk, UTF_8);
  }

  /** Returns the reply as Jedis reads it: bytes, a {@code Long}, a list of those, or null. */
  public @Nullable Object reply() {
    if (reply instanceof JedisDataException error) {
      throw new CacheException(
          "Redis"
              + (server == null ? "" : " at " + server)
              + " refused "
              + command
              + ": "
              + error.getMessage(),
          error);
    }
    return reply;
  }

  /** Returns a reply that is a string or nil. */
  public byte @Nullable [] bulk() {
    return (byte[]) reply();
  }

  /** Returns a reply that is an integer. */
  public long number() {
    return (Long) requireNonNull(reply());
  }

  /** Returns a reply that is an array. */
  public List<?> array() {
    return (List<?>) requireNonNull(reply());
  }

  /** Returns the server that gave the reply. */
  public Address server() {
    return requireNonNull(server);
  }

  /** Returns whether any of the command may have left this node. */
  public boolean wasSent() {
    return sent;
  }

  /** Returns whether the server refused the command for lack of memory. */
  public boolean foundNoRoom() {
    return failedWith("OOM ");
  }

  boolean failedWith(String code) {
    return reply instanceof JedisDataException error
        && String.valueOf(error.getMessage()).startsWith(code);
  }

  @Nullable JedisDataException error() {
    return reply instanceof JedisDataException error ? error : null;
  }

  /** Sends the script's source from now on, for a server that does not know its digest. */
  void includeSource() {
    arguments[0] = requireNonNull(script).source;
    withSource = true;
  }

  void writeTo(Connection connection) {
    sent = true;
    connection.sendCommand(withSource ? Command.EVAL : command, arguments);
  }

  void answer(@Nullable Object answer) {
    reply = answer;
  }
}
