package io.ebbcache.settings;

import io.ebbcache.Jitter;
import io.ebbcache.settings.Layer.Assignment;
import java.lang.System.Logger.Level;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;

/** Picks Ebb's settings out of a {@link Properties} that other libraries may share. */
final class Overrides {
  private static final String SOURCE = "the cache manager's properties";

  private Overrides() {}

  /** Returns the settings inherited from the defaults, and then those that win over them. */
  static List<Layer> parse(Properties properties) {
    Layer inherited = new Layer(SOURCE);
    Layer own = new Layer(SOURCE);
    for (String key : keys(properties)) {
      if (Key.parse(key) != null || Key.isMistyped(key)) {
        Layer layer = properties.containsKey(key) ? own : inherited;
        Object value = layer == own ? properties.get(key) : properties.getProperty(key);
        if (value == null) {
          throw layer.error(key, 0, "only a String can be read from the defaults; make it one");
        }
        layer.add(new Assignment(key, text(value), 0));
      } else if (Key.isSuspect(key)) {
        System.getLogger(Overrides.class.getName())
            .log(
                Level.WARNING,
                "Ignoring " + Text.quoted(key) + " in " + SOURCE + "; " + Key.advice(key));
      }
    }
    return List.of(inherited, own);
  }

  private static Set<String> keys(Properties properties) {
    Set<String> keys = new TreeSet<>();
    addStrings(properties.keySet(), keys);
    try {
      addStrings(Collections.list(properties.propertyNames()), keys);
    } catch (ClassCastException foreignKeyIsNoString) {
      keys.addAll(properties.stringPropertyNames());
    }
    return keys;
  }

  private static void addStrings(Collection<?> candidates, Set<String> keys) {
    for (Object candidate : candidates) {
      if (candidate instanceof String key) {
        keys.add(key);
      }
    }
  }

  /** Spells a value as a file would, so that one parser checks both. */
  private static String text(Object value) {
    if (value instanceof Jitter.Share jitter) {
      return BigDecimal.valueOf(jitter.share()).movePointRight(2).toPlainString() + "%";
    }
    return value instanceof Jitter.Fixed jitter ? jitter.duration().toString() : value.toString();
  }
}
