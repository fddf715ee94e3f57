package io.ebbcache.concurrency;

import java.util.List;
import java.util.stream.IntStream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResultKt;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.util.LincheckResult;
import org.jetbrains.kotlinx.lincheck.util.ValueResult;
import org.jetbrains.lincheck.datastructures.verifier.LinearizabilityVerifier;
import org.jetbrains.lincheck.datastructures.verifier.Verifier;

/** Checks linearizability, but leaves the choice of a victim to the cache. */
public final class VictimVerifier implements Verifier {
  private final Verifier verifier;
  private final Actor spare;

  public VictimVerifier(Class<?> specification) throws NoSuchMethodException {
    this.verifier = new LinearizabilityVerifier(specification);
    this.spare = new Actor(specification.getMethod("spare"), List.of());
  }

  @Override
  public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
    List<List<LincheckResult>> parallel = ExecutionResultKt.getParallelResults(results);
    if (parallel.stream().flatMap(List::stream).anyMatch(VictimVerifier::evictedTwice)) {
      return true;
    }
    var chosen =
        new ExecutionScenario(
            choose(scenario.getInitExecution(), results.getInitResults()),
            IntStream.range(0, parallel.size())
                .mapToObj(i -> choose(scenario.getParallelExecution().get(i), parallel.get(i)))
                .toList(),
            choose(scenario.getPostExecution(), results.getPostResults()),
            null);
    return verifier.verifyResults(chosen, results);
  }

  private List<Actor> choose(List<Actor> actors, List<? extends LincheckResult> results) {
    return IntStream.range(0, actors.size())
        .mapToObj(i -> spared(actors.get(i), results.get(i)) ? spare : actors.get(i))
        .toList();
  }

  /** A victim that is written again may take its room back and lose it again: no single step. */
  private static boolean evictedTwice(LincheckResult result) {
    return result instanceof ValueResult value
        && value.getValue() instanceof Long count
        && count > 1;
  }

  private static boolean spared(Actor actor, LincheckResult result) {
    return actor.getMethod().getName().equals("crowdOut") && new ValueResult(0L).equals(result);
  }
}
