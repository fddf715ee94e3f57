package io.ebbcache.contract;

import io.ebbcache.EbbCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import javax.cache.integration.CompletionListenerFuture;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorException;

/**
 * One use of a cache.
 *
 * @param key its only key, or null if it has several
 */
record Step(String text, Object key, Action action) {
  static final List<String> KEYS = List.of("a", "b", "c");
  static final String OLD = "old";

  interface Action {
    Object on(EbbCache<Object, Object> cache) throws Exception;
  }

  private interface Command {
    void on(EbbCache<Object, Object> cache) throws Exception;
  }

  /** Takes the step, and returns its result or a description of its failures. */
  Object outcome(EbbCache<Object, Object> cache) {
    return outcome(() -> action.on(cache));
  }

  private static Object outcome(Callable<?> call) {
    try {
      return call.call();
    } catch (Exception thrown) {
      Throwable failure = thrown instanceof ExecutionException ? thrown.getCause() : thrown;
      // Which of several keys' failures comes first is not specified.
      Set<String> failures = new TreeSet<>(Set.of(chain(failure)));
      for (Throwable suppressed : failure.getSuppressed()) {
        failures.add(chain(suppressed));
      }
      return "throws " + failures;
    }
  }

  private static String chain(Throwable failure) {
    return failure.getClass().getSimpleName()
        + (failure.getCause() == null ? "" : " from " + chain(failure.getCause()));
  }

  static Step put(String key, String value) {
    return command("put " + value, key, cache -> cache.put(key, value));
  }

  static Step put(String key, String value, Duration ttl) {
    return command("put " + value + " for " + ttl, key, cache -> cache.put(key, value, ttl));
  }

  static Step clear() {
    return command("clear", null, EbbCache::clear);
  }

  /** Returns every operation on the key but {@code invoke}. */
  static List<Step> plain(String key, String value) {
    List<Step> steps =
        new ArrayList<>(
            List.of(
                new Step("get", key, cache -> cache.get(key)),
                new Step("containsKey", key, cache -> cache.containsKey(key)),
                put(key, value),
                new Step("getAndPut " + value, key, cache -> cache.getAndPut(key, value)),
                new Step("putIfAbsent " + value, key, cache -> cache.putIfAbsent(key, value)),
                new Step("replace " + value, key, cache -> cache.replace(key, value)),
                new Step("getAndReplace " + value, key, cache -> cache.getAndReplace(key, value)),
                new Step("remove", key, cache -> cache.remove(key)),
                new Step("getAndRemove", key, cache -> cache.getAndRemove(key)),
                new Step("ttl", key, cache -> cache.ttl(key)),
                new Step("persist", key, cache -> cache.persist(key))));
    for (String old : List.of(OLD, "other")) {
      steps.add(
          new Step("replace " + old + " by " + value, key, on -> on.replace(key, old, value)));
      steps.add(new Step("remove if " + old, key, cache -> cache.remove(key, old)));
    }
    for (Duration ttl : List.of(Duration.ZERO, Duration.ofMillis(45), EbbCache.FOREVER)) {
      steps.add(put(key, value, ttl));
      steps.add(new Step("expire in " + ttl, key, cache -> cache.expire(key, ttl)));
    }
    return steps;
  }

  /** Returns every operation on many keys, which it takes in the order given. */
  static List<Step> bulk(List<String> ordered, String value) {
    Set<Object> keys = new LinkedHashSet<>(ordered);
    Map<Object, Object> values = new LinkedHashMap<>();
    keys.forEach(key -> values.put(key, value));
    List<Step> steps =
        new ArrayList<>(
            List.of(
                new Step("getAll " + keys, null, cache -> cache.getAll(keys)),
                command("putAll " + values, null, cache -> cache.putAll(values)),
                command("removeAll " + keys, null, cache -> cache.removeAll(keys)),
                command("removeAll", null, EbbCache::removeAll),
                clear(),
                iterate(Set.of()),
                iterate(keys),
                loadAll(keys, false),
                loadAll(keys, true)));
    for (String script : List.of("", "g", "s", "r", "gs", "s!")) {
      steps.add(invokeAll(keys, script, value));
    }
    return steps;
  }

  /** Returns a processor for each sequence of up to three calls and each way of ending. */
  static List<Step> processors(String key, String value) {
    List<String> scripts = new ArrayList<>(List.of(""));
    for (int i = 0; scripts.get(i).length() < 3; i++) {
      for (String call : List.of("g", "s", "r")) {
        scripts.add(scripts.get(i) + call);
      }
    }
    List.copyOf(scripts).forEach(script -> scripts.add(script + "!"));
    scripts.addAll(List.of("e", "s?"));
    return scripts.stream().map(script -> invoke(key, script, value)).toList();
  }

  private static Step invoke(String key, String script, String value) {
    return new Step(
        "invoke '" + script + "' " + value, key, on -> on.invoke(key, processor(script, value)));
  }

  /** A script's letters: get, set, remove, exists; '!' throws, and '?' throws ready wrapped. */
  private static EntryProcessor<Object, Object, Object> processor(String script, String value) {
    return (entry, arguments) -> {
      List<Object> seen = new ArrayList<>();
      for (int i = 0; i < script.length(); i++) {
        switch (script.charAt(i)) {
          case 'g' -> seen.add(entry.getValue());
          case 's' -> entry.setValue(value + i);
          case 'r' -> entry.remove();
          case '!' -> throw new Application.Fault();
          case '?' -> throw new EntryProcessorException(new Application.Fault());
          default -> seen.add(entry.getKey());
        }
        seen.add(entry.exists());
      }
      return seen.isEmpty() ? null : seen;
    };
  }

  private static Step invokeAll(Set<Object> keys, String script, String value) {
    return new Step(
        "invokeAll " + keys + " '" + script + "' " + value,
        null,
        cache -> {
          Map<Object, Object> outcomes = new TreeMap<>();
          cache
              .invokeAll(keys, processor(script, value))
              .forEach((key, result) -> outcomes.put(key, outcome(result::get)));
          return outcomes;
        });
  }

  private static Step loadAll(Set<Object> keys, boolean replace) {
    return command(
        "loadAll " + keys + (replace ? ", replacing" : ""),
        null,
        cache -> {
          var done = new CompletionListenerFuture();
          cache.loadAll(keys, replace, done);
          done.get(1, TimeUnit.MINUTES);
        });
  }

  private static Step iterate(Set<Object> toRemove) {
    return new Step(
        "iterate, removing " + toRemove,
        null,
        cache -> {
          List<String> seen = new ArrayList<>();
          for (var entries = cache.iterator(); entries.hasNext(); ) {
            var entry = entries.next();
            seen.add(entry.getKey() + "=" + entry.getValue());
            if (toRemove.contains(entry.getKey())) {
              seen.add(
                  entry.getKey() + " " + command("", null, on -> entries.remove()).outcome(cache));
            }
          }
          seen.sort(null);
          return seen;
        });
  }

  private static Step command(String text, Object key, Command command) {
    return new Step(
        text,
        key,
        cache -> {
          command.on(cache);
          return "done";
        });
  }

  @Override
  public String toString() {
    return key == null ? text : key + ": " + text;
  }
}
