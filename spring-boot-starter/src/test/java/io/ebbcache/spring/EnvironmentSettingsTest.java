package io.ebbcache.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.mock.env.MockEnvironment;

class EnvironmentSettingsTest {
  private final MockEnvironment environment = new MockEnvironment();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "*",
        "com.acme.*",
        "com.acme.Book",
        "Outer$Inner",
        "Book##NaturalId",
        "users:byId",
        "café",
        "two words",
        "byte[]s",
        "ttl",
        "2024"
      })
  void read_oddCacheName_keepsItWithOrWithoutBrackets(String name) throws IOException {
    yaml("{ebb: {cache: {'%s': {ttl: 1m}, '[%s]': {tti: 2m}}}}".formatted(name, name));

    assertThat(read())
        .containsOnly(entry("cache." + name + ".ttl", "1m"), entry("cache." + name + ".tti", "2m"));
  }

  @Test
  void read_namesThatBootTakesForOne_keepsThemApart() throws IOException {
    yaml("{ebb: {cache: {Book: {ttl: 1m}, book: {ttl: 2m}, bo-ok: {ttl: 3m}}}}");

    assertThat(read()).containsOnlyKeys("cache.Book.ttl", "cache.book.ttl", "cache.bo-ok.ttl");
  }

  @Test
  void read_oneKeySpelledDifferentlyInTwoSources_takesTheStronger() throws IOException {
    properties(Map.of("ebb.maxmemoryPolicy", "allkeys-lru", "ebb.cache[*].ttl_jitter", "5%"));
    yaml("{ebb: {maxmemory-policy: nonsense, cache: {'*': {ttl-jitter: '${unset}'}}}}");

    assertThat(read().values()).containsExactlyInAnyOrder("allkeys-lru", "5%");
  }

  @ParameterizedTest
  @CsvSource({
    "EBB_MAXMEMORY, maxmemory",
    "EBB_MAXMEMORY_SAMPLES, maxmemory-samples",
    "EBB_MAXMEMORYSAMPLES, maxmemorysamples",
    "EBB_CACHE_MAXENTRIES, cache.*.maxentries",
    "EBB_CACHE_BOOKS_MAXENTRIES, cache.books.maxentries",
    "EBB_CACHE_ORG_SHOP_MAX_ENTRIES, cache.org.shop.maxentries",
    "EBB_CACHE_userProfiles_MAXENTRIES, cache.userProfiles.maxentries",
    "EBB_CACHE_BY_ISBN_MAXENTRIES, cache.by-isbn.maxentries"
  })
  void read_environmentVariable_findsItsKey(String variable, String key) {
    variables(Map.of(variable, "7"));
    properties(Map.of("spring.cache.cache-names", "by-isbn"));

    assertThat(read()).containsOnly(entry(key, "7"));
  }

  @Test
  void read_variableForACacheNamedInYaml_overridesIt() throws IOException {
    variables(Map.of("EBB_CACHE_COM_ACME_BOOK_MAXMEMORY_POLICY", "volatile-ttl"));
    yaml("{ebb: {cache: {com.acme.Book: {maxmemory-policy: allkeys-lru}}}}");

    assertThat(read()).containsOnly(entry("cache.com.acme.Book.maxmemory-policy", "volatile-ttl"));
  }

  @Test
  void read_variableThatIsNoSetting_stillFeedsAPlaceholder() throws IOException {
    variables(Map.of("EBB_SIZE", "32mb", "EBB_SERVICE_PORT", "8080"));
    yaml("{ebb: {maxmemory: '${EBB_SIZE}', cache: }}");

    assertThat(read()).containsOnly(entry("maxmemory", "32mb"));
  }

  @ParameterizedTest
  @CsvSource({
    "ebb.maxmemroy, 1mb, did you mean 'maxmemory'",
    "ebb.ttl, 1m, cache.*.ttl",
    "ebb.cache.books.tll, 1m, cache.books.ttl",
    "ebb.caches.books.ttl, 1m, cache.<name>.ttl",
    "ebb.cache.books.ttl, 10, with a unit",
    "ebb.maxmemory-policy, lru, allkeys-lru",
    "ebb.maxmemory, ${unset}, Could not resolve placeholder"
  })
  void read_mistake_failsWithThePropertyAndAdvice(String name, String value, String advice) {
    properties(Map.of(name, value));

    assertThatThrownBy(this::read)
        .isInstanceOf(InvalidConfigurationPropertyValueException.class)
        .hasMessageContainingAll(name, advice);
  }

  @Test
  void read_packagesAsAList_takesTheStrongestListWhole() throws IOException {
    yaml("{ebb: {redis-allowed-packages: [com.acme, org.acme]}}");
    yaml("{ebb: {redis-allowed-packages: [a, b, c]}}");

    assertThat(read()).containsOnly(entry("redis-allowed-packages", "com.acme,org.acme"));
  }

  @ParameterizedTest
  @CsvSource({
    "redis-uri, http://:s3cret@127.0.0.1, not a Redis URI",
    "redis-uri, redis://:s3cret@${unset}, 'unset'",
    "redis-password, s3cret${unset}, 'unset'",
    "redis-url, redis://:s3cret@127.0.0.1, redis-uri",
    "redis-pasword, s3cret, redis-password"
  })
  void read_mistakeNearAPassword_namesThePlaceButNotTheValue(
      String key, String value, String advice) throws IOException {
    yaml("{ebb: {%s: '%s'}}".formatted(key, value));

    // For this type Boot would look the value up and print it.
    assertThatThrownBy(this::read)
        .isNotInstanceOf(InvalidConfigurationPropertyValueException.class)
        .hasMessageContainingAll("ebb." + key, "1:", advice)
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  private Properties read() {
    return new EnvironmentSettings(environment).properties();
  }

  private void yaml(String text) throws IOException {
    new YamlPropertySourceLoader()
        .load(
            "yaml" + environment.getPropertySources().size(),
            new ByteArrayResource(text.getBytes(UTF_8)))
        .forEach(environment.getPropertySources()::addLast);
  }

  private void properties(Map<String, Object> properties) {
    environment.getPropertySources().addLast(new MapPropertySource("properties", properties));
  }

  private void variables(Map<String, Object> variables) {
    environment.getPropertySources().addLast(new SystemEnvironmentPropertySource("env", variables));
  }
}
