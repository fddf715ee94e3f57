package io.ebbcache.settings;

/**
 * A pattern for cache names, in which {@code *} stands for any text and all else for itself.
 *
 * <p>The text before the first star must start the name and the text after the last must end it.
 * Each piece between two stars is taken at its first occurrence, which leaves the most room for the
 * later ones, so nothing is ever tried twice. Pieces are found by Knuth-Morris-Pratt search, and a
 * match takes time linear in the name and the pattern.
 *
 * <p>Globs sort in the order in which they win: longer first, then the one whose first star comes
 * later, then alphabetically.
 */
final class Glob implements Comparable<Glob> {
  static final String ANY = "*";

  private final String pattern;
  private final int firstStar;
  private final int lastStar;

  /** For each index, the longest proper prefix of its piece that also ends at that index. */
  private final int[] border;

  Glob(String pattern) {
    this.pattern = pattern;
    firstStar = pattern.indexOf('*');
    lastStar = pattern.lastIndexOf('*');
    border = new int[lastStar];
    int start = firstStar + 1;
    for (int i = start; i < lastStar; i++) {
      if (pattern.charAt(i) == '*') {
        start = i + 1;
      } else if (i > start) {
        border[i] = extend(start, border[i - 1], pattern.charAt(i));
      }
    }
  }

  static boolean isGlob(String name) {
    return name.indexOf('*') >= 0;
  }

  /** Returns the name with each run of stars as one, so that {@code **} does not outrank it. */
  static String normalize(String name) {
    String shorter = name;
    while (shorter.contains("**")) {
      shorter = shorter.replace("**", ANY);
    }
    return shorter;
  }

  String pattern() {
    return pattern;
  }

  boolean matches(String name) {
    int suffix = pattern.length() - lastStar - 1;
    int end = name.length() - suffix;
    if (end < firstStar
        || !name.regionMatches(0, pattern, 0, firstStar)
        || !name.regionMatches(end, pattern, lastStar + 1, suffix)) {
      return false;
    }
    int start = firstStar + 1;
    int matched = 0;
    int next = firstStar;
    while (start <= lastStar) {
      if (pattern.charAt(start + matched) == '*') {
        start += matched + 1;
        matched = 0;
      } else if (next < end) {
        matched = extend(start, matched, name.charAt(next++));
      } else {
        return false;
      }
    }
    return true;
  }

  /** Returns how much of the piece at {@code start} is matched after one more character. */
  private int extend(int start, int matched, char c) {
    int length = matched;
    while (length > 0 && pattern.charAt(start + length) != c) {
      length = border[start + length - 1];
    }
    return pattern.charAt(start + length) == c ? length + 1 : 0;
  }

  @Override
  public int compareTo(Glob other) {
    if (pattern.length() != other.pattern.length()) {
      return other.pattern.length() - pattern.length();
    }
    return firstStar != other.firstStar
        ? other.firstStar - firstStar
        : pattern.compareTo(other.pattern);
  }
}
