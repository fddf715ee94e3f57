package io.ebbcache.redis;

/**
 * Turns keys or values into the bytes that the server keeps, and back. It is called from many
 * threads at once. A codec for keys must give equal keys the same bytes in every JVM.
 */
public interface Codec {
  /** Returns the object's bytes. */
  byte[] encode(Object object);

  /** Returns an object equal to the one that these bytes came from. */
  Object decode(byte[] bytes);
}
