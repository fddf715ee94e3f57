package io.ebbcache.manual;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;

/**
 * A fenced block of a page.
 *
 * @param words what follows the opening fence: the language, then any marks
 */
record Snippet(String place, List<String> words, String text) {
  /** Returns the blocks in a language, except those marked {@code sketch}. */
  static Stream<Snippet> in(String language) throws IOException {
    return Page.all().stream()
        .flatMap(page -> page.find(FencedCodeBlock.class).map(block -> of(page, block)))
        .filter(snippet -> snippet.words.get(0).equals(language) && !snippet.isMarked("sketch"));
  }

  private static Snippet of(Page page, FencedCodeBlock block) {
    int line = block.getSourceSpans().get(0).getLineIndex() + 1;
    return new Snippet(page + ":" + line, List.of(block.getInfo().split(" ")), block.getLiteral());
  }

  boolean isMarked(String mark) {
    return words.contains(mark);
  }

  @Override
  public String toString() {
    return place;
  }
}
