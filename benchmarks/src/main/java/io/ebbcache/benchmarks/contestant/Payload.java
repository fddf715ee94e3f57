package io.ebbcache.benchmarks.contestant;

/** The kinds of value that are cached. */
public enum Payload {
  /** A string of about 1,000 characters. */
  TEXT,
  /** An order of 3 lines. */
  SMALL_ORDER,
  /** An order of 100 lines. */
  LARGE_ORDER;

  private static final int STRING_BYTES = 40;

  /** Returns a new value of this kind. */
  public Object create(int id) {
    return switch (this) {
      case TEXT -> "x".repeat(1000) + id;
      case SMALL_ORDER -> new Order(id, 3);
      case LARGE_ORDER -> new Order(id, 100);
    };
  }

  /** The weigher for the peers that cannot measure an entry themselves. */
  static int weigh(Object key, Object value) {
    return bytes(key) + bytes(value);
  }

  private static int bytes(Object object) {
    return object instanceof Order order
        ? order.bytes()
        : STRING_BYTES + ((String) object).length();
  }
}
