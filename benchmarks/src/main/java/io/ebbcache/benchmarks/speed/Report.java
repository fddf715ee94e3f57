package io.ebbcache.benchmarks.speed;

import static java.util.stream.Collectors.joining;

import io.ebbcache.benchmarks.contestant.Contestant;
import io.ebbcache.benchmarks.report.Figures;
import io.ebbcache.benchmarks.report.MarkdownTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The results as Markdown: a table for each kind of row, and one of allocation. */
final class Report {
  private final Results results;

  Report(Results results) {
    this.results = results;
  }

  String markdown() {
    var text = new StringBuilder();
    for (Kind kind : Kind.values()) {
      List<Row> rows = results.rows().stream().filter(row -> row.kind() == kind).toList();
      text.append(section(kind.title, kind.unit, rows, columns(kind, rows)));
    }
    List<Row> headlines = results.rows().stream().filter(Row::isHeadline).toList();
    List<Column> allocation =
        results.contestants(headlines).stream().map(this::allocation).toList();
    return text + section("Allocation", "Bytes allocated per operation", headlines, allocation);
  }

  private record Column(String heading, Function<Row, String> cell) {}

  private List<Column> columns(Kind kind, List<Row> rows) {
    var columns = new ArrayList<Column>();
    results.contestants(rows).forEach(contestant -> columns.add(score(contestant)));
    kind.targets.forEach(target -> columns.add(ratio(target)));
    if (kind == Kind.MEMORY) {
      columns.add(
          new Column("Ebb (target: at most " + Target.OVERHEAD_BYTES + ")", this::overheadVerdict));
    }
    return columns;
  }

  private Column score(Contestant contestant) {
    return new Column(
        contestant.label(),
        row ->
            row.isOpenTo(contestant)
                ? perThreadCount(
                    row, threads -> Figures.figure(results.score(row, threads, contestant)))
                : "n/a");
  }

  private Column ratio(Target target) {
    return new Column(
        "%s (target: %sx)".formatted(target.label(), target.factor()),
        row ->
            perThreadCount(
                row,
                threads -> Figures.ratio(results.ratio(row, threads, target), target.factor())));
  }

  private Column allocation(Contestant contestant) {
    return new Column(
        contestant.label(),
        row ->
            perThreadCount(
                row,
                threads ->
                    Figures.figure(Math.rint(results.allocation(row, threads, contestant)))));
  }

  private String overheadVerdict(Row row) {
    double bytes = results.score(row, 1, Contestant.EBB);
    if (Double.isNaN(bytes)) {
      return Figures.NOT_MEASURED;
    }
    return bytes <= Target.OVERHEAD_BYTES ? "met" : "missed";
  }

  private String section(String title, String unit, List<Row> rows, List<Column> columns) {
    if (rows.isEmpty()) {
      return "";
    }
    var table = new MarkdownTable(line("Work", columns, Column::heading));
    rows.forEach(row -> table.add(line(row.label(), columns, column -> column.cell().apply(row))));
    Row first = rows.get(0);
    String threads =
        first.kind().isThroughput()
            ? " Threads: " + perThreadCount(first, Integer::toString) + "."
            : "";
    return "\n## %s\n\n%s.%s\n\n%s".formatted(title, unit, threads, table);
  }

  private static List<String> line(
      String label, List<Column> columns, Function<Column, String> cell) {
    var cells = new ArrayList<>(List.of(label));
    columns.forEach(column -> cells.add(cell.apply(column)));
    return cells;
  }

  private String perThreadCount(Row row, IntFunction<String> figure) {
    return results.threads(row).stream().map(figure::apply).collect(joining(" / "));
  }
}
