package io.ebbcache;

import static io.micrometer.core.instrument.binder.BaseUnits.BYTES;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToDoubleFunction;
import javax.cache.CacheManager;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the {@link Info} of a manager and of its caches, present and future, to Micrometer.
 *
 * <p>A cache's meters are named {@code ebb.*} and tagged {@code cache}. The manager's are named
 * {@code ebb.manager.*}, so that a sum over any one name counts nothing twice. With the store on
 * Redis, the figures that are the server's are published once, as {@code ebb.server.*}. They need
 * neither JCache statistics nor JMX. This is the only class that needs Micrometer on the class
 * path.
 */
public final class EbbMetrics implements MeterBinder, AutoCloseable {
  /** What a cache counts itself, wherever its entries are. */
  private static final List<Figure> LOOKUP_FIGURES =
      List.of(
          counter("keyspace.hits", null, "Lookups that found a value", Info::hits),
          counter("keyspace.misses", null, "Lookups that found none", Info::misses),
          counter("refused.writes", null, "Writes that found no room", Info::refusedWrites));

  private static final List<Figure> HEAP_CACHE_FIGURES =
      List.of(
          gauge("memory.used", BYTES, "Bytes charged to the cache", Info::usedMemory),
          gauge("memory.max", BYTES, "The cache's own maxmemory, or 0", Info::maxmemory),
          gauge("keys", null, "Entries in the cache", Info::keys),
          gauge("keys.max", null, "The cache's own maxentries, or 0", Info::maxentries),
          gauge("keys.expiring", null, "Entries that have a deadline", Info::expires),
          gauge(
              "expired.stale",
              "ratio",
              "Estimated share of the expiring entries that is past its deadline",
              info -> info.expiredStalePercent() / 100),
          counter("expired.keys", null, "Entries removed at their deadline", Info::expiredKeys),
          counter("evicted.keys", null, "Entries removed to make room", Info::evictedKeys));

  private static final List<Figure> MANAGER_FIGURES =
      List.of(
          gauge("manager.memory.used", BYTES, "Bytes charged to all caches", Info::usedMemory),
          gauge("manager.memory.max", BYTES, "The shared maxmemory, or 0", Info::maxmemory),
          gauge("manager.keys", null, "Entries in all caches", Info::keys),
          gauge("manager.keys.max", null, "The shared maxentries, or 0", Info::maxentries),
          counter(
              "manager.expire.cycle",
              "seconds",
              "Time spent in the active expiry cycle",
              info -> info.expireCycleTime().toNanos() / 1e9));

  private static final List<Figure> SERVER_FIGURES =
      List.of(
          gauge(
              "server.up",
              null,
              "1 if the server answers, or else 0",
              info -> info.source() == Info.Source.SERVER ? 1 : 0),
          gauge("server.memory.used", BYTES, "The server's used_memory", Info::usedMemory),
          gauge("server.memory.max", BYTES, "The server's maxmemory, or 0", Info::maxmemory),
          gauge("server.keys", null, "All keys in the server's database", Info::keys),
          gauge("server.keys.expiring", null, "Those that have a deadline", Info::expires),
          counter("server.expired.keys", null, "Keys that the server expired", Info::expiredKeys),
          counter("server.evicted.keys", null, "Keys that the server evicted", Info::evictedKeys));

  private final EbbCacheManager manager;
  private final Tags tags;
  private final List<Binding> bindings = new CopyOnWriteArrayList<>();

  /** Creates a binder for an Ebb manager. */
  public EbbMetrics(CacheManager manager) {
    this(manager, Tags.empty());
  }

  /** Creates a binder that adds {@code tags} to every meter, to tell several managers apart. */
  public EbbMetrics(CacheManager manager, Iterable<Tag> tags) {
    this.manager = manager.unwrap(EbbCacheManager.class);
    this.tags = Tags.of(tags);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    boolean onHeap = manager.info().source() == Info.Source.HEAP;
    List<Figure> cacheFigures = new ArrayList<>(LOOKUP_FIGURES);
    if (onHeap) {
      cacheFigures.addAll(HEAP_CACHE_FIGURES);
    }
    var binding = new Binding(registry, cacheFigures);
    bindings.add(binding);
    binding.publish(manager, onHeap ? MANAGER_FIGURES : SERVER_FIGURES, tags);
    manager.addCacheObserver(binding);
  }

  /** Removes the meters from every registry, and stops following the manager. */
  @Override
  public void close() {
    for (Binding binding : bindings) {
      manager.removeCacheObserver(binding);
      binding.meters.keySet().forEach(binding::withdraw);
    }
    bindings.clear();
  }

  /** The meters in one registry. */
  private final class Binding implements CacheObserver {
    private final MeterRegistry registry;
    private final List<Figure> cacheFigures;
    private final Map<Tunable, List<Meter>> meters = new ConcurrentHashMap<>();

    Binding(MeterRegistry registry, List<Figure> cacheFigures) {
      this.cacheFigures = cacheFigures;
      this.registry = registry;
    }

    @Override
    public void opened(EbbCache<?, ?> cache) {
      publish(cache, cacheFigures, tags.and("cache", cache.getName()));
    }

    @Override
    public void closed(EbbCache<?, ?> cache) {
      withdraw(cache);
    }

    void publish(Tunable source, List<Figure> figures, Tags sourceTags) {
      meters.put(
          source,
          figures.stream().map(figure -> figure.register(source, sourceTags, registry)).toList());
    }

    void withdraw(Tunable source) {
      List<Meter> published = meters.remove(source);
      if (published != null) {
        published.forEach(registry::remove);
      }
    }
  }

  /** One figure of {@link Info}, as a meter. */
  private interface Figure {
    Meter register(Tunable source, Tags tags, MeterRegistry registry);
  }

  private static Figure gauge(
      String name, @Nullable String unit, String description, ToDoubleFunction<Info> value) {
    return (source, tags, registry) ->
        Gauge.builder("ebb." + name, source, from(value))
            .baseUnit(unit)
            .description(description)
            .tags(tags)
            .register(registry);
  }

  private static Figure counter(
      String name, @Nullable String unit, String description, ToDoubleFunction<Info> value) {
    return (source, tags, registry) ->
        FunctionCounter.builder("ebb." + name, source, from(value))
            .baseUnit(unit)
            .description(description)
            .tags(tags)
            .register(registry);
  }

  private static ToDoubleFunction<Tunable> from(ToDoubleFunction<Info> value) {
    return source -> value.applyAsDouble(source.info());
  }
}
