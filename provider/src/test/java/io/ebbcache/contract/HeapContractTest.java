package io.ebbcache.contract;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.TestManagers;
import java.time.Duration;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Puts the heap store through the contract. */
final class HeapContractTest extends CacheContract implements Rig {
  @RegisterExtension final TestManagers managers = new TestManagers();

  @Override
  Rig rig() {
    return this;
  }

  @Override
  public EbbCache<Object, Object> open(EbbConfiguration<Object, Object> configuration) {
    return managers.cache(configuration);
  }

  @Override
  public boolean managesMemory() {
    return true;
  }

  @Override
  public void advance(Duration time) {
    managers.time.advance(time);
  }

  @Override
  public void sweep() {
    managers.time.runCycle();
  }

  @Override
  public Object peek(EbbCache<Object, Object> cache, Object key) {
    return TestManagers.peek(cache, key);
  }

  @Override
  public void settle(EbbCache<Object, Object> cache) {
    TestManagers.awaitAnnouncements(cache);
  }
}
