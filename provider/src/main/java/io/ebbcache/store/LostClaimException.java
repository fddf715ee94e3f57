package io.ebbcache.store;

/** Thrown by a write whose claim a server has given up, so that others may have written since. */
public final class LostClaimException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception that says how that can have happened. */
  public LostClaimException(String reason) {
    super(reason);
  }
}
