package io.ebbcache.settings;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;

/** Holds each parser to its {@link ParserLaws}, in a class of its own so that it gets a JVM. */
final class SettingsFuzz {
  private SettingsFuzz() {}

  static class Sizes {
    @FuzzTest
    void size_anyText_keepsItsLaws(FuzzedDataProvider data) {
      ParserLaws.size(data.consumeRemainingAsString());
    }
  }

  static class Durations {
    @FuzzTest
    void duration_anyText_keepsItsLaws(FuzzedDataProvider data) {
      ParserLaws.duration(data.consumeRemainingAsString());
    }
  }

  static class Globs {
    @FuzzTest
    void matches_anyPatternAndName_agreesWithTheReference(FuzzedDataProvider data) {
      ParserLaws.glob(data.consumeString(40), data.consumeString(80));
    }
  }

  static class Files {
    @FuzzTest
    void parse_anyText_keepsItsLaws(FuzzedDataProvider data) {
      String name = data.consumeString(30);
      String text = data.consumeRemainingAsString();
      ParserLaws.cacheName(name);
      ParserLaws.file(text);
      ParserLaws.file("cache." + name + ".ttl-jitter = " + text);
    }
  }
}
