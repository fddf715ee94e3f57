package io.ebbcache.benchmarks.speed;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.ThreadParams;

/** One thread's place in the requests: all that the harness adds to an operation. */
@State(Scope.Thread)
public class Cursor {
  /** Spreads the threads evenly over an array of any power-of-two length. */
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  private int position;

  @Setup
  public void start(ThreadParams thread) {
    position = thread.getThreadIndex() * GOLDEN_RATIO;
  }

  /** Steps on in an array whose length is a power of two, which needs no bounds check. */
  <T> T next(T[] ring) {
    return ring[++position & (ring.length - 1)];
  }

  /** Returns the element that goes with the last step. */
  <T> T current(T[] ring) {
    return ring[position & (ring.length - 1)];
  }

  boolean isFourth() {
    return (position & 3) == 0;
  }
}
