package io.ebbcache.settings;

import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ParserLawsTest {
  private static final String NUMBERS = "0|1|5|25|500|000|9999999999|.|,| |_|-|'|#|%|";
  private static final String FILES =
      "cache.|cache.a|.ttl|.ttl=1s\n|hz|hz 5\n|=|:| |\n|\r|\\|\\u|00e9|#|\"|*|.|é|\u00a0|1s|;";

  private final Random random = new Random(107);

  @Test
  void size_randomText_keepsItsLaws() {
    forRandomText(NUMBERS + "k|kb|m|mb|gib|tb|b", 4, ParserLaws::size);
  }

  @Test
  void duration_randomText_keepsItsLaws() {
    forRandomText(NUMBERS + "ms|s|m|h|w|ns|P|PT", 4, ParserLaws::duration);
  }

  @Test
  void glob_randomPatterns_agreeWithTheReference() {
    forRandomText("a|b|aab|*", 7, pattern -> ParserLaws.glob(pattern, text("a|b|aab", 10)));
  }

  @Test
  void file_randomText_keepsItsLaws() {
    forRandomText(FILES, 6, ParserLaws::file);
  }

  @Test
  void cacheName_randomText_isReadBack() {
    forRandomText(FILES, 4, ParserLaws::cacheName);
  }

  private void forRandomText(String pieces, int most, Consumer<String> law) {
    for (int i = 0; i < 2000; i++) {
      law.accept(text(pieces, most));
    }
  }

  private String text(String pieces, int most) {
    String[] choices = pieces.split("\\|", -1);
    StringBuilder text = new StringBuilder();
    for (int n = 1 + random.nextInt(most); n > 0; n--) {
      text.append(choices[random.nextInt(choices.length)]);
    }
    return text.toString();
  }
}
