package io.ebbcache.value;

import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Copies keys and values for store-by-value.
 *
 * <p>A copy is what Java serialization would give, but it is made object to object: {@link Shapes}
 * picks a way to copy each class, {@link GraphCopy} walks the graph, and {@link SerialPipe}
 * serializes the objects that allow nothing else. Deeply immutable values are shared.
 */
public final class Copier {
  private Copier() {}

  /**
   * Returns a value that no change to the given one can affect.
   *
   * @throws CacheException if a part is neither serializable nor immutable, a hook fails, or a
   *     cycle would be broken
   */
  @SuppressWarnings("unchecked")
  public static <T> T copy(T value) {
    return Immutables.isCommon(value) ? value : (T) copyOrExplain(value);
  }

  private static Object copyOrExplain(Object value) {
    Object copy;
    try {
      Shape shape = Shapes.of(value.getClass());
      copy = shape == Shape.SHARED ? value : copyGraph(value, shape);
    } catch (RuntimeException e) {
      Uncopyable failure = Uncopyable.because(e);
      throw refusal(value, failure.getMessage(), failure.getCause());
    } catch (LinkageError e) {
      throw refusal(value, e.toString(), e);
    } catch (StackOverflowError e) {
      // Hooks and object streams recurse, and cannot be asked how much stack they need.
      throw refusal(value, "it nests too deeply for this thread's stack", null);
    }
    if (copy == null) {
      throw refusal(value, "its writeReplace or readResolve returned null", null);
    }
    return copy;
  }

  private static @Nullable Object copyGraph(Object root, Shape shape) {
    var graph = new GraphCopy();
    try {
      Object copy = graph.copy(root, shape);
      if (!graph.startedOver()) {
        return copy;
      }
    } catch (RuntimeException e) {
      if (!graph.startedOver()) {
        throw e;
      }
    }
    RecordCycles.requireNone(root);
    return SerialPipe.copyWholeGraph(root);
  }

  private static CacheException refusal(
      Object value, @Nullable String reason, @Nullable Throwable cause) {
    return new CacheException(
        "Cannot copy a "
            + value.getClass().getName()
            + " for store-by-value: "
            + reason
            + ". Change the value, or set store-by-value = false for this cache.",
        cause);
  }
}
