package io.ebbcache.plain;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.spring.EbbAutoConfiguration;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

/** Packs {@link PlainApplication} with Boot's own tool, without the starter, and runs the jar. */
class ExecutableJarTest {
  @TempDir Path temp;

  @Test
  void run_inAFolderWithASpace_sharesTheNestedSettingsBetweenSpringAndHibernate() throws Exception {
    Path jar = Files.createDirectory(temp.resolve("my apps")).resolve("app.jar");
    pack(jar);
    Path output = temp.resolve("output.txt");

    Process application =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                jar.toString(),
                "--spring.config.location=classpath:plain/")
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(application.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      application.destroyForcibly();
    }

    assertThat(output)
        .content()
        .containsPattern("uri: jar:nested:.*/my%20apps/app.jar/")
        .contains(
            "spring: JCacheCacheManager",
            "maxmemory: 16777216",
            "evicted: 1",
            "spring hits: 2.0",
            "hibernate hits: 1");
    assertThat(application.exitValue()).isZero();
  }

  private void pack(Path jar) throws Exception {
    String classes = locationOf(PlainApplication.class).toString();
    jar(jar, "-C", classes, "io/ebbcache/plain", "-C", classes, "plain");
    List<File> libraries = libraries();
    var repackager = new Repackager(jar.toFile());
    repackager.setMainClass(PlainApplication.class.getName());
    repackager.repackage(
        callback -> {
          for (File library : libraries) {
            callback.library(new Library(library, LibraryScope.COMPILE));
          }
        });
  }

  /** Returns the class path without this module and the starter, with folders packed as jars. */
  private List<File> libraries() throws URISyntaxException {
    List<File> libraries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      if (entry.isEmpty()
          || path.startsWith(locationOf(PlainApplication.class).getParent())
          || path.equals(locationOf(EbbAutoConfiguration.class))) {
        continue;
      }
      if (Files.isDirectory(path)) {
        path = temp.resolve("library" + libraries.size() + ".jar");
        jar(path, "-C", entry, ".");
      }
      libraries.add(path.toFile());
    }
    return libraries;
  }

  private static Path locationOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static void jar(Path file, String... contents) {
    List<String> arguments = new ArrayList<>(List.of("--create", "--file", file.toString()));
    arguments.addAll(List.of(contents));
    var tool = ToolProvider.findFirst("jar").orElseThrow();
    assertThat(tool.run(System.out, System.err, arguments.toArray(String[]::new))).isZero();
  }
}
