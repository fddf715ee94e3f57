package io.ebbcache.jcache;

import org.jspecify.annotations.Nullable;

/** Keeps failures for the end of an operation that must carry on regardless. */
final class Failures {
  /** A bulk operation can fail for each of a million keys; a few tell the story. */
  private static final int MAX_SUPPRESSED = 8;

  private Failures() {}

  /** Returns the first failure, with the next as suppressed by it. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable RuntimeException merge(
      @Nullable RuntimeException first, @Nullable RuntimeException next) {
    if (first == null) {
      return next;
    }
    if (next != null && next != first && first.getSuppressed().length < MAX_SUPPRESSED) {
      first.addSuppressed(next);
    }
    return first;
  }

  static void throwIfAny(@Nullable RuntimeException failure) {
    if (failure != null) {
      throw failure;
    }
  }
}
