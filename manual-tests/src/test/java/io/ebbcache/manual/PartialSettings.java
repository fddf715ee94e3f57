package io.ebbcache.manual;

import io.ebbcache.settings.Settings;
import java.net.URI;
import java.util.Map;
import java.util.Properties;

/** Loads settings that may take the choice of Redis for granted. It connects to nothing. */
final class PartialSettings {
  static final URI NO_FILE = URI.create("urn:manual");

  private PartialSettings() {}

  static Settings load(Map<?, ?> settings) {
    Properties whole = missingFrom(settings);
    whole.putAll(settings);
    return load(NO_FILE, whole);
  }

  static Settings load(URI file, Properties overrides) {
    return Settings.load(file, PartialSettings.class.getClassLoader(), overrides);
  }

  static Properties missingFrom(Map<?, ?> settings) {
    var missing = new Properties();
    if (settings.keySet().stream().anyMatch(key -> isForRedis(key.toString()))) {
      missing.putAll(Map.of("store", "redis", "redis-uri", "rediss://127.0.0.1"));
      missing.keySet().removeAll(settings.keySet());
    }
    return missing;
  }

  static boolean isForRedis(String key) {
    return key.matches("redis-.*|.*near-cache.*|.*-codec");
  }
}
