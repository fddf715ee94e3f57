package io.ebbcache;

import javax.cache.CacheException;

/** Thrown by a write that does not fit when nothing may be evicted. The write changed nothing. */
public final class CacheOutOfMemoryException extends CacheException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception whose message is Redis's OOM reply followed by {@code detail}. */
  public CacheOutOfMemoryException(String detail) {
    super("OOM command not allowed when used memory > 'maxmemory'. " + detail);
  }
}
