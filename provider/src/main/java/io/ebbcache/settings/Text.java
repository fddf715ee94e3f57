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

  /** Returns a number or a word alone, in lower case. Neither can hold a {@code #}. */
  static String bare(String value) {
    int hash = value.indexOf('#');
    return unquoted(withoutComment(hash < 0 ? value : value.substring(0, hash)))
        .toLowerCase(Locale.ROOT);
  }

  /** Returns the value without the blanks and quotes around it. */
  static String unquoted(String value) {
    String text = strip(value);
    int last = text.length() - 1;
    return last > 0 && closingQuote(text, last) == last ? strip(text.substring(1, last)) : text;
  }

  /** Returns the first index from this one on that closes the text's opening quote, or -1. */
  private static int closingQuote(String text, int from) {
    int quote = text.isEmpty() ? -1 : OPENING_QUOTES.indexOf(text.charAt(0));
    return quote < 0 ? -1 : text.indexOf(CLOSING_QUOTES.charAt(quote), from);
  }

  /** Returns the value stripped, and cut at a comment, which is never inside a word or quotes. */
  static String withoutComment(String value) {
    String text = strip(value);
    for (int i = closingQuote(text, 1) + 1; i < text.length(); i++) {
      if (i == 0 ? text.charAt(0) == '#' : isBlank(text.charAt(i - 1)) && startsComment(text, i)) {
        return strip(text.substring(0, i));
      }
    }
    return text;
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
