package io.ebbcache.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.spring.EbbAutoConfiguration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;

/** The annotations through the starter. */
class StarterCachingTest extends CachingContract {
  @ImportAutoConfiguration(EbbAutoConfiguration.class)
  static class Wiring {}

  @Override
  Class<?> wiring() {
    return Wiring.class;
  }

  @Test
  void oom_forgivingHandlerUnderSync_hearsOfAFailedPutAndTheMethodRunsOnce() throws Exception {
    fill();
    errors.forgiving = true;

    assertThat(getSync("a")).isEqualTo(1);
    assertThat(catalog.getFutureSync("a", CompletableFuture.completedFuture("value")))
        .isCompletedWithValue("value");
    assertThat(errors.seen)
        .containsExactly("put CacheOutOfMemoryException", "put CacheOutOfMemoryException");
  }

  @Test
  void sync_resultCannotBeCopied_isReportedAsAPlainPutWouldBe() throws Exception {
    errors.forgiving = true;
    var uncopyable = new Thread("uncopyable");

    assertThat(catalog.getSync("a", () -> uncopyable)).isSameAs(uncopyable);
    catalog.put("a", uncopyable);
    assertThat(errors.seen).hasSize(2).containsOnly(errors.seen.get(1));
  }
}
