package io.ebbcache.settings;

import static io.ebbcache.settings.Samples.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.MaxmemoryPolicy;
import java.time.Duration;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSyntaxTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "KEY=10m",
        "KEY 10m",
        "KEY: 10m",
        "\t KEY\t=\t10m \t",
        "KEY\u00a0=\u00a010\u00a0m\u00a0",
        "\uFEFFKEY = 10m\r\n",
        "\uFEFF# first\r\n\r\nKEY = 10m\r\n",
        "! one\r; two\r// three\rKEY = 10m",
        "KEY = \"10m\"",
        "KEY '10m' # why",
        "KEY = “10m”",
        "KEY = 10m# why",
        "KEY = 10m ; why",
        "KEY 10m // was cache.b.ttl = 5",
        "KEY = 10m # see C:\\users\\",
        "KEY = \\\n    10m",
        "KEY = \\u00310m",
        "KEY = 10m\nKEY = \"10M\""
      })
  void parse_asPeopleSaveIt_givesTheSameValue(String text) {
    assertThat(file(text.replace("KEY", "maxmemory")).manager().maxmemory()).isEqualTo(10_000_000);
    Settings settings = file(text.replace("KEY", "cache.a.ttl"));
    assertThat(settings.declaredCaches()).containsExactly("a");
    assertThat(settings.forCache("a").ttl()).isEqualTo(Duration.ofMinutes(10));
  }

  @Test
  void parse_backslashEndsAComment_keepsTheNextLine() {
    assertThat(file("maxentries = 1 # in C:\\\nhz = 50").manager().hz()).isEqualTo(50);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "shop#1 | shop#1",
        "shop#2 # why | shop#2",
        "!shop ; why | !shop",
        "\"#a ;b\" # why | #a ;b"
      })
  void parse_commentMarkInsideAValue_keepsTheWholeValue(String written, String value) {
    RedisSettings redis =
        file("store = redis\nredis-uri = redis://127.0.0.1\n"
                + ("redis-namespace = " + written + "\nredis-password = " + written))
            .redis()
            .orElseThrow();

    assertThat(redis.namespace()).isEqualTo(value);
    assertThat(redis.password()).isEqualTo(new Secret(value));
  }

  @Test
  void parse_linesFromRedisConf_apply() {
    ManagerSettings manager =
        file("# maxmemory <bytes>\nmaxmemory 256mb\nmaxmemory-policy allkeys-lru\nhz 20").manager();
    assertThat(manager.maxmemory()).isEqualTo(256L << 20);
    assertThat(manager.maxmemoryPolicy()).isEqualTo(MaxmemoryPolicy.ALLKEYS_LRU);
    assertThat(manager.hz()).isEqualTo(20);
  }

  @Test
  void parse_anyCase_mattersOnlyInCacheNames() {
    Settings settings = file("MAXMEMORY_POLICY = Volatile-TTL\nCACHE.Books.storeByValue = NO");
    assertThat(settings.manager().maxmemoryPolicy()).isEqualTo(MaxmemoryPolicy.VOLATILE_TTL);
    assertThat(settings.forCache("Books").storeByValue()).isFalse();
    assertThat(settings.forCache("books").storeByValue()).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "com.acme.Book.authors",
        "Outer$Inner",
        "a#b",
        "Book##NaturalId",
        "a #b",
        "default",
        "a:b",
        "my books",
        "bücher",
        "書籍",
        "ttl",
        "ttl b",
        "a.ttl",
        "cache.a",
        "x?\"",
        "a;b"
      })
  void parse_anyCacheName_needsNoEscapes(String name) {
    for (String separator : new String[] {"=", " = ", " ", ": "}) {
      Settings settings = file("cache." + name + ".tti" + separator + "5s");
      assertThat(settings.declaredCaches()).containsExactly(name);
      assertThat(settings.forCache(name).tti()).isEqualTo(Duration.ofSeconds(5));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a\\=b, a=b",
    "a\\:b\\ c, a:b c",
    "b\\u00fccher, bücher",
    "\"a b\", a b",
    "\\\"a\\\", \"a\""
  })
  void parse_escapedOrQuotedName_isDecoded(String written, String name) {
    assertThat(file("cache." + written + ".ttl = 5s").declaredCaches()).containsExactly(name);
  }

  @Test
  void parse_duplicatesThatDisagree_namesBothLines() {
    assertThatThrownBy(() -> file("maxmemory = 1gb\n\nMaxMemory 2gb"))
        .isInstanceOf(CacheException.class)
        .hasMessage(
            "Bad setting 'MaxMemory' in file:/app/ebb.properties, line 3:"
                + " it is '2gb' here but '1gb' in line 1; keep one of them");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          maxmemroy = 1mb          | maxmemroy          | did you mean 'maxmemory'?
          ebb.maxmemory = 1mb      | ebb.maxmemory      | did you mean 'maxmemory'?
          cache.a.tll = 1m         | cache.a.tll        | did you mean 'cache.a.ttl'?
          cache.a.tll 1m           | cache.a.tll        | did you mean 'cache.a.ttl'?
          cache.a.size = 1         | cache.a.size       | a cache's keys are ttl, tti,
          cache.a.hz = 1           | cache.a.hz         | for the whole manager
          cache.ttl = 1m           | cache.ttl          | cache.*.ttl for every cache
          cache..ttl = 1m          | cache..ttl         | cache.<name>.ttl
          ttl = 1m                 | ttl                | cache.*.ttl for every cache
          port 6379                | port               | the keys are maxmemory,
          [cache]                  | [cache]            | the keys are maxmemory,
          maxmemory =              | maxmemory          | an empty value is not a size
          cache.a b.ttl            | cache.a b.ttl      | an empty value is not a duration
          cache.a.ttl = 600        | cache.a.ttl        | '600' is not a duration
          cache.a\\u12.ttl = 1m    | cache.a\\u12.ttl   | four hex digits
          maxentries = 1;hz = 5    | maxentries         | is not a count
          hz = 0                   | hz                 | from 1 to 500
          hz = 501                 | hz                 | from 1 to 500
          maxmemory-samples = 65   | maxmemory-samples  | from 1 to 64
          auto-create = maybe      | auto-create        | true or false
          expiry-clock = fast      | expiry-clock       | exact, cached
          cache.a.on-oom = drop    | cache.a.on-oom     | throw, skip
          store = disk             | store              | heap, redis
          """)
  void parse_mistake_namesTheFileLineKeyAndRemedy(String line, String key, String remedy) {
    assertThatThrownBy(() -> file("# first\n" + line))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll(Samples.LOCATION + ", line 2", "'" + key + "'", remedy);
  }

  @ParameterizedTest
  @CsvSource({
    "redis-uri = redis://me:secret #1@127.0.0.1, malformed",
    "requirepass secret, no such"
  })
  void parse_refusedLineWithAPassword_doesNotShowIt(String line, String reason) {
    assertThatThrownBy(() -> file(line))
        .hasMessageContaining(reason)
        .hasMessageNotContaining("secret");
  }
}
