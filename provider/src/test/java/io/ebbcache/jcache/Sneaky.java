package io.ebbcache.jcache;

import java.io.IOException;
import java.util.function.Function;

/** What a callback can throw: code in Kotlin or with Lombok throws checked exceptions freely. */
enum Sneaky {
  UNCHECKED(IllegalStateException::new),
  CHECKED(IOException::new),
  ERROR(NoClassDefFoundError::new);

  @SuppressWarnings("ImmutableEnumChecker")
  private final Function<String, Throwable> factory;

  Sneaky(Function<String, Throwable> factory) {
    this.factory = factory;
  }

  void raise() {
    Sneaky.<RuntimeException>raise(factory.apply("on purpose"));
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void raise(Throwable failure) throws T {
    throw (T) failure;
  }
}
