package io.ebbcache.contract;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ebbcache.EbbCache;
import io.ebbcache.contract.Scenario.Limit;
import io.ebbcache.contract.Scenario.Listening;
import io.ebbcache.contract.Scenario.Lives;
import io.ebbcache.jcache.Warnings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds a store to the {@link Model}: on results, exceptions, contents, deadlines, events, calls to
 * the loader, writer and expiry policy, and statistics. A subclass supplies the store.
 */
@ExtendWith(Warnings.class)
abstract class CacheContract {
  private static final Duration BRIEFLY = Duration.ofMillis(5);

  /** What a key may have been through. The pause that follows is just enough to expire it. */
  private enum Prior {
    ABSENT,
    LIVE,
    GIVEN_A_TTL,
    PERSISTED,
    EXPIRED;

    void arrange(Comparison comparison, String key) {
      switch (this) {
        case ABSENT -> {}
        case LIVE -> comparison.prepare(Step.put(key, Step.OLD));
        case GIVEN_A_TTL -> comparison.prepare(Step.put(key, Step.OLD, Duration.ofSeconds(1)));
        case PERSISTED -> comparison.prepare(Step.put(key, Step.OLD, EbbCache.FOREVER));
        case EXPIRED -> comparison.prepare(Step.put(key, Step.OLD, BRIEFLY));
      }
    }
  }

  abstract Rig rig();

  private List<Limit> limits() {
    return rig().managesMemory() ? List.of(Limit.values()) : List.of(Limit.NONE);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void everyOperation_underEachExpirySetting_matchesTheModel(Lives lives) {
    for (int switches = 0; switches < 8; switches++) {
      boolean through = (switches & 1) != 0;
      Listening listening = (switches & 2) != 0 ? Listening.SYNCHRONOUS : Listening.NONE;
      var scenario =
          new Scenario(lives, through, through, listening, Limit.NONE, (switches & 4) != 0);
      exhaust(scenario, Mood.USUAL, Prior.ABSENT, operations("new"));
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void everyOperation_whenACallbackFailsOrAnswersOddly_matchesTheModel(Mood mood) {
    for (Limit limit : limits()) {
      var scenario = new Scenario(Lives.CUSTOM, true, true, Listening.SYNCHRONOUS, limit, true);
      exhaust(scenario, mood, Prior.LIVE, operations("larger"));
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void everyOperation_atALimit_matchesTheModel(Limit limit) {
    assumeTrue(limits().contains(limit), "The limits are the server's");
    for (boolean callbacks : new boolean[] {false, true}) {
      Listening listening = callbacks ? Listening.SYNCHRONOUS : Listening.NONE;
      var scenario = new Scenario(Lives.TTL, callbacks, callbacks, listening, limit, true);
      for (Prior third : List.of(Prior.ABSENT, Prior.LIVE, Prior.EXPIRED)) {
        for (String value : List.of("s", "large", "past the limit")) {
          exhaust(scenario, Mood.USUAL, third, operations(value));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"USUAL", "LOADER_FINDS_NOTHING", "LOADER_FAILS", "WRITER_FAILS"})
  void everyProcessorOfUpToThreeCalls_returningOrThrowing_hasOnlyItsNetEffect(Mood mood) {
    for (int switches = 0; switches < 4; switches++) {
      boolean reads = (switches & 1) != 0;
      boolean writes = (switches & 2) != 0;
      var scenario =
          new Scenario(Lives.CUSTOM, reads, writes, Listening.SYNCHRONOUS, Limit.NONE, true);
      exhaust(scenario, mood, Prior.ABSENT, Step.processors("a", "new"));
    }
  }

  /** Returns every operation, with only the simplest processors. */
  private static List<Step> operations(String value) {
    List<Step> steps = new ArrayList<>(Step.plain("a", value));
    steps.addAll(Step.processors("a", value).subList(0, 6));
    steps.addAll(Step.bulk(Step.KEYS, value));
    return steps;
  }

  /** Takes each step from each prior state of "a", beside a live "b" and a "c" as given. */
  private void exhaust(Scenario scenario, Mood mood, Prior third, List<Step> steps) {
    var comparison = new Comparison(scenario, rig());
    for (Prior prior : Prior.values()) {
      for (Step step : steps) {
        comparison.reset();
        prior.arrange(comparison, "a");
        Prior.LIVE.arrange(comparison, "b");
        third.arrange(comparison, "c");
        comparison.advance(BRIEFLY);
        comparison.set(mood);
        comparison.take(step);
      }
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("contract.seeds", 50));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomSequence_inARandomConfiguration_matchesTheModel(int seed) {
    var random = new Random(seed * 0x9E3779B97F4A7C15L);
    var scenario =
        new Scenario(
            random.nextInt(4) == 0 ? Lives.CUSTOM : pick(random, List.of(Lives.values())),
            random.nextBoolean(),
            random.nextBoolean(),
            pick(random, List.of(Listening.values())),
            random.nextBoolean() ? Limit.NONE : pick(random, limits()),
            random.nextBoolean());
    var comparison = new Comparison(scenario, rig());
    for (int i = 0; i < 200; i++) {
      if (random.nextInt(3) == 0) {
        comparison.advance(Duration.ofMillis(5L * random.nextInt(12)));
      }
      if (random.nextInt(8) == 0) {
        comparison.set(random.nextBoolean() ? Mood.USUAL : pick(random, List.of(Mood.values())));
      }
      if (random.nextInt(20) == 0) {
        comparison.sweep();
      }
      comparison.take(randomStep(random));
    }
  }

  private static Step randomStep(Random random) {
    List<String> keys = new ArrayList<>(Step.KEYS);
    Collections.shuffle(keys, random);
    String value = pick(random, List.of(Step.OLD, "s", "large", "past the limit"));
    return switch (random.nextInt(6)) {
      case 0 -> pick(random, Step.bulk(keys.subList(0, random.nextInt(4)), value));
      case 1 -> pick(random, Step.processors(keys.get(0), value));
      case 2 -> Step.put(keys.get(0), value);
      default -> pick(random, Step.plain(keys.get(0), value));
    };
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
