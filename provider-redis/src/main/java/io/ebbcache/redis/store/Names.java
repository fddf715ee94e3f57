package io.ebbcache.redis.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * The names of a cache's keys on the server: <code>namespace:cache:{key}</code> for an entry, and
 * <code>namespace:cache:lease:{key}</code> for its lease, which the braces put in the same slot.
 * This is stored data. What could be taken for structure or for a glob is percent-encoded.
 */
final class Names {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  /** Empty braces are no hash tag, so a key of no bytes is a lone percent sign. */
  private static final byte[] EMPTY_KEY = {'%', '}'};

  final byte[] entryPrefix;
  final byte[] leasePrefix;

  /** The name of the cache's {@link RedisChangeLog}. */
  final byte[] changeLog;

  Names(String namespace, String cache) {
    String stem = escape(namespace) + ":" + escape(cache) + ":";
    this.entryPrefix = (stem + "{").getBytes(UTF_8);
    this.leasePrefix = (stem + "lease:{").getBytes(UTF_8);
    this.changeLog = (stem + "changes").getBytes(UTF_8);
  }

  private static String escape(String text) {
    var escaped = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if ("%:{}*?[]\\".indexOf(c) >= 0) {
        escaped.append('%').append(HEX.toHexDigits((byte) c));
      } else if (Character.getType(c) == Character.SURROGATE) {
        escaped.append("%u").append(HEX.toHexDigits((char) c)); // It has no form in UTF-8.
      } else {
        escaped.appendCodePoint(c);
      }
    }
    return escaped.toString();
  }

  /** Returns the name of the entry of an encoded key. */
  byte[] entry(byte[] key) {
    if (key.length == 0) {
      return join(entryPrefix, EMPTY_KEY, 0);
    }
    int escapes = 0;
    for (byte b : key) {
      escapes += isReserved(b) ? 1 : 0;
    }
    byte[] name = Arrays.copyOf(entryPrefix, entryPrefix.length + key.length + 2 * escapes + 1);
    int end = entryPrefix.length;
    for (byte b : key) {
      if (isReserved(b)) {
        name[end++] = '%';
        name[end++] = (byte) HEX.toHighHexDigit(b);
        name[end++] = (byte) HEX.toLowHexDigit(b);
      } else {
        name[end++] = b;
      }
    }
    name[end] = '}';
    return name;
  }

  private static boolean isReserved(byte b) {
    return b == '%' || b == '{' || b == '}';
  }

  /** Returns the encoded key in an entry's name. */
  byte[] key(byte[] entry) {
    var key = new ByteArrayOutputStream(entry.length);
    var rest = ByteBuffer.wrap(entry, 0, entry.length - 1).position(entryPrefix.length);
    while (rest.hasRemaining()) {
      byte b = rest.get();
      if (b != '%') {
        key.write(b);
      } else if (rest.remaining() >= 2) {
        key.write(HexFormat.fromHexDigit(rest.get()) << 4 | HexFormat.fromHexDigit(rest.get()));
      }
    }
    return key.toByteArray();
  }

  byte[] leaseOf(byte[] entry) {
    return join(leasePrefix, entry, entryPrefix.length);
  }

  byte[] entryOf(byte[] lease) {
    return join(entryPrefix, lease, leasePrefix.length);
  }

  /** Returns {@code head} followed by {@code tail} from an offset on. */
  static byte[] join(byte[] head, byte[] tail, int from) {
    byte[] joined = Arrays.copyOf(head, head.length + tail.length - from);
    System.arraycopy(tail, from, joined, head.length, tail.length - from);
    return joined;
  }
}
