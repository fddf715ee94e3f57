package io.ebbcache.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.cache.CacheException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocatorTest {
  @TempDir Path temp;
  private Path folder;
  private Path file;
  private URLClassLoader loader;

  @BeforeEach
  void putAFileOnTheClassPath() throws IOException {
    folder = Files.createDirectory(temp.resolve("my c++ app"));
    file = Files.writeString(folder.resolve("cache.properties"), "hz = 42");
    loader = loaderOf(folder);
  }

  @AfterEach
  void closeLoader() throws IOException {
    loader.close();
  }

  @Test
  void load_defaultUri_readsEbbPropertiesIfItIsThere() throws IOException {
    assertThat(load("urn:ebb:default").source()).isEmpty();
    Files.writeString(folder.resolve("ebb.properties"), "hz = 7");
    assertThat(load("urn:ebb:default").manager().hz()).isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "urn:x",
        "urn:a/cache.properties",
        "ebb:test",
        "javax.cache.MyCache",
        "1",
        "uri1",
        "io.ebbcache.EbbCachingProvider",
        ""
      })
  void load_mereName_readsNoFile(String name) throws IOException {
    Files.writeString(folder.resolve("ebb.properties"), "hz = 7");
    assertThat(load(name).source()).isEmpty();
    assertThat(load(name).manager().hz()).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "classpath:cache.properties",
        "classpath:/cache.properties",
        "classpath://cache.properties",
        "CLASSPATH:///cache.properties",
        "cache.properties",
        "/cache.properties",
        "file:DIR/cache.properties",
        "file://DIR/cache.properties",
        "file://localhostDIR/cache.properties",
        "file:DIR/./cache.properties",
        "DIR/cache.properties"
      })
  void load_oneFileHoweverNamed_hasOneSource(String uri) throws IOException {
    Settings settings = load(uri.replace("DIR/", folder.toUri().getRawPath()));
    assertThat(settings.manager().hz()).isEqualTo(42);
    assertThat(settings.source()).contains(file.toRealPath().toFile().toURI().toString());
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void load_relativePathOrLink_hasTheSameSource() throws IOException {
    Path link = Files.createSymbolicLink(temp.resolve("link"), file);
    String relative = Path.of("").toAbsolutePath().relativize(link).toString();
    assertThat(load(relative).source()).isEqualTo(load("cache.properties").source());
    assertThat(load("file:" + relative).source()).isEqualTo(load("cache.properties").source());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "classpath:missing",
        "missing.properties",
        "ehcache.xml",
        "conf/missing",
        "file:/missing.properties",
        "file:missing",
        "jar:file:/missing.jar!/a",
        "jar:missing",
        "clathpath:cache.properties",
        "unknown:/cache",
        "C:/missing.properties"
      })
  void load_namedFileIsMissing_fails(String uri) {
    assertUnreadable(uri, uri);
  }

  @Test
  void load_jarEntry_hasOneSource() throws IOException {
    Path jar = jar("hz = 3");
    Settings direct = load("jar:" + jar.toUri() + "!/conf/my%20cache.properties");
    assertThat(direct.manager().hz()).isEqualTo(3);
    try (URLClassLoader inJar = loaderOf(jar)) {
      URI uri = URI.create("classpath:conf/my%20cache.properties");
      assertThat(Settings.load(uri, inJar, null).source()).isPresent().isEqualTo(direct.source());
    }
  }

  @Test
  void load_jarReadOrRefused_isNotLeftOpen() throws IOException {
    Path jar = jar("hz = 3");
    String root = "jar:" + jar.toUri() + "!/";
    load(root + "conf/my%20cache.properties");
    assertUnreadable(root, "it is a jar");
    assertUnreadable(root + "conf/", "it is a folder");
    assertUnreadable(root + "missing", "not found");

    Path openFiles = Path.of("/proc/self/fd");
    assumeTrue(Files.isDirectory(openFiles));
    for (var descriptor : openFiles.toFile().listFiles()) {
      assertThat(descriptor.getCanonicalPath()).isNotEqualTo(jar.toRealPath().toString());
    }
  }

  @Test
  void load_emptyFolder_isNotAnEmptyFile() throws IOException {
    Files.createDirectory(folder.resolve("empty"));
    assertUnreadable("classpath:empty", "empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "UTF-16", "UTF-16LE"})
  void load_notUtf8_saysSo(String charset) throws IOException {
    Files.write(file, "cache.bücher.ttl = 1m".getBytes(charset));
    assertUnreadable("cache.properties", "save it as UTF-8");
  }

  @Test
  void load_atAndPastTheSizeLimit_readsThenRefuses() throws IOException {
    String full = "#".repeat(SettingsFile.MAX_BYTES - 5) + "\nhz 9";
    Files.writeString(file, full);
    assertThat(load("cache.properties").manager().hz()).isEqualTo(9);
    Files.writeString(file, full + "\n");
    assertUnreadable("cache.properties", "limit of 1 MiB");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://HOST/a",
        "HTTPS://me:secret@HOST/a?key=secret",
        "ftp://HOST/a",
        "jar:http://HOST/a.jar!/a",
        "jar:url:http://HOST/a.jar!/a"
      })
  @Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
  void load_networkUri_isRefusedWithoutConnecting(String uri) throws IOException {
    try (ServerSocketChannel server = ServerSocketChannel.open()) {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server.bind(new InetSocketAddress(loopback, 0)).configureBlocking(false);
      String host = "127.0.0.1:" + server.socket().getLocalPort();
      assertThatThrownBy(() -> load(uri.replace("HOST", host)))
          .isInstanceOf(CacheException.class)
          .hasMessageContainingAll(host, "never reads settings from the network")
          .hasMessageNotContaining("secret");
      assertThat(server.accept()).isNull();
    }
  }

  /** These only look for the file, which opens nothing even if the check were to fail. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "file://127.0.0.1/a",
        "jar:file://127.0.0.1/a.jar!/a",
        "file:////127.0.0.1/a",
        "file:/%5C127.0.0.1/a",
        "file://localhost//127.0.0.1/a",
        "//127.0.0.1/a.properties",
        "jar:file://localhost%2F@127.0.0.1/a.jar!/a",
        "s3://127.0.0.1/a",
        "http:/a"
      })
  void find_uriWithAHost_isRefused(String uri) {
    assertThatThrownBy(() -> Locator.find(URI.create(uri), loader))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("never reads settings from the network");
  }

  @Test
  void find_otherLocalScheme_goesToItsHandler() {
    assertThat(Locator.find(URI.create("jrt:/java.base/a"), loader)).hasProtocol("jrt");
  }

  private Settings load(String uri) {
    return Settings.load(URI.create(uri), loader, null);
  }

  private void assertUnreadable(String uri, String reason) {
    assertThatThrownBy(() -> load(uri))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("Cannot read the settings at", reason);
  }

  private static URLClassLoader loaderOf(Path path) throws IOException {
    return new URLClassLoader(new URL[] {path.toUri().toURL()}, null);
  }

  private Path jar(String settings) throws IOException {
    Path jar = folder.resolve("app.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("conf/"));
      zip.putNextEntry(new ZipEntry("conf/my cache.properties"));
      zip.write(settings.getBytes(UTF_8));
    }
    return jar;
  }
}
