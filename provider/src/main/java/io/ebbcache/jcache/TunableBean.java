package io.ebbcache.jcache;

import io.ebbcache.EbbCache;
import io.ebbcache.Tunable;
import io.ebbcache.TunableMXBean;
import io.ebbcache.settings.Values;
import java.time.Duration;

/** Shows a cache or a manager to JMX. */
final class TunableBean implements TunableMXBean {
  private final Tunable target;

  TunableBean(Tunable target) {
    this.target = target;
  }

  @Override
  public long getUsedMemory() {
    return target.info().usedMemory();
  }

  @Override
  public long getKeys() {
    return target.info().keys();
  }

  @Override
  public long getExpires() {
    return target.info().expires();
  }

  @Override
  public long getHits() {
    return target.info().hits();
  }

  @Override
  public long getMisses() {
    return target.info().misses();
  }

  @Override
  public long getExpiredKeys() {
    return target.info().expiredKeys();
  }

  @Override
  public long getEvictedKeys() {
    return target.info().evictedKeys();
  }

  @Override
  public long getRefusedWrites() {
    return target.info().refusedWrites();
  }

  @Override
  public double getExpiredStalePercent() {
    return target.info().expiredStalePercent();
  }

  @Override
  public long getExpireCycleMillis() {
    return target.info().expireCycleTime().toMillis();
  }

  @Override
  public String getInfo() {
    return target.info().toString();
  }

  @Override
  public long getMaxentries() {
    return target.info().maxentries();
  }

  @Override
  public String getMaxmemoryPolicy() {
    return target.info().maxmemoryPolicy().toString();
  }

  @Override
  public String getMaxmemory() {
    return Long.toString(target.info().maxmemory());
  }

  @Override
  public String getDefaultTtl() {
    Duration ttl = target.getDefaultTtl();
    return ttl.equals(EbbCache.FOREVER) ? "none" : ttl.toString();
  }

  @Override
  public void setMaxentries(long entries) {
    target.setMaxentries(entries);
  }

  @Override
  public void setMaxmemoryPolicy(String policy) {
    target.setMaxmemoryPolicy(Values.policy(policy));
  }

  @Override
  public void setMaxmemory(String size) {
    target.setMaxmemory(Values.size(size));
  }

  @Override
  public void setDefaultTtl(String duration) {
    target.setDefaultTtl(Values.duration(duration));
  }
}
