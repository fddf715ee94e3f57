package io.ebbcache.spring;

import io.ebbcache.settings.CacheKey;
import io.ebbcache.settings.Settings;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import javax.cache.CacheException;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.StringUtils;

/**
 * The {@code ebb.*} properties of an application, under the keys that the provider reads.
 *
 * <p>Boot's binder drops {@code *}, {@code $} and {@code #} from a name and takes {@code Book} for
 * {@code book}, so the property sources are read as they were written, the strongest first. This
 * class only translates names. What a key and its value mean is left to the provider's parser.
 */
final class EnvironmentSettings {
  private static final String PREFIX = "ebb.";
  private static final String CACHE = "cache.";
  private static final String VARIABLE_PREFIX = "EBB_";
  private static final String VARIABLE_CACHE = "CACHE_";
  private static final URI NO_FILE = URI.create("urn:ebb:spring");

  private final ConfigurableEnvironment environment;
  private final Properties properties = new Properties();

  /** Reads and checks the settings, and fails with the property's name if one is wrong. */
  EnvironmentSettings(ConfigurableEnvironment environment) {
    this.environment = environment;
    List<Property> all = enumerate();
    Set<String> knownCaches = cacheNames();
    for (Property property : all) {
      if (!property.isVariable()) {
        knownCaches.add(cacheOf(keyOfProperty(property.name())));
      }
    }
    Set<String> taken = new HashSet<>();
    for (Property property : all) {
      String name = property.name();
      String key = property.isVariable() ? keyOfVariable(name, knownCaches) : keyOfProperty(name);
      if (taken.add(identity(key))) {
        add(key, property);
      }
    }
  }

  /** Returns the settings to pass to {@code getCacheManager}. */
  Properties properties() {
    return properties;
  }

  /** Returns {@code spring.cache.cache-names}. */
  Set<String> cacheNames() {
    return new LinkedHashSet<>(
        Binder.get(environment)
            .bind("spring.cache.cache-names", Bindable.listOf(String.class))
            .orElse(List.of()));
  }

  /** Returns true unless {@code ebb.auto-create} is switched off. */
  boolean createsCaches() {
    var defaults = new Properties();
    defaults.setProperty("auto-create", "true");
    var overDefault = new Properties(defaults);
    overDefault.putAll(properties);
    return parse(overDefault).manager().autoCreate();
  }

  private List<Property> enumerate() {
    List<Property> found = new ArrayList<>();
    for (PropertySource<?> source : environment.getPropertySources()) {
      if (source instanceof EnumerablePropertySource<?> enumerable) {
        Arrays.stream(enumerable.getPropertyNames())
            .map(name -> new Property(name, source))
            .filter(Property::isEbbs)
            .forEach(found::add);
      }
    }
    return found;
  }

  private void add(String key, Property property) {
    try {
      Settings.requireKnownKey(key);
    } catch (IllegalArgumentException e) {
      if (!property.isVariable()) {
        throw property.invalid(e);
      }
      // It may feed a placeholder, or be one that Kubernetes sets for a service named ebb.
      System.getLogger(EnvironmentSettings.class.getName())
          .log(Level.WARNING, "Not a setting: " + property.name() + ". " + e.getMessage());
      return;
    }
    try {
      var alone = new Properties();
      alone.setProperty(key, environment.resolveRequiredPlaceholders(property.value()));
      parse(alone);
      properties.putAll(alone);
    } catch (IllegalArgumentException | CacheException e) {
      throw property.invalid(e);
    }
  }

  private static Settings parse(Properties properties) {
    return Settings.load(NO_FILE, EnvironmentSettings.class.getClassLoader(), properties);
  }

  /** Drops the prefix, and the brackets that Boot's users put around a name with odd characters. */
  private static String keyOfProperty(String name) {
    return name.substring(PREFIX.length()).replaceFirst("(?is)^cache\\.?\\[(.*)]", CACHE + "$1");
  }

  /**
   * Reads {@code EBB_HZ}, {@code EBB_CACHE_BOOKS_TTL} and, for all caches, {@code EBB_CACHE_TTL}.
   */
  private static String keyOfVariable(String name, Set<String> knownCaches) {
    String key = name.substring(VARIABLE_PREFIX.length());
    if (StringUtils.startsWithIgnoreCase(key, VARIABLE_CACHE)) {
      for (int end = key.indexOf('_'); end >= 0; end = key.indexOf('_', end + 1)) {
        for (CacheKey cacheKey : CacheKey.values()) {
          if (letters(key.substring(end)).equals(letters(cacheKey.name()))) {
            String words = key.substring(Math.min(VARIABLE_CACHE.length(), end), end);
            return CACHE + cacheOfVariable(words, knownCaches) + "." + cacheKey;
          }
        }
      }
    }
    return key.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Prefers a cache that is named elsewhere, since a variable cannot spell most names. */
  private static String cacheOfVariable(String words, Set<String> knownCaches) {
    if (words.isEmpty()) {
      return "*";
    }
    if (!words.equals(words.toUpperCase(Locale.ROOT))) {
      return words.replace('_', '.');
    }
    return knownCaches.stream()
        .filter(known -> !known.contains("*") && letters(known).equals(letters(words)))
        .findFirst()
        .orElse(words.toLowerCase(Locale.ROOT).replace('_', '.'));
  }

  /** Returns the same text for every spelling of one key. */
  private static String identity(String key) {
    int last = key.lastIndexOf('.') + 1;
    return key.substring(0, last) + letters(key.substring(last));
  }

  /** Returns the name or glob in a cache's key, and otherwise the empty string. */
  private static String cacheOf(String key) {
    int end = key.lastIndexOf('.');
    return StringUtils.startsWithIgnoreCase(key, CACHE) && end > CACHE.length()
        ? key.substring(CACHE.length(), end)
        : "";
  }

  private static String letters(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  private record Property(String name, PropertySource<?> source) {
    boolean isVariable() {
      return source instanceof SystemEnvironmentPropertySource
          && StringUtils.startsWithIgnoreCase(name, VARIABLE_PREFIX);
    }

    /** Leaves out the {@code cache:} of a YAML file that has nothing under it. */
    boolean isEbbs() {
      return isVariable()
          || (StringUtils.startsWithIgnoreCase(name, PREFIX)
              && !(name.equals("ebb.cache") && value().isEmpty()));
    }

    String value() {
      return Objects.toString(source.getProperty(name), "");
    }

    /** Returns the exception for which Boot prints the property's file and line. */
    RuntimeException invalid(RuntimeException cause) {
      return new InvalidConfigurationPropertyValueException(name, value(), cause.getMessage());
    }
  }
}
