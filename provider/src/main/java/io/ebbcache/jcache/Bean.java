package io.ebbcache.jcache;

import java.lang.management.ManagementFactory;
import java.net.URI;
import javax.cache.CacheException;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/**
 * An MXBean that is registered with the platform's server.
 *
 * <p>JCache's names are not quoted, so each character that has a meaning in them becomes a dot. Two
 * caches can therefore want one name. The later one gets a numbered name, and nobody ever
 * unregisters another's bean.
 */
final class Bean {
  private final ObjectName name;

  private Bean(ObjectName name) {
    this.name = name;
  }

  /** Registers a bean of a cache, or of the manager itself if there is no cache name. */
  static <T> Bean register(
      String domainAndType, URI manager, @Nullable String cacheName, Class<T> type, T bean) {
    String wanted =
        domainAndType
            + ",CacheManager="
            + neutral(manager.toString())
            + (cacheName == null ? "" : ",Cache=" + neutral(cacheName));
    for (int number = 1; ; number++) {
      try {
        var name = new ObjectName(number == 1 ? wanted : wanted + ",Instance=" + number);
        ManagementFactory.getPlatformMBeanServer()
            .registerMBean(new StandardMBean(bean, type, true), name);
        return new Bean(name);
      } catch (InstanceAlreadyExistsException taken) {
        if (number == 1) {
          Log.warn("The MBean name " + wanted + " is taken; adding an Instance number", null);
        }
      } catch (JMException failure) {
        throw new CacheException("Could not register the MBean " + wanted, failure);
      }
    }
  }

  private static String neutral(String text) {
    return text.replaceAll("[:=,\n*?\"]", ".");
  }

  void unregister() {
    try {
      ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
    } catch (JMException failure) {
      Log.warn("Could not unregister the MBean " + name, failure);
    }
  }
}
