package io.ebbcache.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Makes settings from text, with no file behind it. */
final class Samples {
  static final String LOCATION = "file:/app/ebb.properties";

  private Samples() {}

  static Settings file(String text) {
    return file(text, null);
  }

  static Settings file(String text, Properties overrides) {
    return Settings.of(new SettingsFile(LOCATION, text), overrides);
  }

  static Properties properties(Object... keysAndValues) {
    Properties properties = new Properties();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      properties.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return properties;
  }

  /** Returns what the settings say about the manager, each declared cache and one other cache. */
  static List<Object> meaning(Settings settings) {
    List<Object> meaning = new ArrayList<>(List.of(settings.manager(), settings.forCache("other")));
    for (String name : settings.declaredCaches()) {
      meaning.add(name);
      meaning.add(settings.forCache(name));
    }
    return meaning;
  }
}
