package io.ebbcache.redis.near;

import java.util.Arrays;

/** A key as the server knows it, or the start of one. Comparable, for maps with many collisions. */
final class Name implements Comparable<Name> {
  final byte[] bytes;

  Name(byte[] bytes) {
    this.bytes = bytes;
  }

  boolean startsWith(Name prefix) {
    int length = prefix.bytes.length;
    return length <= bytes.length && Arrays.equals(bytes, 0, length, prefix.bytes, 0, length);
  }

  @Override
  public int compareTo(Name other) {
    return Arrays.compare(bytes, other.bytes);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Name that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
