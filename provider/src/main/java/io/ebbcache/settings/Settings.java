package io.ebbcache.settings;

import io.ebbcache.EbbCache;
import io.ebbcache.Jitter;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.OnOom;
import io.ebbcache.settings.ManagerSettings.ExpiryClock;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The validated, immutable settings of a manager and its caches.
 *
 * <p>{@link Locator} finds the file, {@link SettingsFile} reads it, and {@link FileSyntax} and
 * {@link Overrides} each fill a {@link Layer}, where every value is parsed at once, so that a
 * mistake fails start-up and not some later {@code createCache}. Layers are merged key by key.
 *
 * <p>This runs while an application starts, when the first lambda, regular expression or string
 * concatenation costs more than all the parsing. Only errors and files may use them.
 */
public final class Settings {
  /** The URI that reads {@code ebb.properties} from the class path if it is there. */
  public static final URI DEFAULT_URI = URI.create("urn:ebb:default");

  private final ManagerSettings manager;
  private final @Nullable RedisSettings redis;
  private final Map<String, Map<CacheKey, Object>> byNameOrGlob;
  private final @Nullable String source;
  private final List<Glob> weakestGlobFirst = new ArrayList<>();
  private final Set<String> declaredCaches = new LinkedHashSet<>();

  private Settings(
      ManagerSettings manager,
      @Nullable RedisSettings redis,
      Map<String, Map<CacheKey, Object>> byNameOrGlob,
      @Nullable String source) {
    this.manager = manager;
    this.redis = redis;
    this.byNameOrGlob = byNameOrGlob;
    this.source = source;
    for (String name : byNameOrGlob.keySet()) {
      if (Glob.isGlob(name)) {
        weakestGlobFirst.add(new Glob(name));
      } else {
        declaredCaches.add(name);
      }
    }
    weakestGlobFirst.sort(Collections.reverseOrder());
  }

  /**
   * Reads the file that the URI names, if it names one, and lays the overrides over it.
   *
   * @throws javax.cache.CacheException with the file, the key and what would be right
   */
  public static Settings load(URI uri, ClassLoader loader, @Nullable Properties overrides) {
    URL url = Locator.find(uri, loader);
    return of(url == null ? null : SettingsFile.read(url), overrides);
  }

  static Settings of(@Nullable SettingsFile file, @Nullable Properties overrides) {
    List<Layer> layers = new ArrayList<>();
    if (file != null) {
      layers.add(FileSyntax.parse(file.location(), file.text()));
    }
    if (overrides != null) {
      layers.addAll(Overrides.parse(overrides));
    }
    Map<ManagerKey, Object> manager = new EnumMap<>(ManagerKey.class);
    Map<String, Map<CacheKey, Object>> caches = new LinkedHashMap<>();
    for (Layer layer : layers) {
      layer.overlay(manager, caches);
    }
    return new Settings(
        withDefaults(manager),
        StoreChoice.resolve(manager, caches),
        caches,
        file == null ? null : file.location());
  }

  /**
   * Checks a whole key, such as {@code cache.books.ttl}, for a caller that has no foreign keys.
   *
   * @throws IllegalArgumentException with what would be right, if it is not one of Ebb's
   */
  public static void requireKnownKey(String key) {
    if (Key.parse(key) == null) {
      throw new IllegalArgumentException(Text.quoted(key) + " is not a key; " + Key.advice(key));
    }
  }

  /**
   * Checks each value by itself, for a caller that has only some of the settings.
   *
   * @throws javax.cache.CacheException with the key and what would be right
   */
  public static void requireValidValues(Properties some) {
    Overrides.parse(some);
  }

  /** Returns the manager's settings. */
  public ManagerSettings manager() {
    return manager;
  }

  /** Returns the settings of the store on Redis, if that is the store. */
  public Optional<RedisSettings> redis() {
    return Optional.ofNullable(redis);
  }

