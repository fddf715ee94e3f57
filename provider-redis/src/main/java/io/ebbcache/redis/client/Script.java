package io.ebbcache.redis.client;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import redis.clients.jedis.Protocol.Command;

/** A Lua script, called by its digest. A server that lacks it gets the source. */
public final class Script {
  private static final byte[][] FEW_KEYS = {Request.bytes(0), Request.bytes(1), Request.bytes(2)};

  final byte[] source;
  private final byte[] digest;

  /** Creates a script that a full server stops at its first write, if that needs memory. */
  public Script(String source) {
    this.source = Request.bytes(source);
    this.digest = sha1(this.source);
  }

  /** Returns a script that runs on a full server too. */
  public static Script allowingOom(String source) {
    return new Script("#!lua flags=allow-oom\n" + source);
  }

  /** Returns what {@code redis.sha1hex} gives for these bytes. */
  public static byte[] sha1(byte[] bytes) {
    try {
      return Request.bytes(
          HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(bytes)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError("Every JDK has SHA-1", impossible);
    }
  }

  /** Returns a call whose first {@code keys} arguments are keys, all of one slot. */
  public Request call(int keys, byte[]... keysAndArguments) {
    byte[][] arguments = new byte[2 + keysAndArguments.length][];
    arguments[0] = digest;
    arguments[1] = keys < FEW_KEYS.length ? FEW_KEYS[keys] : Request.bytes(keys);
    System.arraycopy(keysAndArguments, 0, arguments, 2, keysAndArguments.length);
    return new Request(Command.EVALSHA, keysAndArguments[0], arguments, this);
  }
}
