package io.ebbcache.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the pages point to exists: files, headings and artifacts. */
class ReferenceTest {
  private static final Pattern DEPENDENCY =
      Pattern.compile("<artifactId>ebb-(.*)</artifactId>\\s*<version>(.*)</version>");

  @ParameterizedTest
  @MethodSource("io.ebbcache.manual.Page#all")
  void relativeLinks_resolve(Page page) {
    assertThat(page.links().map(URI::create).filter(link -> !link.isAbsolute()))
        .as("links in %s", page)
        .allSatisfy(link -> requireTarget(page.path(), link));
  }

  @Test
  void readme_linksToEveryPage() throws IOException {
    Path docs = Page.ROOT.resolve("docs");
    List<Path> pages =
        Page.all().stream().map(Page::path).filter(path -> path.getParent().equals(docs)).toList();

    assertThat(Page.read(Path.of("README.md")).links().map(Page.ROOT::resolve).toList())
        .containsAll(pages);
  }

  @Test
  void dependencies_nameAModuleAtThisVersion() throws IOException {
    assertThat(Snippet.in("xml").flatMap(snippet -> DEPENDENCY.matcher(snippet.text()).results()))
        .isNotEmpty()
        .allSatisfy(
            dependency -> {
              assertThat(Page.ROOT.resolve(dependency.group(1)).resolve("pom.xml")).exists();
              assertThat(dependency.group(2)).isEqualTo(System.getProperty("ebb.version"));
            });
  }

  private static void requireTarget(Path page, URI link) {
    Path target = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath());
    assertThat(target).exists();
    if (link.getFragment() != null) {
      assertThat(Page.read(target).anchors()).contains(link.getFragment());
    }
  }
}
