package io.ebbcache.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A table of labelled figures, padded so that it also reads well in a terminal. */
public final class MarkdownTable {
  private final List<List<String>> lines = new ArrayList<>();

  /** Starts a table with these column headings. */
  public MarkdownTable(List<String> headings) {
    add(headings);
  }

  /** Adds a line with one cell for each column. */
  public void add(List<String> cells) {
    lines.add(List.copyOf(cells));
  }

  @Override
  public String toString() {
    int[] widths =
        IntStream.range(0, lines.get(0).size())
            .map(
                column ->
                    lines.stream().mapToInt(line -> line.get(column).length()).reduce(3, Math::max))
            .toArray();
    var text = new StringBuilder(format(lines.get(0), widths));
    for (int column = 0; column < widths.length; column++) {
      text.append("|-").append("-".repeat(widths[column])).append(column == 0 ? "-" : ":");
    }
    text.append("|\n");
    lines.stream().skip(1).forEach(line -> text.append(format(line, widths)));
    return text.toString();
  }

  private static String format(List<String> cells, int[] widths) {
    var text = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - cell.length());
      text.append("| ").append(column == 0 ? cell + padding : padding + cell).append(' ');
    }
    return text.append("|\n").toString();
  }
}
