package org.hibernate.cache.spi.support;

import java.util.concurrent.atomic.AtomicLong;

/** Stands in for Hibernate's clock. */
public final class SimpleTimestamper {
  private static final AtomicLong TICKS = new AtomicLong();

  private SimpleTimestamper() {}

  public static long next() {
    return TICKS.incrementAndGet();
  }
}
