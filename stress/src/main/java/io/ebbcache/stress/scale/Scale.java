package io.ebbcache.stress.scale;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the named parts, or all of them, and prints what they measure. */
public final class Scale {
  private Scale() {}

  /** Takes the names of parts. */
  public static void main(String[] arguments) {
    Map<String, Runnable> parts = new LinkedHashMap<>();
    parts.put("idle", IdleCache::measure);
    parts.put("mass-expiry", MassExpiry::measure);
    parts.put("entries", Work::overEntries);
    parts.put("caches", Work::overCaches);
    parts.put("collisions", Work::overCollisions);
    parts.put("heap", HeapHeld::measure);
    List<String> names = arguments.length == 0 ? List.copyOf(parts.keySet()) : List.of(arguments);
    if (!parts.keySet().containsAll(names)) {
      System.err.println("The parts are " + parts.keySet() + ", not " + names);
      System.exit(2);
    }
    for (String name : names) {
      System.out.printf("%n# %s%n", name);
      requireNonNull(parts.get(name)).run();
    }
  }
}
