package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ebbcache.EbbConfiguration;
import io.ebbcache.Jitter;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.OnOom;
import io.ebbcache.Weigher;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The configuration as a value: copying, comparing, serializing and refusing. */
final class EbbConfigurationTest {
  static List<UnaryOperator<EbbConfiguration<Object, Object>>> extras() {
    return List.of(
        each -> each.setTtl(Duration.ofMillis(1)),
        each -> each.setTti(Duration.ofMillis(1)),
        each -> each.setTtlJitter(new Jitter.Share(1)),
        each -> each.setMaxmemory(0),
        each -> each.setMaxentries(0),
        each -> each.setMaxmemoryPolicy(MaxmemoryPolicy.NOEVICTION),
        each -> each.setOnOom(OnOom.SKIP),
        each -> each.setWeigher(Weighers.ONE));
  }

  private enum Weighers implements Weigher<Object, Object> {
    ONE;

    @Override
    public long weigh(Object key, Object value) {
      return 1;
    }
  }

  @ParameterizedTest
  @MethodSource("extras")
  void extraSetting_copiedOrSerialized_survivesAndCountsInEquals(
      UnaryOperator<EbbConfiguration<Object, Object>> set) throws Exception {
    var configuration = set.apply(new EbbConfiguration<>());
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(configuration);
    }

    assertThat(configuration)
        .isNotEqualTo(new EbbConfiguration<>())
        .isEqualTo(new EbbConfiguration<>(configuration))
        .hasSameHashCodeAs(new EbbConfiguration<>(configuration))
        .isEqualTo(
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
  }

  @Test
  void equals_plainConfiguration_isSymmetric() {
    var plain = new MutableConfiguration<>();
    var ebb = new EbbConfiguration<>().setMaxentries(1);

    assertThat(ebb).isEqualTo(plain).hasSameHashCodeAs(plain);
    assertThat(plain).isEqualTo(ebb);
    assertThat(ebb).isNotEqualTo(plain.setReadThrough(true));
  }

  @Test
  void setters_valueOutOfRange_nameTheSetting() {
    var configuration = new EbbConfiguration<>();

    assertRefused("ttl", () -> configuration.setTtl(Duration.ZERO));
    assertRefused("tti", () -> configuration.setTti(Duration.ofNanos(999_999)));
    assertRefused("maxmemory", () -> configuration.setMaxmemory(-1));
    assertRefused("maxentries", () -> configuration.setMaxentries(-1));
    assertRefused("jitter", () -> configuration.setTtlJitter(new Jitter.Share(1.01)));
    assertRefused("jitter", () -> configuration.setTtlJitter(new Jitter.Share(Double.NaN)));
    assertRefused(
        "jitter", () -> configuration.setTtlJitter(new Jitter.Fixed(Duration.ofNanos(-1))));
    assertThat(configuration).isEqualTo(new EbbConfiguration<>());
  }

  private static void assertRefused(String setting, Runnable change) {
    assertThatIllegalArgumentException().isThrownBy(change::run).withMessageContaining(setting);
  }
}
