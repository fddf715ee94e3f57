package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.Contestant;
import io.ebbcache.benchmarks.report.Figures;
import java.util.List;

/** The headline rows as an SVG of bars, with a panel for each thread count. */
final class Chart {
  // Pixels.
  private static final int MARGIN = 16;
  private static final int HEADER = 92;
  private static final int LABEL_WIDTH = 220;
  private static final int PANEL_WIDTH = 320;
  private static final int LONGEST_BAR = 260;
  private static final int BAR_PITCH = 13;
  private static final int LEGEND_PITCH = 130;

  private final Results results;
  private final List<Row> rows;
  private final List<Contestant> contestants;
  private final StringBuilder shapes = new StringBuilder();

  private Chart(Results results) {
    this.results = results;
    this.rows = results.rows().stream().filter(Row::isHeadline).toList();
    this.contestants = results.contestants(rows);
  }

  static String svg(Results results) {
    return new Chart(results).draw();
  }

  private String draw() {
    List<Integer> threads =
        rows.stream().flatMap(row -> results.threads(row).stream()).distinct().toList();
    text(
        MARGIN,
        26,
        15,
        "Operations per microsecond (longer is better; each row has its own scale)");
    for (int i = 0; i < contestants.size(); i++) {
      int x = MARGIN + i * LEGEND_PITCH;
      bar(x, 40, BAR_PITCH, contestants.get(i), contestants.get(i).label());
    }
    for (int panel = 0; panel < threads.size(); panel++) {
      int count = threads.get(panel);
      text(left(panel), HEADER - 10, 13, count + (count == 1 ? " thread" : " threads"));
    }
    int y = HEADER;
    for (Row row : rows) {
      drawRow(row, threads, y);
      y += contestants.size() * BAR_PITCH + MARGIN;
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" font-family="sans-serif" fill="#222">
        <rect width="100%%" height="100%%" fill="#fff"/>
        %s</svg>
        """
        .formatted(left(Math.max(2, threads.size())), y, shapes);
  }

  private void drawRow(Row row, List<Integer> threads, int top) {
    text(MARGIN, top + contestants.size() * BAR_PITCH / 2 + 4, 12, row.label());
    double best =
        threads.stream()
            .flatMapToDouble(
                count -> contestants.stream().mapToDouble(each -> results.score(row, count, each)))
            .filter(Double::isFinite)
            .max()
            .orElseThrow();
    for (int panel = 0; panel < threads.size(); panel++) {
      for (int i = 0; i < contestants.size(); i++) {
        double score = results.score(row, threads.get(panel), contestants.get(i));
        int length = (int) Math.ceil(LONGEST_BAR * score / best);
        bar(left(panel), top + i * BAR_PITCH, length, contestants.get(i), Figures.figure(score));
      }
    }
  }

  private static int left(int panel) {
    return MARGIN + LABEL_WIDTH + panel * PANEL_WIDTH;
  }

  private void bar(int x, int y, int length, Contestant contestant, String caption) {
    shapes.append(
        "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"%s\"/>\n"
            .formatted(x, y, length, BAR_PITCH - 2, colour(contestant)));
    text(x + length + 5, y + BAR_PITCH - 3, 11, caption);
  }

  private void text(int x, int y, int size, String content) {
    shapes.append(
        "<text x=\"%s\" y=\"%s\" font-size=\"%s\">%s</text>\n".formatted(x, y, size, content));
  }

  private static String colour(Contestant contestant) {
    return switch (contestant) {
      case EBB -> "#0b5cad";
      case EBB_CACHED -> "#56b4e9";
      case CAFFEINE -> "#8c6d46";
      case EHCACHE -> "#a6a6a6";
      case CACHE2K -> "#e69f00";
    };
  }
}
