package io.ebbcache.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.value.Specimens.Node;
import io.ebbcache.value.Specimens.Pair;
import io.ebbcache.value.Specimens.Rehashing;
import io.ebbcache.value.Specimens.Slot;
import io.ebbcache.value.Specimens.Writing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;

class DepthTest {
  private static final int LINKS = 100_000;

  @Test
  void copyAndSizeOf_longChainsOnASmallHeapAndStack_succeedOrAreRefused() throws Exception {
    assertThat(ForkedJvm.run(DepthTest.class, "-Xmx96m", "-Xss256k"))
        .containsExactly(
            "objects copied",
            "arrays copied",
            "lists copied",
            "maps copied",
            "records copied",
            "objects that each hold a hook copied",
            "readObject refused",
            "writeObject refused",
            "wrappers refused");
  }

  @Test
  void copy_hooksNestedPastTheLimit_isRefusedWhateverTheStack() throws Exception {
    String[] outcomes = new String[2];
    Runnable copies =
        () -> {
          outcomes[0] = outcome(chain(GraphCopy.MAX_DEPTH, next -> link(new Rehashing(1), next)));
          outcomes[1] = outcome(chain(LINKS, next -> link(new Rehashing(1), next)));
        };
    var thread = new Thread(null, copies, "large stack", 256 << 20);
    thread.start();
    thread.join();

    assertThat(outcomes).containsExactly("copied", "refused");
  }

  public static void main(String[] args) {
    report("objects", next -> link(new Node(1), next));
    report("arrays", next -> new Object[] {next});
    report("lists", next -> new ArrayList<>(List.of(next)));
    report("maps", next -> new HashMap<>(Map.of("next", next)));
    report("records", next -> new Pair(next, 1, null));
    report("objects that each hold a hook", next -> new Pair(next, 1, new Rehashing(1)));
    report("readObject", next -> link(new Rehashing(1), next));
    report("writeObject", next -> link(new Writing(), next));
    report("wrappers", next -> Collections.unmodifiableList(new ArrayList<>(List.of(next))));
  }

  private static void report(String name, UnaryOperator<Object> prepend) {
    System.out.println(name + " " + outcome(chain(LINKS, prepend)));
  }

  private static String outcome(Object chain) {
    long size = Sizer.sizeOf(chain);
    try {
      Object copy = Copier.copy(chain);
      boolean whole = size > 16L * GraphCopy.MAX_DEPTH && Sizer.sizeOf(copy) > size / 2;
      return whole && copy != chain ? "copied" : "cut short";
    } catch (CacheException e) {
      return e.getMessage().contains("store-by-value: it nests") ? "refused" : e.toString();
    }
  }

  private static Object chain(int links, UnaryOperator<Object> prepend) {
    Object chain = new int[0];
    for (int i = 0; i < links; i++) {
      chain = prepend.apply(chain);
    }
    return chain;
  }

  private static Object link(Slot slot, Object next) {
    slot.hold(next);
    return slot;
  }
}
