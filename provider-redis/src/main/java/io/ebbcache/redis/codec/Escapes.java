package io.ebbcache.redis.codec;

import java.util.HexFormat;

/** Writes text so that it survives UTF-8 and cannot be taken for a key's punctuation. */
final class Escapes {
  private static final HexFormat HEX = HexFormat.of();

  private Escapes() {}

  /** Tells whether UTF-8 can hold the text: it turns half a surrogate pair into a question mark. */
  static boolean isWellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (isUnpaired(text, i)) {
        return false;
      }
    }
    return true;
  }

  /** Replaces each of {@code ~()} and each unpaired surrogate with a tilde and four hex digits. */
  static String escape(String text) {
    var out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '~' || c == '(' || c == ')' || isUnpaired(text, i)) {
        out.append('~').append(HEX.toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  static String unescape(String text) {
    var out = new StringBuilder(text.length());
    int from = 0;
    for (int at = text.indexOf('~'); at >= 0; at = text.indexOf('~', from)) {
      out.append(text, from, at).append((char) HexFormat.fromHexDigits(text, at + 1, at + 5));
      from = at + 5;
    }
    return out.append(text, from, text.length()).toString();
  }

  private static boolean isUnpaired(String text, int i) {
    char c = text.charAt(i);
    if (!Character.isSurrogate(c)) {
      return false;
    }
    return Character.isHighSurrogate(c)
        ? i + 1 == text.length() || !Character.isLowSurrogate(text.charAt(i + 1))
        : i == 0 || !Character.isHighSurrogate(text.charAt(i - 1));
  }
}
