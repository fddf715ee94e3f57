package io.ebbcache.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** No reader pairs a value with another write's deadline. */
public final class Pairing {
  private static final Stage STAGE = new Stage();

  private Pairing() {}

  /** A write renews an entry that the reader's clock says has expired. */
  @JCStressTest
  @Outcome(
      id = {"null, new", "new, new"},
      expect = ACCEPTABLE)
  @Outcome(expect = FORBIDDEN, desc = "The old value got the new deadline, or the write was lost.")
  @State
  public static class Lengthened {
    private final Long key = STAGE.newKey();

    public Lengthened() {
      STAGE.at(0).put(key, "old", Stage.LIFE);
    }

    @Actor
    public void write() {
      STAGE.at(5).put(key, "new");
    }

    @Actor
    public void read(LL_Result result) {
      result.r1 = STAGE.at(20).get(key);
    }

    @Arbiter
    public void finish(LL_Result result) {
      result.r2 = STAGE.at(20).getAndRemove(key);
    }
  }

  /** An eternal value gives way to one that the reader's clock says has expired. */
  @JCStressTest
  @Outcome(
      id = {"old, null", "null, null"},
      expect = ACCEPTABLE)
  @Outcome(expect = FORBIDDEN, desc = "The new value got the old deadline.")
  @State
  public static class Shortened {
    private final Long key = STAGE.newKey();

    public Shortened() {
      STAGE.at(0).put(key, "old");
    }

    @Actor
    public void write() {
      STAGE.at(5).put(key, "new", Stage.LIFE);
    }

    @Actor
    public void read(LL_Result result) {
      result.r1 = STAGE.at(20).get(key);
    }

    @Arbiter
    public void finish(LL_Result result) {
      result.r2 = STAGE.at(20).getAndRemove(key);
    }
  }
}
