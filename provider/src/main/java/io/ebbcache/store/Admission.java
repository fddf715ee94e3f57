package io.ebbcache.store;

/** The answer to a request for room. */
public enum Admission {
  /** The value fits, or was forced in. */
  ADMITTED,
  /** The value does not fit, and is itself the only one that the policy can evict. */
  EVICTED,
  /** The value does not fit, and nothing may be evicted. */
  REFUSED;

  /** Returns whether the value may be written. */
  public boolean hasRoom() {
    return this == ADMITTED;
  }
}
