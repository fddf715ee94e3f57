package io.ebbcache.spring;

import io.ebbcache.settings.CacheKey;
import io.ebbcache.settings.ManagerKey;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.origin.Origin;
import org.springframework.boot.origin.OriginLookup;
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
    properties.forEach(
        (key, value) -> {
          if (spells(key, ManagerKey.AUTO_CREATE)) {
            overDefault.put(key, value);
          }
        });
    return Settings.load(NO_FILE, getClass().getClassLoader(), overDefault).manager().autoCreate();
  }

  /** Returns whether a key is one of the spellings of a setting. */
  static boolean spells(Object key, ManagerKey setting) {
    return letters(key.toString()).equals(letters(setting.name()));
  }

  /**
   * Returns whether a property of this name, even if mistyped, is Ebb's and may hold a password.
   */
  static boolean isConfidential(String name) {
    return letters(name).matches("ebb(?!cache).*(ur[il]|pas+w|pwd|auth).*");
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
      Settings.requireValidValues(alone);
      properties.putAll(alone);
    } catch (IllegalArgumentException | CacheException e) {
      throw property.invalid(e);
    }
  }

  /** Drops the prefix, and the brackets that Boot's users put around a name with odd characters. */
  private static String keyOfProperty(String name) {
    String key = Objects.requireNonNullElse(listOf(name), name).substring(PREFIX.length());
    return key.replaceFirst("(?is)^cache\\.?\\[(.*)]", CACHE + "$1");
  }

  /** Returns the name of the one setting that may be a YAML list, if this is an item of it. */
  private static @Nullable String listOf(String name) {
    String list = name.replaceFirst("\\[\\d+]$", "");
    return !list.equals(name)
            && spells(list.substring(PREFIX.length()), ManagerKey.REDIS_ALLOWED_PACKAGES)
        ? list
        : null;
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

    /** Returns the value, which for an item of a list is the whole list. */
    String value() {
      String list = listOf(name);
      if (list == null) {
        return Objects.toString(source.getProperty(name), "");
      }
      return IntStream.iterate(0, index -> index + 1)
          .mapToObj(index -> source.getProperty(list + "[" + index + "]"))
          .takeWhile(Objects::nonNull)
          .map(String::valueOf)
          .collect(Collectors.joining(","));
    }

    /** Returns the exception for which Boot prints the property's file and line, and its value. */
    RuntimeException invalid(RuntimeException cause) {
      if (isConfidential(name)) {
        // Spring quotes the whole value after the name of a placeholder that it cannot resolve.
        String problem = String.valueOf(cause.getMessage()).replaceFirst("(?s) in value .*", "");
        Origin origin = OriginLookup.getOrigin(source, name);
        return new CacheException(
            "Bad property %s in %s: %s"
                .formatted(name, origin != null ? origin : source.getName(), problem));
      }
      return new InvalidConfigurationPropertyValueException(name, value(), cause.getMessage());
    }
  }
}
