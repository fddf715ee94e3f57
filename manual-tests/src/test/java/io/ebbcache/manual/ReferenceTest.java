package io.ebbcache.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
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
    var softly = new SoftAssertions();
    for (URI link : page.links().map(URI::create).filter(uri -> !uri.isAbsolute()).toList()) {
      Path target =
          link.getPath().isEmpty() ? page.path() : page.path().resolveSibling(link.getPath());
      softly.assertThat(target).as("%s in %s", link, page).exists();
      if (link.getFragment() != null && Files.exists(target)) {
        softly
            .assertThat(Page.read(target).anchors())
            .as("%s in %s", link, page)
            .contains(link.getFragment());
      }
    }
    softly.assertAll();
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
}
