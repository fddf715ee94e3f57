package io.ebbcache.jcache;

import java.util.function.Supplier;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ExpiryPolicy;

/** An expiry policy that asks the same code about creation, update and access. */
record Policy(Supplier<Duration> answer) implements ExpiryPolicy {
  static final Duration MINUTE = Duration.ONE_MINUTE;

  @Override
  public Duration getExpiryForCreation() {
    return answer.get();
  }

  @Override
  public Duration getExpiryForAccess() {
    return answer.get();
  }

  @Override
  public Duration getExpiryForUpdate() {
    return answer.get();
  }
}
