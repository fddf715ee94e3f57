package io.ebbcache.redis.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.cache.CacheException;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The server and the client each have a self-signed certificate for 127.0.0.1. */
@NeedsServer
class TlsTest {
  private static final String PASSWORD = "changeit";

  @TempDir static Path dir;

  @RegisterExtension final Managers managers = new Managers();
  private final Server server =
      managers.closeLater(
          Server.start(
              "tls-port $FREE_PORT",
              "tls-cert-file " + dir.resolve("server.pem"),
              "tls-key-file " + dir.resolve("server.key"),
              "tls-ca-cert-file " + dir.resolve("client.pem"),
              "tls-auth-clients no"));
  private final Object port = ((List<?>) server.call("CONFIG", "GET", "tls-port")).get(1);
  private final String uri = "rediss://" + Server.HOST + ":" + port;
  private final String trustServer = "redis-tls-ca = " + dir.resolve("server.pem");
  private final String keystore = "redis-tls-keystore = " + dir.resolve("client.p12");

  @BeforeAll
  static void makeCertificates() throws Exception {
    for (String name : List.of("server", "client")) {
      Path file = dir.resolve(name + ".p12");
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      command.addAll(
          List.of("-genkeypair", "-keyalg", "EC", "-alias", name, "-dname", "CN=" + name));
      command.addAll(List.of("-ext", "san=ip:" + Server.HOST));
      command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
      Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
      String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
      assertThat(keytool.waitFor()).as(said).isZero();
      KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
      writePem(name + ".pem", "CERTIFICATE", store.getCertificate(name).getEncoded());
      writePem(
          name + ".key", "PRIVATE KEY", store.getKey(name, PASSWORD.toCharArray()).getEncoded());
    }
  }

  private static void writePem(String file, String kind, byte[] bytes) throws IOException {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
    Files.write(
        dir.resolve(file),
        List.of("-----BEGIN " + kind + "-----", body, "-----END " + kind + "-----"));
  }

  @Test
  void get_trustedServer_worksWithTheNearCacheToo() {
    EbbCache<String, byte[]> near =
        managers.cache(
            uri, trustServer, "cache.*.near-cache = true", "cache.*.near-cache-ttl = 1h");
    EbbCache<String, byte[]> other = managers.cache(uri, trustServer);
    other.put("a", new byte[1 << 20]);
    Await.until(() -> server.info("tracking_clients").equals("1"));
    assertThat(near.get("a")).hasSize(1 << 20);

    other.remove("a");

    Await.until(() -> near.get("a") == null);
  }

  @Test
  void get_serverThatIsNotTrusted_isRefused() {
    assertHandshakeFails(managers.cache(uri));
    assertHandshakeFails(managers.cache(uri, "redis-tls-ca = " + dir.resolve("client.pem")));
  }

  @Test
  void get_certificateForAnotherHost_isRefused() {
    assertHandshakeFails(managers.cache("rediss://localhost:" + port, trustServer));
  }

  @Test
  void put_serverThatWantsACertificate_needsTheKeystore() {
    server.call("CONFIG", "SET", "tls-auth-clients", "yes");
    EbbCache<String, Integer> known =
        managers.cache(uri, trustServer, keystore, "redis-tls-keystore-password = " + PASSWORD);

    known.put("a", 1);

    assertThat(known.get("a")).isEqualTo(1);
    assertThatThrownBy(() -> managers.cache(uri, trustServer).get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("Cannot connect");
  }

  @Test
  void get_plainUriForATlsPort_failsToConnect() {
    assertThatThrownBy(() -> managers.cache(uri.replace("rediss", "redis")).get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("Cannot connect");
  }

  @Test
  void open_fileThatCannotBeRead_namesItsKey() {
    assertThatThrownBy(() -> managers.open(uri, "redis-tls-ca = " + dir.resolve("absent.pem")))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("redis-tls-ca", "absent.pem");
    assertThatThrownBy(() -> managers.open(uri, keystore, "redis-tls-keystore-password = hunter2"))
        .hasMessageContainingAll("redis-tls-keystore", "client.p12")
        .hasMessageNotContaining("hunter2");
  }

  private static void assertHandshakeFails(EbbCache<Object, Object> cache) {
    assertThatThrownBy(() -> cache.get("a"))
        .isInstanceOf(CacheException.class)
        .hasCauseInstanceOf(SSLHandshakeException.class);
  }
}
