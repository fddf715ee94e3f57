package io.ebbcache.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ebbcache.redis.Codec;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.cache.CacheException;

/**
 * The default codec for values. The first byte says what follows: a string, bytes, a big-endian
 * number or, for everything else, the rest of a Java serialization stream.
 */
public final class SerialCodec implements Codec {
  /** Redis's own limit on a string. */
  static final int MAX_BYTES = 512 << 20;

  private static final byte TEXT = 'T';
  private static final byte BYTES = 'A';
  private static final byte BYTE = 'B';
  private static final byte SHORT = 'S';
  private static final byte INT = 'I';
  private static final byte LONG = 'J';
  private static final byte FLOAT = 'F';
  private static final byte DOUBLE = 'D';
  private static final byte STREAM = (byte) 0xAC;

  private final Serialization serialization;

  /** Creates a codec that writes and reads only what the list allows. */
  public SerialCodec(AllowList allowList) {
    this.serialization = new Serialization(allowList);
  }

  @Override
  public byte[] encode(Object value) {
    if (value instanceof String text && Escapes.isWellFormed(text)) {
      return tagged(TEXT, text.getBytes(UTF_8));
    } else if (value instanceof byte[] bytes) {
      return tagged(BYTES, bytes);
    } else if (value instanceof Long number) {
      return tagged(LONG, Long.BYTES).putLong(number).array();
    } else if (value instanceof Integer number) {
      return tagged(INT, Integer.BYTES).putInt(number).array();
    } else if (value instanceof Double number) {
      return tagged(DOUBLE, Double.BYTES).putDouble(number).array();
    } else if (value instanceof Float number) {
      return tagged(FLOAT, Float.BYTES).putFloat(number).array();
    } else if (value instanceof Short number) {
      return tagged(SHORT, Short.BYTES).putShort(number).array();
    } else if (value instanceof Byte number) {
      return tagged(BYTE, Byte.BYTES).put(number).array();
    }
    return serialization.write(value);
  }

  @Override
  public Object decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      return switch (in.get()) {
        case TEXT -> new String(bytes, 1, bytes.length - 1, UTF_8);
        case BYTES -> Arrays.copyOfRange(bytes, 1, bytes.length);
        case LONG -> whole(in.getLong(), in);
        case INT -> whole(in.getInt(), in);
        case DOUBLE -> whole(in.getDouble(), in);
        case FLOAT -> whole(in.getFloat(), in);
        case SHORT -> whole(in.getShort(), in);
        case BYTE -> whole(in.get(), in);
        case STREAM -> serialization.read(bytes);
        default -> throw foreign();
      };
    } catch (BufferUnderflowException e) {
      throw foreign();
    }
  }

  static void requireFits(long size) {
    if (size >= MAX_BYTES) {
      throw new CacheException("A value on Redis must be smaller than 512 MiB.");
    }
  }

  private static byte[] tagged(byte tag, byte[] content) {
    requireFits(content.length);
    return tagged(tag, content.length).put(content).array();
  }

  private static ByteBuffer tagged(byte tag, int size) {
    return ByteBuffer.allocate(1 + size).put(tag);
  }

  private static Object whole(Object number, ByteBuffer in) {
    if (in.hasRemaining()) {
      throw foreign();
    }
    return number;
  }

  private static CacheException foreign() {
    return new CacheException(
        "A value on the server was not written by Ebb's default codec."
            + " Every node must have the same value-codec.");
  }
}
