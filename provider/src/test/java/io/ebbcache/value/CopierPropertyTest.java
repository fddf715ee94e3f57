package io.ebbcache.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;

class CopierPropertyTest {
  private static final int GRAPHS = Integer.getInteger("graphs", 5_000);

  @Test
  void copy_randomGraphs_equalWhatSerializationGives() throws ClassNotFoundException {
    int compared = 0;
    for (long seed = 0; seed < GRAPHS; seed++) {
      Object graph = RandomGraph.of(seed);
      String expected = serializedPortrait(graph);
      if (expected == null) {
        continue;
      }
      var original = new Portrait(graph);

      Portrait copy;
      try {
        copy = new Portrait(Copier.copy(graph));
      } catch (CacheException refusal) {
        assertThat(refusal).as("seed %d", seed).hasMessageContaining("a cycle leads back");
        assertThat(original.hasHolderOnACycle()).as("seed %d", seed).isTrue();
        continue;
      }

      assertThat(copy.text()).as("seed %d", seed).isEqualTo(expected);
      assertThat(
              copy.mutables().stream().filter(original.mutables()::contains).map(Object::getClass))
          .as("shared with the original, seed %d", seed)
          .isEmpty();
      assertThat(new Portrait(graph).text())
          .as("original, seed %d", seed)
          .isEqualTo(original.text());
      compared++;
    }
    assertThat(compared).isGreaterThan(GRAPHS * 9 / 10);
  }

  /** Returns null where serialization itself fails, or leaks a proxy into a cycle. */
  private static String serializedPortrait(Object graph) throws ClassNotFoundException {
    try {
      String text = new Portrait(Specimens.throughSerialization(graph)).text();
      return text.contains("java.util.CollSer") ? null : text;
    } catch (IOException | ClassCastException | NullPointerException e) {
      return null;
    }
  }
}
