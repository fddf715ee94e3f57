package io.ebbcache.stress.races;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import javax.cache.Cache;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.Z_Result;

/** A read finds its key while the key's segment grows and shrinks again. */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE)
@Outcome(expect = FORBIDDEN, desc = "A key that was there all along was missed.")
@State
public class ReadDuringResize {
  private static final Cache<Long, String> CACHE = new Stage().at(0);

  /** More than the 24 keys at which a segment grows. */
  private static final List<Long> NEIGHBOURS = neighbours(40);

  /** Fewer than the 8 keys below which it shrinks. */
  private static final List<Long> LASTING = List.of(NEIGHBOURS.get(0), NEIGHBOURS.get(20));

  private static final List<Long> PASSING =
      NEIGHBOURS.stream().filter(key -> !LASTING.contains(key)).toList();

  static {
    LASTING.forEach(key -> CACHE.put(key, "lasting"));
  }

  /** A cache iterates segment by segment, so the first of many keys share one. */
  private static List<Long> neighbours(int count) {
    LongStream.range(0, 100L * count).forEach(key -> CACHE.put(key, "scout"));
    List<Long> first =
        StreamSupport.stream(CACHE.spliterator(), false)
            .limit(count)
            .map(Cache.Entry::getKey)
            .toList();
    CACHE.clear();
    return first;
  }

  @Actor
  public void resize() {
    PASSING.forEach(key -> CACHE.put(key, "passing"));
    PASSING.forEach(CACHE::remove);
  }

  /** Reads for about as long as the other thread writes. */
  @Actor
  public void read(Z_Result result) {
    boolean found = true;
    for (int i = 0; i < 300; i++) {
      found &= CACHE.get(LASTING.get(i & 1)) != null;
    }
    result.r1 = found;
  }
}
