package io.ebbcache.tck;

import io.ebbcache.EbbCachingProvider;
import io.ebbcache.Info;
import io.ebbcache.redis.rig.Server;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.junit.platform.launcher.PostDiscoveryFilter;

/**
 * Where the system property {@code tck.redis} is set, starts a server and points the default
 * manager at it through {@code ebb.properties}. The property's value is one more line of that file.
 */
public final class OnRedis implements LauncherSessionListener, PostDiscoveryFilter {
  private static final String SETTING = System.getProperty("tck.redis");
  private static final boolean SKIPPED =
      SETTING != null && !Server.isAvailableFor("the TCK on Redis");

  private Server server;

  /** A server keeps bytes, so the tests of the optional store by reference are left out there. */
  @Override
  public FilterResult apply(TestDescriptor test) {
    boolean byReference = test.getUniqueId().toString().contains("StoreByReference");
    return FilterResult.includedIf(SETTING == null || !(SKIPPED || byReference));
  }

  @Override
  public void launcherSessionOpened(LauncherSession session) {
    if (SETTING == null || SKIPPED) {
      return;
    }
    server = Server.start();
    try {
      Path common = Path.of(getClass().getResource("/redis/common.properties").toURI());
      Files.writeString(
          common.resolveSibling("ebb.properties"),
          String.join("\n", Files.readString(common), "redis-uri = " + server.uri(), SETTING));
    } catch (IOException | URISyntaxException failure) {
      throw new IllegalStateException(failure);
    }
    try (var provider = new EbbCachingProvider()) {
      if (provider.getCacheManager().info().source() != Info.Source.SERVER) {
        throw new IllegalStateException("The default manager is not on the server");
      }
    }
  }

  @Override
  public void launcherSessionClosed(LauncherSession session) {
    if (server != null) {
      server.close();
    }
  }
}
