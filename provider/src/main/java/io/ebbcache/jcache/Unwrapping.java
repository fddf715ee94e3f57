package io.ebbcache.jcache;

/** JCache's rule for {@code unwrap} and its like. */
final class Unwrapping {
  private Unwrapping() {}

  static <T> T as(Class<T> type, Object object) {
    if (!type.isInstance(object)) {
      throw new IllegalArgumentException(
          "Ebb's " + object.getClass().getSimpleName() + " is not a " + type.getName());
    }
    return type.cast(object);
  }
}
