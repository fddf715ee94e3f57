package io.ebbcache.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** One Markdown file of the repository. */
record Page(Path path, Node document) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private static final Parser PARSER =
      Parser.builder()
          .extensions(List.of(TablesExtension.create()))
          .includeSourceSpans(IncludeSourceSpans.BLOCKS)
          .build();

  /** A table cell: its whole text, and the pieces of it that are in backticks. */
  record Cell(String text, List<String> code) {}

  static List<Page> all() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(top, docs)
          .filter(path -> path.toString().endsWith(".md"))
          .sorted()
          .map(Page::read)
          .toList();
    }
  }

  static Page read(Path path) {
    Path file = ROOT.resolve(path).normalize();
    try {
      return new Page(file, PARSER.parse(Files.readString(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  <T extends Node> Stream<T> find(Class<T> type) {
    return find(document, type);
  }

  Stream<String> links() {
    return Stream.concat(
        find(Link.class).map(Link::getDestination), find(Image.class).map(Image::getDestination));
  }

  List<String> anchors() {
    IdGenerator ids = IdGenerator.builder().build();
    return find(Heading.class).map(heading -> ids.generateId(text(heading))).toList();
  }

  /** Returns the rows of the tables under a heading, up to the next one of its level. */
  List<List<Cell>> rowsUnder(String title) {
    Heading heading =
        find(Heading.class).filter(h -> text(h).equals(title)).findFirst().orElseThrow();
    return Stream.iterate(heading.getNext(), node -> isInSection(node, heading), Node::getNext)
        .flatMap(node -> find(node, TableBody.class))
        .flatMap(body -> find(body, TableRow.class))
        .map(row -> find(row, TableCell.class).map(Page::cell).toList())
        .toList();
  }

  @Override
  public String toString() {
    return ROOT.relativize(path).toString();
  }

  private static boolean isInSection(Node node, Heading heading) {
    return node != null && !(node instanceof Heading next && next.getLevel() <= heading.getLevel());
  }

  private static Cell cell(TableCell cell) {
    return new Cell(text(cell), find(cell, Code.class).map(Code::getLiteral).toList());
  }

  private static String text(Node parent) {
    return find(parent, Node.class).map(Page::literal).collect(Collectors.joining());
  }

  private static String literal(Node node) {
    if (node instanceof Code code) {
      return code.getLiteral();
    }
    return node instanceof Text text ? text.getLiteral() : "";
  }

  private static <T extends Node> Stream<T> find(Node root, Class<T> type) {
    List<Node> nodes = new ArrayList<>();
    collect(root, nodes);
    return nodes.stream().filter(type::isInstance).map(type::cast);
  }

  private static void collect(Node node, List<Node> nodes) {
    nodes.add(node);
    for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
      collect(child, nodes);
    }
  }
}
