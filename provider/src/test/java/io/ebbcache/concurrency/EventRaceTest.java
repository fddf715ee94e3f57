package io.ebbcache.concurrency;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.TestManagers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryRemovedListener;
import javax.cache.event.CacheEntryUpdatedListener;
import javax.cache.event.EventType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Events while writers, readers and the expiry cycle compete for the same entries. */
final class EventRaceTest {
  private static final int KEYS = 32;

  @RegisterExtension final TestManagers managers = new TestManagers();
  private final Mirror mirror = new Mirror();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void events_keysExpiringUnderLoad_tellEachKeysStoryOnceAndInOrder(boolean synchronous)
      throws Exception {
    EbbCache<Integer, Integer> cache = mirrored(synchronous);
    var values = new AtomicInteger();

    new Race()
        .each(
            20_000,
            random -> {
              int key = random.nextInt(KEYS);
              switch (random.nextInt(8)) {
                case 0 -> cache.remove(key);
                case 1 -> cache.get(key);
                case 2 -> cache.containsKey(key);
                case 3 -> cache.replace(key, values.incrementAndGet());
                case 4 -> cache.invoke(key, Processors.setting(values.incrementAndGet()));
                case 5 -> managers.time.advance(Duration.ofMillis(1));
                default -> cache.put(key, values.incrementAndGet());
              }
            })
        .meanwhile(random -> managers.time.runCycle())
        .run();
    managers.time.advance(Duration.ofSeconds(1));
    managers.time.runCycle();

    assertThat(cache.size()).isZero();
    mirror.awaitExpiries(cache.info().expiredKeys());
    assertThat(mirror.faults).isEmpty();
    assertThat(mirror.expiries.availablePermits()).isZero();
  }

  @Test
  void setMaxmemory_weighingComesAcrossAnExpiredEntry_announcesIt() throws Exception {
    EbbCache<Integer, Integer> cache = mirrored(true);
    cache.put(1, 1);
    managers.time.advance(Duration.ofSeconds(1));

    cache.setMaxmemory(1_000_000);

    mirror.awaitExpiries(1);
    assertThat(mirror.entries).isEmpty();
  }

  private EbbCache<Integer, Integer> mirrored(boolean synchronous) {
    var configuration = new EbbConfiguration<Integer, Integer>();
    configuration.addCacheEntryListenerConfiguration(
        new MutableCacheEntryListenerConfiguration<>(() -> mirror, null, true, synchronous));
    return managers.cache(configuration, "cache.*.ttl = 5ms");
  }

  /** Rebuilds the cache from its events, and notes each one that does not follow from the last. */
  private static final class Mirror
      implements CacheEntryCreatedListener<Integer, Integer>,
          CacheEntryUpdatedListener<Integer, Integer>,
          CacheEntryRemovedListener<Integer, Integer>,
          CacheEntryExpiredListener<Integer, Integer> {
    final Map<Integer, Integer> entries = new ConcurrentHashMap<>();
    final List<String> faults = new CopyOnWriteArrayList<>();
    final Semaphore expiries = new Semaphore(0);

    void awaitExpiries(long count) throws InterruptedException {
      assertThat(count).isPositive();
      assertThat(expiries.tryAcquire((int) count, 1, MINUTES)).as("all announced").isTrue();
    }

    private void apply(Iterable<CacheEntryEvent<? extends Integer, ? extends Integer>> events) {
      for (CacheEntryEvent<? extends Integer, ? extends Integer> event : events) {
        EventType type = event.getEventType();
        Integer before =
            type == EventType.CREATED || type == EventType.UPDATED
                ? entries.put(event.getKey(), event.getValue())
                : entries.remove(event.getKey());
        if (!Objects.equals(before, type == EventType.CREATED ? null : event.getOldValue())) {
          faults.add(type + " of " + event.getKey() + ", which held " + before);
        }
        if (type == EventType.EXPIRED) {
          expiries.release();
        }
      }
    }

    @Override
    public void onCreated(Iterable<CacheEntryEvent<? extends Integer, ? extends Integer>> events) {
      apply(events);
    }

    @Override
    public void onUpdated(Iterable<CacheEntryEvent<? extends Integer, ? extends Integer>> events) {
      apply(events);
    }

    @Override
    public void onRemoved(Iterable<CacheEntryEvent<? extends Integer, ? extends Integer>> events) {
      apply(events);
    }

    @Override
    public void onExpired(Iterable<CacheEntryEvent<? extends Integer, ? extends Integer>> events) {
      apply(events);
    }
  }
}