  /** Returns a cache's settings, each from its exact name or else the longest glob that has it. */
  public CacheSettings forCache(String name) {
    Map<CacheKey, Object> values = new EnumMap<>(CacheKey.class);
    for (Glob glob : weakestGlobFirst) {
      if (glob.matches(name)) {
        values.putAll(valuesOf(glob.pattern()));
      }
    }
    values.putAll(valuesOf(name));
    return new CacheSettings(
        (Duration) values.get(CacheKey.TTL),
        (Duration) values.get(CacheKey.TTI),
        (Jitter) values.get(CacheKey.TTL_JITTER),
        (Long) values.get(CacheKey.MAXMEMORY),
        (Long) values.get(CacheKey.MAXENTRIES),
        (MaxmemoryPolicy) values.get(CacheKey.MAXMEMORY_POLICY),
        (OnOom) values.get(CacheKey.ON_OOM),
        (Boolean) values.get(CacheKey.STORE_BY_VALUE),
        (Boolean) values.get(CacheKey.STATISTICS),
        (Boolean) values.get(CacheKey.MANAGEMENT),
        (String) values.get(CacheKey.KEY_CODEC),
        (String) values.get(CacheKey.VALUE_CODEC),
        (Boolean) values.get(CacheKey.NEAR_CACHE),
        (Long) values.get(CacheKey.NEAR_CACHE_MAXMEMORY),
        (Duration) values.get(CacheKey.NEAR_CACHE_TTL));
  }

  /** Returns the caches that the settings name exactly, the file's first and in its order. */
  public Set<String> declaredCaches() {
    return Collections.unmodifiableSet(declaredCaches);
  }

  /** Returns the location of the file that was read, equal for one file however it was named. */
  public Optional<String> source() {
    return Optional.ofNullable(source);
  }

  /** Returns {@code cache.*.ttl}, or {@link EbbCache#FOREVER} if there is none. */
  public Duration defaultTtl() {
    return (Duration) valuesOf(Glob.ANY).getOrDefault(CacheKey.TTL, EbbCache.FOREVER);
  }

  /**
   * Returns these settings as if {@code cache.*.ttl} had been {@code ttl}.
   *
   * @throws IllegalArgumentException if {@code ttl} is not positive
   */
  public Settings withDefaultTtl(Duration ttl) {
    if (ttl.isNegative() || ttl.isZero()) {
      throw new IllegalArgumentException(
          "A default ttl must be positive, or EbbCache.FOREVER for none, not " + ttl);
    }
    Map<CacheKey, Object> defaults = new EnumMap<>(CacheKey.class);
    defaults.putAll(valuesOf(Glob.ANY));
    defaults.put(CacheKey.TTL, ttl);
    Map<String, Map<CacheKey, Object>> changed = new LinkedHashMap<>(byNameOrGlob);
    changed.put(Glob.ANY, defaults);
    return new Settings(manager, redis, changed, source);
  }

  private Map<CacheKey, Object> valuesOf(String nameOrGlob) {
    return byNameOrGlob.getOrDefault(nameOrGlob, Map.of());
  }

  private static ManagerSettings withDefaults(Map<ManagerKey, Object> values) {
    return new ManagerSettings(
        (Long) values.getOrDefault(ManagerKey.MAXMEMORY, 0L),
        (Long) values.getOrDefault(ManagerKey.MAXENTRIES, 0L),
        (MaxmemoryPolicy)
            values.getOrDefault(ManagerKey.MAXMEMORY_POLICY, MaxmemoryPolicy.NOEVICTION),
        (Integer) values.getOrDefault(ManagerKey.MAXMEMORY_SAMPLES, 5),
        (Integer) values.getOrDefault(ManagerKey.HZ, 10),
        (Integer) values.getOrDefault(ManagerKey.ACTIVE_EXPIRE_KEYS, 20),
        (Double) values.getOrDefault(ManagerKey.ACTIVE_EXPIRE_THRESHOLD, 0.25),
        (ExpiryClock) values.getOrDefault(ManagerKey.EXPIRY_CLOCK, ExpiryClock.EXACT),
        (Boolean) values.getOrDefault(ManagerKey.AUTO_CREATE, false));
  }
}
