package io.ebbcache.store;

/** Thrown in place of a wait for a key that would never end. */
public final class WaitCycleException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception that names the thread that holds the key. */
  public WaitCycleException(String holder) {
    super("thread '" + holder + "' holds the key and is waiting for one that this thread holds");
  }
}
