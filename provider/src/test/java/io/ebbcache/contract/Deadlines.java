package io.ebbcache.contract;

import io.ebbcache.EbbCache;
import io.ebbcache.contract.Scenario.Lives;
import java.time.Duration;
import java.util.function.Supplier;
import javax.cache.expiry.ExpiryPolicy;

/** The {@link Model}'s clock, and its rules for when entries expire. */
final class Deadlines {
  private static final long NEVER = Long.MAX_VALUE;

  /**
   * When an entry expires.
   *
   * @param latest the time past which reads do not extend it
   * @param pinned whether it was given by hand, so that reads leave it alone
   */
  record Life(long deadline, long latest, boolean pinned) {
    static final Life ETERNAL = new Life(NEVER, NEVER, false);

    boolean ends() {
      return deadline != NEVER;
    }
  }

  private final Lives lives;
  private final ExpiryPolicy policy;
  private long now;

  Deadlines(Lives lives, Application application) {
    this.lives = lives;
    this.policy = lives.policy(application);
  }

  void advance(Duration time) {
    now += time.toMillis();
  }

  boolean isDue(Life life) {
    return life.deadline() <= now;
  }

  Duration left(Life life) {
    return life.ends() ? Duration.ofMillis(life.deadline() - now) : EbbCache.FOREVER;
  }

  Life pin(Duration ttl) {
    return new Life(ttl.equals(EbbCache.FOREVER) ? NEVER : now + ttl.toMillis(), NEVER, true);
  }

  /** Returns the life after a write, which is a creation if there was none before. */
  Life written(Life before) {
    if (lives == Lives.ETERNAL || lives.hasTtl() || lives.hasTti()) {
      long latest = lives.hasTtl() ? now + Scenario.TTL_MILLIS : NEVER;
      return new Life(Math.min(latest, idleDeadline()), latest, false);
    }
    return before == null
        ? ask(policy::getExpiryForCreation, Life.ETERNAL)
        : ask(policy::getExpiryForUpdate, before);
  }

  Life accessed(Life before) {
    Life after =
        lives.hasTti()
            ? new Life(Math.min(before.latest(), idleDeadline()), before.latest(), false)
            : ask(policy::getExpiryForAccess, before);
    return before.pinned() ? before : after;
  }

  private long idleDeadline() {
    return lives.hasTti() ? now + Scenario.TTI_MILLIS : NEVER;
  }

  private Life ask(Supplier<javax.cache.expiry.Duration> question, Life otherwise) {
    try {
      var answer = question.get();
      return answer == null ? otherwise : new Life(answer.getAdjustedTime(now), NEVER, false);
    } catch (Application.Fault fault) {
      return otherwise;
    }
  }
}
