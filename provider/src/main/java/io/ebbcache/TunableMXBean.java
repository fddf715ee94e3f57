package io.ebbcache;

/**
 * A cache's or a manager's {@link Info} and live settings, for JMX. Settings are text, written as
 * in the settings file: {@code 64mb}, {@code allkeys-lru}, {@code 10m}.
 */
public interface TunableMXBean {
  long getUsedMemory();

  long getKeys();

  long getExpires();

  long getHits();

  long getMisses();

  long getExpiredKeys();

  long getEvictedKeys();

  long getRefusedWrites();

  double getExpiredStalePercent();

  long getExpireCycleMillis();

  /** Returns all figures as Redis's INFO prints them. */
  String getInfo();

  String getMaxmemory();

  void setMaxmemory(String size);

  long getMaxentries();

  void setMaxentries(long entries);

  String getMaxmemoryPolicy();

  void setMaxmemoryPolicy(String policy);

  String getDefaultTtl();

  void setDefaultTtl(String duration);
}
