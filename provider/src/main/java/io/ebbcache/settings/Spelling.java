package io.ebbcache.settings;

import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Matches words to enum constants whatever their case, hyphens and underscores. */
final class Spelling {
  private Spelling() {}

  /** Returns the constant as the manual spells it. */
  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the constants as a list to show in a message. */
  static String list(Enum<?>[] constants) {
    StringJoiner list = new StringJoiner(", ");
    for (Enum<?> constant : constants) {
      list.add(of(constant));
    }
    return list.toString();
  }

  /** Returns the constant that the word spells, or null. */
  static <E extends Enum<E>> @Nullable E find(String word, E[] constants) {
    String letters = letters(word);
    for (E constant : constants) {
      if (letters(constant.name()).equals(letters)) {
        return constant;
      }
    }
    return null;
  }

  /** Returns the constant that the word misses by a slip of the finger, or null. */
  static <E extends Enum<E>> @Nullable E nearest(String word, E[] constants) {
    String letters = letters(word);
    for (int slips = 0; slips <= 2; slips++) {
      for (E constant : constants) {
        String right = letters(constant.name());
        // One slip in three letters: any more, and short keys would resemble unrelated words.
        if (slips <= right.length() / 3 && isWithin(slips, letters, 0, right, 0)) {
          return constant;
        }
      }
    }
    return null;
  }

  private static String letters(String word) {
    return word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
  }

  /** Returns whether so many wrong, missing, extra or swapped letters explain the two tails. */
  private static boolean isWithin(int slips, String a, int i, String b, int j) {
    while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
      i++;
      j++;
    }
    if (i == a.length() || j == b.length()) {
      return (a.length() - i) + (b.length() - j) <= slips;
    }
    if (slips == 0) {
      return false;
    }
    boolean swapped = a.regionMatches(i, b, j + 1, 1) && a.regionMatches(i + 1, b, j, 1);
    return isWithin(slips - 1, a, i + 1, b, j + 1)
        || isWithin(slips - 1, a, i + 1, b, j)
        || isWithin(slips - 1, a, i, b, j + 1)
        || (swapped && isWithin(slips - 1, a, i + 2, b, j + 2));
  }
}
