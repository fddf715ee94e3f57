package io.ebbcache.value;

import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Ends a copy, with the reason as its message. */
final class Uncopyable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Uncopyable(String reason) {
    this(reason, null);
  }

  private Uncopyable(String reason, @Nullable Throwable cause) {
    super(reason, cause, false, false);
  }

  static Uncopyable notSerializable(Object part) {
    Class<?> type = part.getClass();
    boolean hidden = !Layout.isJdk(type) && !Layout.isOpen(type);
    return new Uncopyable(
        type.getName()
            + (hidden
                ? " is not Serializable, and its module does not open it to be checked as immutable"
                : " is neither Serializable nor deeply immutable"));
  }

  static Uncopyable insideItself(Object holder) {
    return new Uncopyable(
        "a cycle leads back to a "
            + holder.getClass().getName()
            + ", which can only be built after its parts");
  }

  /** Wraps what a constructor, a hook or a stream threw, unless it is an error. */
  static Uncopyable because(Throwable thrown) {
    if (thrown instanceof InvocationTargetException wrapper && wrapper.getCause() != null) {
      return because(wrapper.getCause());
    }
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof Uncopyable known ? known : new Uncopyable(thrown.toString(), thrown);
  }
}
