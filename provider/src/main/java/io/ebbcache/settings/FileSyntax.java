package io.ebbcache.settings;

import io.ebbcache.settings.Layer.Assignment;
import java.io.IOException;
import java.io.StringReader;
import java.util.Iterator;
import java.util.Properties;

/**
 * Splits a settings file into assignments.
 *
 * <p>The syntax is that of {@link Properties}, which cannot do the splitting itself: it knows no
 * line numbers, lets the last duplicate win, and ends a key at the first colon or space, which
 * cache names contain. Here a cache's key runs on to the first separator that follows one of the
 * {@link CacheKey} words, though never past an equals sign. Escapes are left to {@code Properties}.
 */
final class FileSyntax {
  private final Layer layer;
  private final Iterator<String> lines;
  private int lineNumber;

  private FileSyntax(String source, String text) {
    layer = new Layer(source);
    lines = text.lines().iterator();
  }

  /** Returns the settings in a file's text. */
  static Layer parse(String source, String text) {
    FileSyntax file = new FileSyntax(source, text);
    while (file.lines.hasNext()) {
      String line = file.nextLine();
      if (!line.isEmpty() && !Text.startsComment(line, 0)) {
        file.addAssignment(line);
      }
    }
    return file.layer;
  }

  private String nextLine() {
    lineNumber++;
    return Text.strip(lines.next());
  }

  private void addAssignment(String line) {
    int start = lineNumber;
    int keyEnd = keyEnd(line);
    String key = Text.strip(line.substring(0, keyEnd));
    String rest = Text.strip(line.substring(keyEnd));
    String value =
        continued(rest.startsWith("=") || rest.startsWith(":") ? rest.substring(1) : rest);
    try {
      layer.add(new Assignment(unescape(withoutNameQuotes(key)), unescape(value), start));
    } catch (IOException | IllegalArgumentException e) {
      throw layer.error(key, start, "\\u needs four hex digits; write \\\\ for a backslash");
    }
  }

  /** Joins a value's lines. Comments go first, so that a backslash in one continues nothing. */
  private String continued(String firstLine) {
    StringBuilder value = new StringBuilder();
    String part = Text.withoutComment(firstLine);
    while (part.endsWith("\\") && lines.hasNext()) {
      value.append(part, 0, part.length() - 1);
      part = Text.withoutComment(nextLine());
    }
    return value.append(part).toString();
  }

  private static int keyEnd(String line) {
    boolean ofCache = Key.hasCachePrefix(line);
    int firstSeparator = line.length();
    int word = -1; // Where the text since the last dot starts, until a separator ends it.
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == '\\') {
        i++;
      } else if (c == '=') {
        return i;
      } else if (c == '.' && i >= Key.CACHE_PREFIX.length()) {
        word = i + 1;
      } else if (c == ':' || Text.isBlank(c)) {
        if (!ofCache || (word >= 0 && isCacheKey(line.substring(word, i)))) {
          return i;
        }
        firstSeparator = Math.min(firstSeparator, i);
        word = -1;
      }
    }
    return word >= 0 && isCacheKey(line.substring(word)) ? line.length() : firstSeparator;
  }

  private static boolean isCacheKey(String word) {
    return Spelling.find(word, CacheKey.values()) != null;
  }

  /** Turns {@code cache."my books".ttl} into {@code cache.my books.ttl}. */
  private static String withoutNameQuotes(String key) {
    int open = Key.CACHE_PREFIX.length();
    int close = key.lastIndexOf('.') - 1;
    boolean quoted =
        Key.hasCachePrefix(key)
            && close > open
            && key.charAt(open) == '"'
            && key.charAt(close) == '"';
    return quoted ? new StringBuilder(key).deleteCharAt(close).deleteCharAt(open).toString() : key;
  }

  private static String unescape(String text) throws IOException {
    if (text.indexOf('\\') < 0) {
      return text;
    }
    Properties decoder = new Properties();
    decoder.load(new StringReader("text=" + text));
    return decoder.getProperty("text", "");
  }
}
