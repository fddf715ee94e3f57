package io.ebbcache.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource({
    "*, '', true",
    "com.acme.*, com.acme.Book.authors, true",
    "com.acme.*, comXacme.Book, false",
    "*##NaturalId, Book##NaturalId, true",
    "a*a, a, false",
    "*ab*b, ab, false",
    "*aabaac*, aabaabaac, true",
    "Book*, books, false",
    "x?*, xy, false",
    "[ab]*, a, false"
  })
  void matches_starIsTheOnlyWildcard(String pattern, String name, boolean expected) {
    assertThat(new Glob(pattern).matches(name)).isEqualTo(expected);
  }

  /** A matcher that backtracks, or searches naively, would take hours over these. */
  @Test
  void matches_worstCaseForOtherMatchers_finishes() {
    String name = "a".repeat(4_000_000);
    assertThat(new Glob("*" + "a".repeat(1_000_000) + "b*").matches(name)).isFalse();
    assertThat(new Glob("*a".repeat(500_000) + "*b*").matches(name)).isFalse();
  }
}
