package io.ebbcache.jcache;

import static java.lang.System.Logger.Level.WARNING;

import org.jspecify.annotations.Nullable;

/** Reports trouble that no caller is there to hear of. Logging is not started until then. */
final class Log {
  private Log() {}

  static void warn(String message, @Nullable Throwable cause) {
    System.getLogger("io.ebbcache").log(WARNING, message, cause);
  }

  /** Runs the application's code, and logs whatever it throws, undeclared exceptions included. */
  static void guard(Runnable callback, String message) {
    try {
      callback.run();
    } catch (Throwable failure) {
      warn(message, failure);
    }
  }

  /** Closes an object of the application's if it can be closed, whatever that throws. */
  static void closeQuietly(@Nullable Object resource) {
    if (resource instanceof AutoCloseable closeable) {
      try {
        closeable.close();
      } catch (Throwable failure) {
        warn("Could not close " + resource.getClass().getName(), failure);
      }
    }
  }
}
