package io.ebbcache.concurrency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import io.ebbcache.store.heap.HeapAudit;
import io.ebbcache.value.Sizer;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Options;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Lincheck on the cache, in a JVM of its own since it rewrites classes.
 *
 * <p>An interleaving takes milliseconds to check, so by default the model checker gets only the
 * duels listed here, and random scenarios run on real threads. {@code -Dlincheck.depth=5} tries
 * five times the interleavings, and gives the model checker random scenarios too.
 */
final class LinearizabilityIT {
  private static final int DEPTH = Integer.getInteger("lincheck.depth", 1);

  enum Case {
    PROCESSED(
        Subjects.Processed.class,
        Specification.class,
        "putIfAbsent | putIfAbsent",
        "increment | increment"),
    CLEARED(Subjects.Cleared.class, Specification.class, "increment increment | clear get"),
    GROWING(Subjects.Growing.class, Specification.Present.class, "get | toggleNeighbour"),
    SHRINKING(Subjects.Shrinking.class, Specification.Present.class, "get | toggleNeighbour"),
    COLLIDING(
        Subjects.Colliding.class, Specification.Present.class, "get | getAndRemove getAndPut"),
    EXPIRING(
        Subjects.Expiring.class,
        Specification.Expiring.class,
        "getAndReplace | tick get",
        "get | tick getAndPut",
        "getAndPut | tick cycle"),
    SLIDING(
        Subjects.Sliding.class,
        Specification.Sliding.class,
        "get | tick containsKey",
        "get | getAndRemove"),
    EVICTED(Subjects.Evicted.class, Specification.Present.class, "getAndReplace | crowdOut");

    private final Class<?> subject;
    private final Class<?> specification;

    @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
    private final List<String> duels;

    Case(Class<?> subject, Class<?> specification, String... duels) {
      this.subject = subject;
      this.specification = specification;
      this.duels = List.of(duels);
    }

    void check(Options<?, ?> options) {
      duels.forEach(duel -> options.addCustomScenario(scenario(duel)));
      options.sequentialSpecification(specification);
      options.verifier(VictimVerifier.class);
      options.actorsBefore(0);
      options.actorsPerThread(3);
      options.actorsAfter(2);
      options.check(subject);
    }

    /** Gives each side of the bar to a thread, and reads the key when both are done. */
    private ExecutionScenario scenario(String duel) {
      List<List<Actor>> threads = Stream.of(duel.split(" \\| ")).map(this::actors).toList();
      return new ExecutionScenario(List.of(), threads, actors("get"), null);
    }

    private List<Actor> actors(String names) {
      return Stream.of(names.split(" ")).map(this::actor).toList();
    }

    private Actor actor(String name) {
      Method method =
          Stream.of(subject.getMethods())
              .filter(m -> m.getName().equals(name))
              .findAny()
              .orElseThrow();
      return new Actor(method, method.getParameterCount() == 0 ? List.of() : List.of(2));
    }
  }

  /** The steps of a clear are nearly all reads of empty buckets, which drown the search. */
  @ParameterizedTest
  @EnumSource(names = "CLEARED", mode = EnumSource.Mode.EXCLUDE)
  void operations_modelChecked_areLinearizable(Case which) {
    // The audit and the sizer share nothing with other threads, and hit counts depend on thread
    // ids, which a replay does not repeat.
    var unchecked =
        forClasses(HeapAudit.class.getName(), "io.ebbcache.jcache.Counters", Sizer.class.getName());
    which.check(
        new ModelCheckingOptions()
            .iterations(DEPTH - 1)
            .invocationsPerIteration(120 * DEPTH)
            .loopBound(5_000)
            .addGuarantee(unchecked.allMethods().ignore())
            .addGuarantee(
                forClasses("io.ebbcache.store.heap.EvictionPool").methods("sample").ignore()));
  }

  @ParameterizedTest
  @EnumSource
  void operations_onRealThreads_areLinearizable(Case which) {
    which.check(new StressOptions().iterations(10 * DEPTH).invocationsPerIteration(50 * DEPTH));
  }

  @Test
  void toggleNeighbour_inEachResizedSubject_resizes() {
    for (Subjects.Resized subject :
        List.of(new Subjects.Growing(), new Subjects.Shrinking(), new Subjects.Colliding())) {
      int before = subject.table().buckets();

      subject.toggleNeighbour();

      assertThat(subject.table().buckets()).isNotEqualTo(before);
    }
  }
}
