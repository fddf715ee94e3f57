package io.ebbcache;

import io.ebbcache.jcache.ManagerRegistry;
import io.ebbcache.settings.Settings;
import java.net.URI;
import java.util.Properties;
import javax.cache.configuration.OptionalFeature;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/**
 * Ebb's entry point, which {@link javax.cache.Caching} finds on the class path. Each instance has
 * managers of its own. A manager's URI names its settings file.
 */
public final class EbbCachingProvider implements CachingProvider {
  private final ManagerRegistry managers = new ManagerRegistry(this);

  /** Creates a provider. It reads nothing and starts nothing. */
  public EbbCachingProvider() {}

  @Override
  public EbbCacheManager getCacheManager(
      @Nullable URI uri, @Nullable ClassLoader loader, @Nullable Properties properties) {
    return managers.open(
        orDefault(uri), orDefault(loader), properties == null ? new Properties() : properties);
  }

  @Override
  public EbbCacheManager getCacheManager(@Nullable URI uri, @Nullable ClassLoader loader) {
    return getCacheManager(uri, loader, null);
  }

  @Override
  public EbbCacheManager getCacheManager() {
    return getCacheManager(null, null, null);
  }

  @Override
  public ClassLoader getDefaultClassLoader() {
    return EbbCachingProvider.class.getClassLoader();
  }

  @Override
  public URI getDefaultURI() {
    return Settings.DEFAULT_URI;
  }

  @Override
  public Properties getDefaultProperties() {
    return new Properties();
  }

  @Override
  public void close() {
    managers.close(manager -> true);
  }

  @Override
  public void close(@Nullable ClassLoader loader) {
    managers.close(manager -> manager.getClassLoader() == orDefault(loader));
  }

  @Override
  public void close(@Nullable URI uri, @Nullable ClassLoader loader) {
    managers.close(
        manager ->
            manager.getClassLoader() == orDefault(loader)
                && manager.getURI().equals(orDefault(uri)));
  }

  @Override
  public boolean isSupported(OptionalFeature feature) {
    return feature == OptionalFeature.STORE_BY_REFERENCE;
  }

  private URI orDefault(@Nullable URI uri) {
    return uri == null ? getDefaultURI() : uri;
  }

  private ClassLoader orDefault(@Nullable ClassLoader loader) {
    return loader == null ? getDefaultClassLoader() : loader;
  }
}
