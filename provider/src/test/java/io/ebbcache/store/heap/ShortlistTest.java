package io.ebbcache.store.heap;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.TestManagers;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortlistTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  private record Victim(long score, HeapStore<?, ?> store, int hash) {}

  @ParameterizedTest
  @ValueSource(longs = {3, 1000, -Ranking.BELOW_ALL - 1})
  void addAndDrop_anyOrder_agreeWithASortedList(long range) {
    var manager = managers.open();
    TestManagers.create(manager, "a", new EbbConfiguration<>());
    TestManagers.create(manager, "b", new EbbConfiguration<>());
    HeapStore<?, ?>[] stores = TestManagers.heapOf(manager).stores();
    var random = new Random(range);
    var shortlist = new Shortlist();
    List<Victim> model = new ArrayList<>();

    for (int step = 0; step < 5000; step++) {
      boolean filling = step / 100 % 2 == 0;
      if (model.isEmpty() || random.nextInt(4) < (filling ? 3 : 1)) {
        var victim = new Victim(random.nextLong(-range, range + 1), stores[step % 2], step);
        shortlist.add(victim.score(), victim.store(), victim.hash());
        model.add(victim);
        model.sort(comparingLong(Victim::score).reversed());
        model.subList(Math.min(model.size(), 16), model.size()).clear();
        assertThat(shortlist.weakestScore()).isEqualTo(model.get(model.size() - 1).score());
      } else {
        assertThat(new Victim(shortlist.bestScore(), shortlist.bestStore(), shortlist.bestHash()))
            .isEqualTo(model.remove(0));
        shortlist.dropBest();
      }
      assertThat(shortlist.size()).isEqualTo(model.size());
    }
  }
}
