package io.ebbcache.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ebbcache.redis.Codec;
import java.util.Objects;
import javax.cache.CacheException;

/**
 * The default codec for keys: equal keys give equal bytes in every JVM, and unequal keys different
 * ones. The bytes are UTF-8 text. An ordinary string stands for itself, and any other key is a
 * {@code #} and one item, such as {@code #list(long(7),str(a))}.
 */
public final class CanonicalCodec implements Codec {
  static final int MAX_DEPTH = 32;
  static final int MAX_CHARS = 1 << 20;

  private static final String MARK = "#";

  private final AllowList allowList;
  private final KeyWriter writer;

  /** Creates a codec that writes and reads only what the list allows. */
  public CanonicalCodec(AllowList allowList) {
    this.allowList = allowList;
    this.writer = new KeyWriter(allowList);
  }

  @Override
  public byte[] encode(Object key) {
    String text = key instanceof String plain && standsForItself(plain) ? plain : marked(key);
    requireShort(text.length(), key);
    return text.getBytes(UTF_8);
  }

  @Override
  public Object decode(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    if (!text.startsWith(MARK)) {
      return text;
    }
    try {
      return Objects.requireNonNull(new KeyReader(allowList, text.substring(1)).read());
    } catch (CacheException e) {
      throw e;
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw new CacheException(
          "Cannot read a key from the server: "
              + e
              + ". Every node must have the same key classes and the same key-codec.",
          e);
    }
  }

  static CacheException refusal(Class<?> type, String reason) {
    return new CacheException(
        "A key on Redis cannot hold this "
            + type.getTypeName()
            + ": "
            + reason
            + ". Use another key, or set key-codec to a codec that gives equal keys equal bytes.");
  }

  static void requireShort(int length, Object part) {
    if (length > MAX_CHARS) {
      throw refusal(part.getClass(), "the key would be longer than " + MAX_CHARS + " characters");
    }
  }

  private String marked(Object key) {
    return MARK + writer.item(key, Object.class, 0);
  }

  private static boolean standsForItself(String key) {
    return !key.isEmpty() && !key.startsWith(MARK) && Escapes.isWellFormed(key);
  }
}
