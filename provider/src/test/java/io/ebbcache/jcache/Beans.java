package io.ebbcache.jcache;

import io.ebbcache.TunableMXBean;
import java.lang.management.ManagementFactory;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.management.CacheMXBean;
import javax.cache.management.CacheStatisticsMXBean;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Finds MXBeans by their names, as a monitoring tool does. */
public final class Beans {
  static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

  private Beans() {}

  public static CacheStatisticsMXBean statistics(Cache<?, ?> cache) {
    return of(cache, "javax.cache:type=CacheStatistics", CacheStatisticsMXBean.class);
  }

  static CacheMXBean configuration(Cache<?, ?> cache) {
    return of(cache, "javax.cache:type=CacheConfiguration", CacheMXBean.class);
  }

  static TunableMXBean tunable(Cache<?, ?> cache) {
    return of(cache, "io.ebbcache:type=Cache", TunableMXBean.class);
  }

  static TunableMXBean tunable(CacheManager manager) {
    return JMX.newMXBeanProxy(
        SERVER, name("io.ebbcache:type=CacheManager", manager, ""), TunableMXBean.class);
  }

  /** Returns the names of all the beans of a manager and its caches. */
  static Set<ObjectName> all(CacheManager manager) {
    return SERVER.queryNames(name("*:*", manager, ""), null);
  }

  private static <T> T of(Cache<?, ?> cache, String domainAndType, Class<T> type) {
    return JMX.newMXBeanProxy(
        SERVER, name(domainAndType, cache.getCacheManager(), ",Cache=" + cache.getName()), type);
  }

  private static ObjectName name(String start, CacheManager manager, String end) {
    try {
      return new ObjectName(
          start + ",CacheManager=" + manager.getURI().toString().replace(':', '.') + end);
    } catch (MalformedObjectNameException malformed) {
      throw new IllegalArgumentException(malformed);
    }
  }
}
