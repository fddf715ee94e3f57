package io.ebbcache.settings;

import java.util.Locale;

/** Removes what people put around a value: blanks, quotes and a trailing comment. */
final class Text {
  private static final String OPENING_QUOTES = "\"'“‘„";
  private static final String CLOSING_QUOTES = "\"'”’“";
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final char ZERO_WIDTH_SPACE = 0x200B;
  private static final int MAX_SHOWN = 200;

  private Text() {}

  /** Returns the value alone, in lower case. */
  static String bare(String value) {
    return unquoted(withoutComment(value)).toLowerCase(Locale.ROOT);
  }

  /** Returns the value without the blanks and quotes around it. */
  static String unquoted(String value) {
    String text = strip(value);
    int last = text.length() - 1;
    if (last > 0) {
      int quote = OPENING_QUOTES.indexOf(text.charAt(0));
      if (quote >= 0 && text.charAt(last) == CLOSING_QUOTES.charAt(quote)) {
        text = strip(text.substring(1, last));
      }
    }
    return text;
  }

  /** Returns the value stripped, and cut at a {@code #} or at another comment after a blank. */
  static String withoutComment(String value) {
    for (int i = 0; i < value.length(); i++) {
      boolean afterBlank = i > 0 && isBlank(value.charAt(i - 1));
      if (value.charAt(i) == '#' || (afterBlank && startsComment(value, i))) {
        return strip(value.substring(0, i));
      }
    }
    return strip(value);
  }

  static boolean startsComment(String text, int index) {
    char c = text.charAt(index);
    return c == '#' || c == '!' || c == ';' || text.startsWith("//", index);
  }

  static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (start < end && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Returns whether the character is invisible, as those are that web pages and editors add. */
  static boolean isBlank(char c) {
    return Character.isWhitespace(c)
        || Character.isSpaceChar(c)
        || c == BYTE_ORDER_MARK
        || c == ZERO_WIDTH_SPACE;
  }

  /** Returns the text fit for a message: in quotes, short and on one line. */
  static String quoted(String text) {
    StringBuilder shown = new StringBuilder("'");
    for (int i = 0; i < Math.min(text.length(), MAX_SHOWN); i++) {
      char c = text.charAt(i);
      shown.append(Character.isISOControl(c) ? String.format("\\u%04x", (int) c) : c);
    }
    return shown.append(text.length() > MAX_SHOWN ? "...'" : "'").toString();
  }
}
