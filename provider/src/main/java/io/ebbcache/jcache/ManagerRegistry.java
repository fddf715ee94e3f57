package io.ebbcache.jcache;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.settings.Settings;
import io.ebbcache.store.heap.Environment;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;

/** The open managers of one provider, one for each URI and class loader. */
public final class ManagerRegistry {
  private final CachingProvider provider;
  private final Environment environment;
  private final List<Manager> managers = new ArrayList<>();

  /** Creates a registry whose managers run on the JVM's clock and threads. */
  public ManagerRegistry(CachingProvider provider) {
    this(provider, Environment.system());
  }

  /** Creates a registry whose managers take time, chance and threads from {@code environment}. */
  public ManagerRegistry(CachingProvider provider, Environment environment) {
    this.provider = provider;
    this.environment = environment;
  }

  /** Returns the open manager for the URI and loader; only a new one reads the properties. */
  public synchronized EbbCacheManager open(URI uri, ClassLoader loader, Properties properties) {
    for (Manager manager : managers) {
      if (manager.getClassLoader() == loader
          && manager.getURI().equals(uri)
          && !manager.isClosed()) {
        return manager;
      }
    }
    Settings settings = Settings.load(uri, loader, properties);
    warnIfOpenAlready(settings);
    var manager = new Manager(this, new Manager.Origin(uri, loader, properties), settings);
    managers.add(manager);
    return manager;
  }

  private void warnIfOpenAlready(Settings settings) {
    for (Manager other : managers) {
      if (settings.source().isPresent() && settings.source().equals(other.settings().source())) {
        Log.warn(
            "A second cache manager has opened "
                + settings.source().get()
                + ", under another URI or class loader. Each has a budget of its own, so the budget"
                + " is now doubled. Share one manager; Hibernate takes it in"
                + " hibernate.javax.cache.cache_manager.",
            null);
        return;
      }
    }
  }

  /** Closes the managers that match. */
  public void close(Predicate<CacheManager> which) {
    List<Manager> open;
    synchronized (this) {
      open = List.copyOf(managers);
    }
    open.stream().filter(which).forEach(Manager::close);
  }

  synchronized void forget(Manager manager) {
    managers.remove(manager);
  }

  CachingProvider provider() {
    return provider;
  }

  Environment environment() {
    return environment;
  }
}
