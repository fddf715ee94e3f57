package io.ebbcache.redis.client;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** The requests of a thread that waits, until another has carried them or hands it a lane. */
final class Errand {
  final List<Request> requests;

  private final Thread owner = Thread.currentThread();
  private volatile boolean over;
  private @Nullable Lane lane;
  private @Nullable CacheException failure;

  Errand(List<Request> requests) {
    this.requests = requests;
  }

  void finish(@Nullable CacheException outcome) {
    failure = outcome;
    wake();
  }

  void hand(Lane free) {
    lane = free;
    wake();
  }

  private void wake() {
    over = true;
    LockSupport.unpark(owner);
  }

  /**
   * Returns the lane on which to carry the requests, or null once they have their replies. The wait
   * is bounded by the carrier's timeout, and ignores interrupts as a socket does.
   */
  @Nullable Lane await() {
    boolean interrupted = false;
    while (!over) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      owner.interrupt();
    }
    if (failure != null) {
      throw new CacheException(failure.getMessage(), failure.getCause());
    }
    return lane;
  }
}
