package io.ebbcache.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.cache.Caching;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles each Java snippet, as statements or else as members, and runs those marked "run". */
class JavaSnippetTest {
  private static final String IMPORTS =
      """
      import io.ebbcache.*;
      import io.ebbcache.redis.*;
      import io.micrometer.core.instrument.Tags;
      import jakarta.persistence.Entity;
      import java.io.*;
      import java.net.URI;
      import java.nio.charset.*;
      import java.time.Duration;
      import java.util.*;
      import javax.cache.*;
      import javax.cache.Caching;
      import javax.cache.configuration.*;
      import javax.cache.event.*;
      import javax.cache.expiry.*;
      import org.hibernate.annotations.CacheConcurrencyStrategy;
      import org.springframework.cache.annotation.*;
      import org.springframework.cache.jcache.JCacheCacheManager;
      import org.springframework.context.annotation.Bean;
      """;

  private static final String HIBERNATE_CACHE = "@org.hibernate.annotations.Cache(";

  @TempDir Path folder;

  static Stream<Snippet> snippets() throws IOException {
    return Snippet.in("java");
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void snippet_compilesAndRuns(Snippet snippet) throws Exception {
    String asStatements = compile(snippet, "public void run() throws Exception { %s }");
    if (snippet.isMarked("run")) {
      assertThat(asStatements).as("errors in %s", snippet).isEmpty();
      run();
    } else if (!asStatements.isEmpty()) {
      assertThat(compile(snippet, "%s"))
          .as("errors in %s as members; as statements:%n%s", snippet, asStatements)
          .isEmpty();
    }
  }

  /** Returns the compiler's errors. */
  private String compile(Snippet snippet, String frame) throws IOException {
    String text = snippet.text().replace("{ ... }", "{}").replace("@Cache(", HIBERNATE_CACHE);
    String imports = text.lines().filter(line -> line.startsWith("import ")).collect(joining());
    String body = text.replaceAll("(?m)^import .*", "");
    Path source =
        Files.writeString(
            folder.resolve("Example.java"),
            "%s%s public class Example extends %s {\n%s}"
                .formatted(IMPORTS, imports, Givens.class.getName(), frame.formatted(body)));
    var output = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, output, output, "-proc:none", "-encoding", "UTF-8", source.toString());
    return status == 0 ? "" : output.toString(StandardCharsets.UTF_8);
  }

  private void run() throws Exception {
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Class<?> example = loader.loadClass("Example");
      example.getMethod("run").invoke(example.getConstructor().newInstance());
    } finally {
      Caching.getCachingProvider().close();
    }
  }
}
