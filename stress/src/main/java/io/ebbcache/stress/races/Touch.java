package io.ebbcache.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.time.Duration;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;
import org.openjdk.jcstress.infra.results.LL_Result;

/** No touch revives an entry that is being removed, or renews a value that it did not read. */
public final class Touch {
  private static final Stage STAGE = new Stage("cache.*.tti=" + Stage.LIFE);

  private Touch() {}

  /** A read renews an entry just as a thread with a later clock finds it expired. */
  @JCStressTest
  @Outcome(
      id = {"old, true, old", "null, false, null"},
      expect = ACCEPTABLE)
  @Outcome(expect = FORBIDDEN, desc = "The touch and the expiry both won.")
  @State
  public static class AgainstExpiry {
    private final Long key = stored();

    @Actor
    public void touch(LLL_Result result) {
      result.r1 = STAGE.at(9).get(key);
    }

    @Actor
    public void expire(LLL_Result result) {
      result.r2 = STAGE.at(11).containsKey(key);
    }

    @Arbiter
    public void finish(LLL_Result result) {
      result.r3 = STAGE.at(12).getAndRemove(key);
    }
  }

  /** A read renews an entry just as it is removed. */
  @JCStressTest
  @Outcome(
      id = {"old, true, null", "null, true, null"},
      expect = ACCEPTABLE)
  @Outcome(expect = FORBIDDEN, desc = "The entry came back.")
  @State
  public static class AgainstRemoval {
    private final Long key = stored();

    @Actor
    public void touch(LLL_Result result) {
      result.r1 = STAGE.at(9).get(key);
    }

    @Actor
    public void remove(LLL_Result result) {
      result.r2 = STAGE.at(9).remove(key);
    }

    @Arbiter
    public void finish(LLL_Result result) {
      result.r3 = STAGE.at(9).getAndRemove(key);
    }
  }

  /** A read renews an entry just as it is given a value with a shorter life of its own. */
  @JCStressTest
  @Outcome(
      id = {"old, null", "new, null"},
      expect = ACCEPTABLE)
  @Outcome(expect = FORBIDDEN, desc = "The new value outlived its deadline.")
  @State
  public static class AgainstOwnTtl {
    private final Long key = stored();

    @Actor
    public void touch(LL_Result result) {
      result.r1 = STAGE.at(9).get(key);
    }

    @Actor
    public void write() {
      STAGE.at(9).put(key, "new", Duration.ofSeconds(1));
    }

    @Arbiter
    public void finish(LL_Result result) {
      result.r2 = STAGE.at(11).getAndRemove(key);
    }
  }

  private static Long stored() {
    Long key = STAGE.newKey();
    STAGE.at(0).put(key, "old");
    return key;
  }
}
