package io.ebbcache.value;

import java.util.HashMap;
import java.util.Map;

/**
 * Notices when one object with {@code writeReplace} might be copied twice.
 *
 * <p>A stream shows only the replacement of an object that it finds in a field, and makes a fresh
 * one for each stream. Such a hidden original cannot be matched with the same object met elsewhere
 * in the graph. But its replacements are of one class, so it is enough to watch for a class that
 * comes from two sources.
 */
final class Replacements {
  private enum Source {
    KNOWN_ORIGINALS,
    SEVERAL
  }

  private final Map<String, Object> sourceByClass = new HashMap<>();
  private final GraphCopy graph;

  Replacements(GraphCopy graph) {
    this.graph = graph;
  }

  /** Notes the class that replaces an object whose identity the graph knows. */
  void known(String replacementClass) {
    Object earlier = sourceByClass.put(replacementClass, Source.KNOWN_ORIGINALS);
    if (earlier != null && earlier != Source.KNOWN_ORIGINALS) {
      throw graph.startOver();
    }
  }

  /** Notes a part that a stream found, and tells whether it matters if that is a replacement. */
  boolean isSuspect(Object part, SerialPipe finder) {
    Class<?> type = part.getClass();
    if (type.isArray() || SerialView.standsForValue(type)) {
      return false;
    }
    return sourceByClass.merge(type.getName(), finder, (a, b) -> a == b ? a : Source.SEVERAL)
        == Source.SEVERAL;
  }
}
