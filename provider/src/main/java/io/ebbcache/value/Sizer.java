package io.ebbcache.value;

/**
 * Measures the heap that objects hold, with no agent and no access to the JDK's private fields.
 *
 * <p>{@link HeapModel} knows the size of one object, {@link Anatomy} finds what it refers to, and
 * {@link Tally} walks the graph. Where something cannot be seen, the guess errs on the high side.
 */
public final class Sizer {
  private Sizer() {}

  /** Returns the bytes of the object and of all it reaches, less what the whole JVM shares. */
  public static long sizeOf(Object root) {
    return measure(root, false);
  }

  /** Returns the same for what {@link Copier} made, whose lists have no room to spare. */
  public static long sizeOfCopy(Object root) {
    return measure(root, true);
  }

  /** Returns the bytes of one instance, without what it refers to. */
  public static long shallowSizeOf(Class<?> type) {
    return type.isArray() ? HeapModel.array(0, 1) : HeapModel.instance(type);
  }

  /** Returns the bytes of one reference. */
  public static int referenceSize() {
    return HeapModel.REFERENCE;
  }

  private static long measure(Object root, boolean isCopy) {
    if (root instanceof String text) {
      return HeapModel.string(text);
    } else if (root instanceof byte[] bytes) {
      return HeapModel.array(bytes.length, 1);
    }
    return Tally.of(root, isCopy);
  }
}
