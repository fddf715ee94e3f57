package io.ebbcache.benchmarks.speed;

import static io.ebbcache.benchmarks.contestant.Contestant.CAFFEINE;
import static io.ebbcache.benchmarks.contestant.Contestant.EBB;
import static io.ebbcache.benchmarks.contestant.Contestant.EHCACHE;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.benchmarks.contestant.Contestant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  private final Results results = new Results();

  @Test
  void score_severalRounds_isTheirMedian() {
    rounds("get", EBB, 1, 100, 3);
    rounds("put", EBB, 1, 2);

    assertThat(results.score(Rows.byId("get"), 1, EBB)).isEqualTo(3);
    assertThat(results.score(Rows.byId("put"), 1, EBB)).isEqualTo(1.5);
  }

  @Test
  void ratio_machineDrifts_comparesWithinRoundsAgainstTheClosestRival() {
    rounds("get", EBB, 30, 90, 10);
    rounds("get", CAFFEINE, 10, 30, 20);
    rounds("get", EHCACHE, 1, 3, 2);

    assertThat(ratio("get")).isEqualTo(3);
  }

  @Test
  void ratio_rivalNotMeasured_isUnknown() {
    rounds("get", EBB, 30);
    rounds("get", EHCACHE, 1);

    assertThat(ratio("get")).isNaN();
  }

  @Test
  void ratio_startup_countsLessAsBetter() {
    rounds("startup", EBB, 50);
    rounds("startup", CAFFEINE, 200);
    rounds("startup", EHCACHE, 400);

    assertThat(ratio("startup")).isEqualTo(4);
  }

  @Test
  void ratio_policyThatPeersLack_usesTheirOwnPolicy() {
    rounds("churn-allkeys-lfu", EBB, 6);
    rounds("churn", CAFFEINE, 2);
    rounds("churn", EHCACHE, 3);

    assertThat(ratio("churn-allkeys-lfu")).isEqualTo(2);
    assertThat(new Report(results).markdown())
        .containsPattern("allkeys-lfu +\\| +6 \\| +2.00x \\|");
  }

  @Test
  void markdown_nearMisses_areMarkedAndNotRoundedUp() {
    rounds("get", EBB, 1.999);
    rounds("get", CAFFEINE, 1);
    rounds("get", EHCACHE, 1);
    rounds("memory", EBB, 53.01);

    assertThat(new Report(results).markdown())
        .contains("1.99x (missed)")
        .containsPattern("count limit .* missed \\|");
  }

  @Test
  void svg_twoContestants_scalesBarsToTheFaster() {
    rounds("get", EBB, 40);
    rounds("get", CAFFEINE, 10);

    assertThat(Chart.svg(results)).contains("width=\"260\"", "width=\"65\"");
  }

  @Test
  void plan_defaults_interleavesContestantsAndRepeatsOnlyHeadlines() {
    List<Heat> heats = new SpeedCommand().plan(List.of(Rows.byId("get"), Rows.byId("miss")));

    assertThat(heats.subList(0, 5))
        .extracting(Heat::contestant)
        .containsExactly(Contestant.values());
    assertThat(heats)
        .filteredOn(heat -> heat.round() == 2)
        .first()
        .extracting(Heat::contestant)
        .isNotEqualTo(EBB);
    assertThat(heats)
        .filteredOn(heat -> heat.round() > 1)
        .hasSize(20)
        .allMatch(heat -> heat.row().id().equals("get"));
  }

  private void rounds(String row, Contestant contestant, double... scores) {
    for (int i = 0; i < scores.length; i++) {
      results.add(new Heat(Rows.byId(row), 1, i + 1, contestant), new Results.Sample(scores[i], 0));
    }
  }

  private double ratio(String row) {
    return results.ratio(Rows.byId(row), 1, Target.NOT_BEHIND);
  }
}
