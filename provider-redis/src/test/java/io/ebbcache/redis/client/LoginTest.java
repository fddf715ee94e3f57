package io.ebbcache.redis.client;

import static io.ebbcache.redis.rig.Counter.increment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import javax.cache.CacheException;
import javax.cache.expiry.CreatedExpiryPolicy;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NeedsServer
class LoginTest {
  private static final String SECRET = "hunter2";

  @RegisterExtension final Managers managers = new Managers();

  @Test
  void put_passwordInTheUriOrItsOwnKey_logsIn() {
    Server server = managers.closeLater(Server.start("requirepass \"p@:/+%#é\""));

    managers.cache("redis://:p@:/+%25%23é@" + server.address()).put("a", 1);

    assertThat(managers.cache(server.uri(), "redis-password = p@:/+%#é").get("a")).isEqualTo(1);
  }

  @Test
  void get_withoutThePassword_saysWhereToGiveIt() {
    Server server = managers.closeLater(Server.start("requirepass " + SECRET));

    assertThatThrownBy(() -> managers.cache(server.uri()).get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll(server.address(), "redis-password");
  }

  @Test
  void get_passwordRefused_saysSoAndRecoversOnceItIsAccepted() {
    Server server = managers.closeLater(Server.start("user app on >other ~* +@all"));
    EbbCache<String, Integer> cache =
        managers.cache("redis://app:" + SECRET + "@" + server.address());

    assertThatThrownBy(() -> cache.get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll(server.address(), "refused the user or password");

    server.call("ACL", "SETUSER", "app", ">" + SECRET);
    Await.untilPasses(() -> cache.put("a", 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"requirepass other", "rename-command AUTH \"\"", "# No password."})
  void password_thatIsRefused_showsNowhere(String configuration) {
    Server server = managers.closeLater(Server.start(configuration));
    EbbCache<String, Integer> cache =
        managers.cache(
            "redis://:" + SECRET + "@" + server.address(),
            "cache.*.management = true",
            "cache.*.statistics = true");

    String shown =
        Throwables.getStackTrace(catchThrowable(() -> cache.get("a")))
            + cache
            + cache.info()
            + cache.getCacheManager()
            + cache.getCacheManager().getURI()
            + ManagementFactory.getPlatformMBeanServer().queryNames(null, null)
            + Thread.getAllStackTraces().keySet();

    assertThat(shown)
        .contains("refused the user or password", "io.ebbcache:")
        .doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"redis://:hunter2@", "redis://app:hunter2", "redis://:hunter2%@h", "hunter2"})
  void open_malformedUri_quotesNoneOfIt(String uri) {
    assertThat(Throwables.getStackTrace(catchThrowable(() -> managers.open(uri))))
        .contains("redis-uri")
        .doesNotContain(SECRET);
  }

  @Test
  void everyOperation_asTheManualsUser_isAllowed() {
    Server server = managers.closeLater(Server.start());
    ManualsUser.createOn(server);
    String uri = ManualsUser.logInTo(server.uri()) + "/1";
    EbbCache<String, Integer> idle = managers.cache(uri, "cache.*.ttl = 2h", "cache.*.tti = 1h");
    EbbCache<String, Integer> near =
        managers.cache(
            new EbbConfiguration<String, Integer>()
                .setExpiryPolicyFactory(
                    CreatedExpiryPolicy.factoryOf(javax.cache.expiry.Duration.ONE_DAY)),
            uri,
            "cache.*.near-cache = true");

    idle.putAll(Map.of("a", 1, "b", 2, "c", 3));
    assertThat(idle.get("a")).isEqualTo(1);
    assertThat(near.getAndPut("a", 4)).isEqualTo(1);
    assertThat(near.get("a")).isEqualTo(4);
    assertThat(idle.getAndRemove("b")).isEqualTo(2);
    assertThat(idle.remove("c")).isTrue();
    assertThat(idle.persist("a")).isTrue();
    assertThat(idle.expire("a", Duration.ofHours(1))).isTrue();
    assertThat(idle).hasSize(1);
    assertThat(idle.info().keys()).isEqualTo(1);
    increment(idle, "a", idle::clear);
    Await.until(() -> server.info("tracking_clients").equals("1"));

    assertThat(ManualsUser.denialsOn(server)).isEmpty();
  }

  @Test
  void put_outsideTheUsersNamespace_namesTheCause() {
    Server server = managers.closeLater(Server.start());
    ManualsUser.createOn(server);
    EbbCache<String, Integer> cache =
        managers.cache(ManualsUser.logInTo(server.uri()), "redis-namespace = other");

    assertThatThrownBy(() -> cache.put("a", 1)).hasMessageContainingAll(server.address(), "NOPERM");
  }
}
