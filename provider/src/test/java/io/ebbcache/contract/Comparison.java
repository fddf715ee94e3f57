package io.ebbcache.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.contract.Application.Call;
import io.ebbcache.contract.Scenario.Listening;
import io.ebbcache.jcache.Beans;
import io.ebbcache.jcache.Threads;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import javax.cache.management.CacheStatisticsMXBean;

/** Takes a real cache and the {@link Model} through the same steps, and fails where they differ. */
final class Comparison {
  private final Scenario scenario;
  private final Rig rig;
  private final Application application = new Application();
  private final EbbCache<Object, Object> cache;
  private final CacheStatisticsMXBean statistics;
  private final Model model;
  private final EbbCache<Object, Object> modelCache;
  private final List<Object> history = new ArrayList<>();

  Comparison(Scenario scenario, Rig rig) {
    this.scenario = scenario;
    this.rig = rig;
    this.cache = rig.open(scenario.configuration(application));
    this.statistics = scenario.statistics() ? Beans.statistics(cache) : null;
    this.model = new Model(scenario, rig.managesMemory());
    this.modelCache = asCache(model);
  }

  @SuppressWarnings("unchecked")
  private static EbbCache<Object, Object> asCache(Model model) {
    Map<Method, Method> twins = new HashMap<>();
    return (EbbCache<Object, Object>)
        Proxy.newProxyInstance(
            Model.class.getClassLoader(),
            new Class<?>[] {EbbCache.class},
            (proxy, method, arguments) -> {
              if (!twins.containsKey(method)) {
                twins.put(
                    method, Model.class.getMethod(method.getName(), method.getParameterTypes()));
              }
              try {
                return twins.get(method).invoke(model, arguments);
              } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
              }
            });
  }

  /** Starts again from an empty cache. */
  void reset() {
    set(Mood.USUAL);
    prepare(Step.clear());
    history.clear();
  }

  void set(Mood mood) {
    history.add(mood);
    application.mood = mood;
    model.application.mood = mood;
  }

  /** Lets time pass. The real cache is not looked at, so the next step meets what has expired. */
  void advance(Duration time) {
    history.add(time);
    rig.advance(time);
    model.deadlines.advance(time);
  }

  /** Runs active expiry, which alone must bring the figures up to date. */
  void sweep() {
    history.add("sweep");
    rig.sweep();
    model.expireDue();
    compareCalls(null);
    compareFigures();
  }

  /** Takes a step that is only a means to reach some state. */
  void prepare(Step step) {
    compareOutcome(step);
    compareCalls(step.key());
  }

  /** Takes a step, and compares all that can be observed. */
  void take(Step step) {
    compareOutcome(step);
    compareEach("the ttl", modelCache::ttl, cache::ttl);
    compareEach("the value", model::peek, key -> rig.peek(cache, key));
    compareCalls(step.key());
    compareFigures();
  }

  private void compareOutcome(Step step) {
    history.add(step);
    model.expireDue();
    compare("the outcome", step.outcome(modelCache), step.outcome(cache));
    model.expireDue();
  }

  private void compareEach(
      String what, Function<Object, Object> expected, Function<Object, Object> actual) {
    for (String key : Step.KEYS) {
      compare(what + " of " + key, expected.apply(key), actual.apply(key));
    }
  }

  private void compareCalls(Object onlyKey) {
    List<Call> expected = model.application.takeCalls();
    rig.settle(cache);
    if (scenario.listening() == Listening.ASYNCHRONOUS) {
      Threads.waitUntil(() -> application.callCount() >= expected.size());
    }
    compare("the callbacks", lanes(expected, onlyKey), lanes(application.takeCalls(), onlyKey));
  }

  /** Groups calls so that two of them share a lane just if their order is specified. */
  private Map<String, List<String>> lanes(List<Call> calls, Object onlyKey) {
    Map<String, List<String>> lanes = new TreeMap<>();
    for (Call call : calls) {
      Object key = call.key() == null ? onlyKey : call.key();
      boolean queued = call.isEvent() && scenario.listening() == Listening.ASYNCHRONOUS;
      String lane = key == null ? call.text() : key + (queued ? ", queued" : "");
      lanes.computeIfAbsent(lane, unused -> new ArrayList<>()).add(call.text());
    }
    return lanes;
  }

  private void compareFigures() {
    compare("the figures", model.figures(), Figures.of(cache.info(), statistics));
  }

  private void compare(String what, Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      assertThat(actual).as("%s in %s after %s", what, scenario, history).isEqualTo(expected);
    }
  }
}
