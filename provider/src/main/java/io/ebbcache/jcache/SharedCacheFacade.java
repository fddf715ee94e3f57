package io.ebbcache.jcache;

import io.ebbcache.EbbConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A cache on a server, with those of the {@link HibernateRules} that only such a cache needs. There
 * anything can be evicted, and Hibernate's look at a key and its write are no longer one step.
 */
final class SharedCacheFacade<K, V> extends CacheFacade<K, V> {
  private final @Nullable SharedTimestamps<K> timestamps;

  @SuppressWarnings("unchecked") // It writes only Longs, and only where Hibernate does.
  SharedCacheFacade(String name, Manager manager, EbbConfiguration<K, V> configuration) {
    super(name, manager, configuration);
    this.timestamps =
        HibernateRules.isTimestampsRegion(name)
            ? new SharedTimestamps<>((Pipeline<K, Object>) core.pipeline)
            : null;
    if (timestamps == null) {
      core.pipeline.hibernate.prepareFence();
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Hibernate's timestamps are Longs.
  public @Nullable V get(K key) {
    V value = super.get(key);
    return timestamps != null && (value instanceof Long || HibernateRules.isCalledByHibernate())
        ? (V) timestamps.read(key, value)
        : value;
  }

  @Override
  @SuppressWarnings("unchecked") // One Long takes the place of another.
  public void put(K key, V value) {
    if (timestamps != null && value instanceof Long exact) {
      Long timestamp = HibernateClock.roundUp(exact);
      timestamps.written(key, timestamp, getAndPut(key, (V) timestamp));
    } else if (value != null && HibernateRules.isItem(value)) {
      putItem(key, value);
    } else {
      super.put(key, value);
    }
  }

  /**
   * A loaded row is dated to the start of its transaction, so the fence can judge it. A written one
   * is dated to this moment, when another node may have changed it again, and so is not cached.
   */
  private void putItem(K key, V item) {
    if (HibernateRules.isCalledFrom("putFromLoad")) {
      super.put(key, item);
    } else if (!HibernateRules.isCalledFrom("afterInsert")) {
      core.pipeline.hibernate.raiseFence(key, item);
      remove(key);
    }
  }
}
