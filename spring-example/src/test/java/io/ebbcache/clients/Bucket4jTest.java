package io.ebbcache.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import io.ebbcache.MaxmemoryPolicy;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.grid.jcache.Bucket4jJCache;
import io.github.bucket4j.grid.jcache.CompatibilityTest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class Bucket4jTest {
  private final EbbCacheManager manager =
      new EbbCachingProvider().getCacheManager().unwrap(EbbCacheManager.class);

  @AfterEach
  void close() {
    manager.close();
  }

  @Test
  void compatibilityTest_alone_losesNoUpdate() {
    Cache<String, Integer> cache = manager.createCache("counters", new MutableConfiguration<>());

    assertThatNoException().isThrownBy(() -> new CompatibilityTest(cache).test());
  }

  @Test
  @SuppressWarnings("unchecked")
  void compatibilityTest_whileOtherKeysExpireAndAreEvicted_losesNoUpdate() throws Exception {
    manager.setMaxmemoryPolicy(MaxmemoryPolicy.VOLATILE_LRU);
    manager.setMaxentries(50);
    EbbCache<String, Integer> cache =
        manager.createCache("counters", new MutableConfiguration<>()).unwrap(EbbCache.class);
    var done = new AtomicBoolean();
    var churn =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; !done.get(); i++) {
                cache.put("other" + i, i, Duration.ofMillis(i % 2 == 0 ? 1 : 60_000));
                LockSupport.parkNanos(50_000);
              }
            });

    try {
      new CompatibilityTest(cache).test();
    } finally {
      done.set(true);
    }

    churn.join();
    assertThat(cache.info().expiredKeys()).isPositive();
    assertThat(cache.info().evictedKeys()).isPositive();
  }

  @Test
  void bucket_manyThreads_grantsExactlyItsCapacity() {
    Cache<String, byte[]> cache = manager.createCache("buckets", new MutableConfiguration<>());
    var limit =
        BucketConfiguration.builder()
            .addLimit(bandwidth -> bandwidth.capacity(500).refillIntervally(1, Duration.ofDays(1)))
            .build();
    var bucket =
        Bucket4jJCache.entryProcessorBasedBuilder(cache).build().getProxy("client", () -> limit);

    long granted = IntStream.range(0, 2_000).parallel().filter(i -> bucket.tryConsume(1)).count();

    assertThat(granted).isEqualTo(500);
  }
}
