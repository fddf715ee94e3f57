package io.ebbcache.concurrency;

import java.time.Duration;
import java.util.Objects;

/** What the operations of the {@link Subjects} mean when they run one at a time. */
public class Specification {
  static final Duration TICK = Duration.ofSeconds(1);
  private static final int FOREVER = Integer.MAX_VALUE;

  private Integer value;
  private int ticksLeft;

  /** Starts with an eternal entry. */
  public static final class Present extends Specification {
    public Present() {
      getAndPut(1);
    }
  }

  /** Starts with an entry that has one tick left. */
  public static class Expiring extends Specification {
    public Expiring() {
      putBriefly(1);
    }
  }

  /** Gives two ticks of life on each use. */
  public static final class Sliding extends Expiring {
    @Override
    public Integer get() {
      return put(super.get(), 2);
    }

    @Override
    public Integer getAndPut(int update) {
      return put(update, 2);
    }
  }

  final Integer put(Integer update, int ticks) {
    Integer old = value;
    value = update;
    ticksLeft = ticks;
    return old;
  }

  public Integer get() {
    return value;
  }

  public boolean containsKey() {
    return value != null;
  }

  public Integer getAndPut(int update) {
    return put(update, FOREVER);
  }

  public void putBriefly(int update) {
    put(update, 1);
  }

  public boolean putIfAbsent(int update) {
    return value == null && getAndPut(update) == null;
  }

  public Integer getAndReplace(int update) {
    return value == null ? null : getAndPut(update);
  }

  public boolean replace(int expected, int update) {
    return Objects.equals(value, expected) && getAndPut(update) != null;
  }

  public Integer increment() {
    getAndPut(value == null ? 1 : value + 1);
    return value;
  }

  public Integer getAndRemove() {
    return put(null, FOREVER);
  }

  public boolean remove(int expected) {
    return Objects.equals(value, expected) && getAndRemove() != null;
  }

  public boolean expireNow() {
    return getAndRemove() != null;
  }

  public void clear() {
    getAndRemove();
  }

  public void tick() {
    if (--ticksLeft == 0) {
      clear();
    }
  }

  public void cycle() {}

  public void toggleNeighbour() {}

  public long crowdOut() {
    return getAndRemove() == null ? 0 : 1;
  }

  /** Stands in for a {@link #crowdOut} that took another victim, as it always may. */
  public long spare() {
    return 0;
  }
}
