package io.ebbcache.stress.soak;

import static java.util.Objects.requireNonNullElse;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.stress.Managers;
import io.ebbcache.stress.soak.Parcels.Parcel;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.random.RandomGenerator;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.integration.CompletionListener;
import javax.cache.processor.EntryProcessor;

/** One cache of {@link Parcels}, whose number decides its features, and every operation on it. */
final class Churn {
  private static final Duration ENDLESS = Duration.ofDays(365);
  private static final int HOT_KEYS = 32;
  private static final int LOADS_AT_ONCE = 4;

  private final CacheManager manager;
  private final Parcels parcels;
  private final Verdict verdict;
  private final String name;
  private final int keys;
  private final Duration life;
  private final EbbConfiguration<Integer, Parcel> configuration = new EbbConfiguration<>();
  private final Semaphore loads = new Semaphore(LOADS_AT_ONCE);
  private volatile EbbCache<Integer, Parcel> cache;

  Churn(CacheManager manager, Parcels parcels, Verdict verdict, int number, int keys) {
    this.manager = manager;
    this.parcels = parcels;
    this.verdict = verdict;
    this.name = "churn" + number;
    this.keys = keys;
    this.life = number % 3 == 0 ? Duration.ofMillis(5L << (number % 8)) : ENDLESS;
    configure(number);
    this.cache = Managers.cache(manager, name, configuration);
  }

  private void configure(int number) {
    MaxmemoryPolicy[] policies = MaxmemoryPolicy.values();
    var callbacks = new Callbacks<Parcel>(key -> parcels.make(key, life), (key, value) -> {});
    configuration
        .setMaxmemoryPolicy(policies[1 + number % (policies.length - 1)])
        .setMaxmemory(number % 7 == 0 ? 64L * Parcels.MEAN_BYTES : 0)
        .setTtl(life)
        .setTti(number % 9 < 2 ? life.dividedBy(2) : EbbCache.FOREVER)
        .setStoreByValue(number % 2 == 0)
        .setStatisticsEnabled(number % 8 == 1)
        .setReadThrough(number % 4 == 1)
        .setWriteThrough(number % 4 == 2)
        .setCacheLoaderFactory(() -> callbacks)
        .setCacheWriterFactory(() -> callbacks);
    if (number % 5 < 2) {
      configuration.addCacheEntryListenerConfiguration(
          new MutableCacheEntryListenerConfiguration<>(
              () -> callbacks, null, true, number % 5 == 0));
    }
  }

  EbbCache<Integer, Parcel> cache() {
    return cache;
  }

  void step(RandomGenerator random) {
    EbbCache<Integer, Parcel> target = cache;
    int key = random.nextInt(random.nextInt(3) == 0 ? HOT_KEYS : keys);
    try {
      switch (random.nextInt(10)) {
        case 0, 1, 2 -> read(target, key, random);
        case 3 -> remove(target, key, random);
        default -> write(target, key, random);
      }
      if (random.nextInt(10_000) == 0) {
        sweep(target, random);
      }
    } catch (IllegalStateException failure) {
      if (!target.isClosed()) {
        throw failure;
      }
    }
  }

  private void read(EbbCache<Integer, Parcel> target, int key, RandomGenerator random) {
    long start = parcels.now();
    EntryProcessor<Integer, Parcel, Parcel> peek =
        (entry, arguments) -> {
          Mischief.strike();
          return entry.getValue();
        };
    switch (random.nextInt(12)) {
      case 0 -> target.getAll(Set.of(key, key + 1)).forEach((k, v) -> parcels.check(k, v, start));
      case 1 -> parcels.check(key, target.invoke(key, peek), start);
      case 2 ->
          target
              .invokeAll(Set.of(key, key + 1), peek)
              .forEach((k, v) -> parcels.check(k, v.get(), start));
      case 3 -> target.containsKey(key);
      case 4 -> target.ttl(key);
      case 5 -> loadAll(target, Set.of(key, key + 1), random.nextBoolean());
      default -> parcels.check(key, target.get(key), start);
    }
  }

  private void write(EbbCache<Integer, Parcel> target, int key, RandomGenerator random) {
    int choice = random.nextInt(12);
    Duration own = Duration.ofMillis(random.nextInt(50));
    Parcel parcel = parcels.make(key, choice == 0 ? own : life);
    long start = parcels.now();
    switch (choice) {
      case 0 -> target.put(key, parcel, own);
      case 1 -> parcels.check(key, target.getAndPut(key, parcel), start);
      case 2 -> parcels.check(key, target.getAndReplace(key, parcel), start);
      case 3 -> target.putIfAbsent(key, parcel);
      case 4 -> target.replace(key, parcel);
      case 5 -> target.replace(key, requireNonNullElse(target.get(key), parcel), parcel);
      case 6 -> target.putAll(Map.of(key, parcel, key + 1, parcels.make(key + 1, life)));
      case 7 ->
          target.invoke(
              key,
              (entry, arguments) -> {
                entry.setValue(parcel);
                Mischief.strike();
                return true;
              });
      default -> target.put(key, parcel);
    }
    parcels.written(parcel);
  }

  private void remove(EbbCache<Integer, Parcel> target, int key, RandomGenerator random) {
    long start = parcels.now();
    switch (random.nextInt(5)) {
      case 0 -> parcels.check(key, target.getAndRemove(key), start);
      case 1 -> target.remove(key, requireNonNullElse(target.get(key), parcels.make(key, life)));
      case 2 -> target.removeAll(Set.of(key, key + 1));
      case 3 -> target.expire(key, Duration.ZERO);
      default -> target.remove(key);
    }
  }

  /** Runs one of the operations on a whole cache. */
  private void sweep(EbbCache<Integer, Parcel> target, RandomGenerator random) {
    switch (random.nextInt(8)) {
      case 0 -> target.clear();
      case 1 -> target.removeAll();
      case 2 -> recreate();
      case 3 -> {
        target.put(-1, parcels.make(-1, ENDLESS));
        target.persist(-1);
      }
      default -> {
        Iterator<Cache.Entry<Integer, Parcel>> entries = target.iterator();
        for (long start = parcels.now(); entries.hasNext(); start = parcels.now()) {
          Cache.Entry<Integer, Parcel> entry = entries.next();
          parcels.check(entry.getKey(), entry.getValue(), start);
        }
      }
    }
  }

  private synchronized void recreate() {
    manager.destroyCache(name);
    cache = Managers.cache(manager, name, configuration);
  }

  private void loadAll(EbbCache<Integer, Parcel> target, Set<Integer> wanted, boolean replace) {
    if (!loads.tryAcquire()) {
      return;
    }
    var done =
        new CompletionListener() {
          @Override
          public void onCompletion() {
            loads.release();
          }

          @Override
          public void onException(Exception failure) {
            if (!Mischief.explains(failure) && !target.isClosed()) {
              verdict.unexpected(failure);
            }
            loads.release();
          }
        };
    try {
      target.loadAll(wanted, replace, done);
    } catch (IllegalStateException closed) {
      done.onException(closed);
    }
  }

  boolean isLoading() {
    return loads.availablePermits() < LOADS_AT_ONCE;
  }
}
