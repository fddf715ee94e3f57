package org.hibernate.cache.spi.support;

import java.io.Serializable;
import javax.cache.Cache;

/** Stands in for Hibernate's class, with just the names that Ebb matches. */
public final class AbstractReadWriteAccess {
  private AbstractReadWriteAccess() {}

  /** Makes a call that comes from Hibernate's package. */
  public static void put(Cache<Object, Object> cache, Object key, Object value) {
    cache.put(key, value);
  }

  public record SoftLockImpl() implements Serializable {}

  public record Item(String row, long timestamp) implements Serializable {
    public boolean isReadable(long transactionStart) {
      return transactionStart > timestamp;
    }
  }
}
