package io.ebbcache.redis.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ebbcache.redis.rig.Counter;
import io.ebbcache.redis.rig.Gate;
import io.ebbcache.redis.rig.Managers;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.cache.Cache;

/** A node in a process of its own. It does its job, and ends when its input does. */
final class OtherJvm implements AutoCloseable {
  static final String KEY = "counter";
  static final int THREADS = 4;
  static final int INCREMENTS = 250;

  enum Job {
    /** Says "ready", waits for a line, counts, and says how many processors ran. */
    COUNT,
    /** Says "holding" from inside a processor, and stays there. */
    HOLD
  }

  private final Process process;
  private final BufferedReader output;

  OtherJvm(Job job, String uri, String lease) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                OtherJvm.class.getName(),
                job.name(),
                uri,
                lease)
            .redirectErrorStream(true)
            .start();
    output = process.inputReader(UTF_8);
  }

  /** Returns the next thing that the node says, or fails with all that it printed. */
  String hear() throws IOException {
    var noise = new StringBuilder();
    for (String line; (line = output.readLine()) != null; noise.append(line).append('\n')) {
      if (line.startsWith("> ")) {
        return line.substring(2);
      }
    }
    throw new AssertionError("The other JVM ended:\n" + noise);
  }

  void go() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }

  /** Increments the key from several threads, and returns how many processors ran. */
  static int count(Cache<String, Integer> cache) {
    var runs = new AtomicInteger();
    Stream.generate(
            () ->
                Gate.inBackground(
                    () -> {
                      for (int i = 0; i < INCREMENTS; i++) {
                        Counter.increment(cache, KEY, runs::incrementAndGet);
                      }
                      return null;
                    }))
        .limit(THREADS)
        .toList()
        .forEach(CompletableFuture::join);
    return runs.get();
  }

  public static void main(String[] arguments) {
    var input = new Scanner(System.in, UTF_8);
    try (var managers = new Managers()) {
      Cache<String, Integer> cache = managers.cache(arguments[1], "redis-lease = " + arguments[2]);
      if (Job.valueOf(arguments[0]) == Job.COUNT) {
        cache.get(KEY);
        System.out.println("> ready");
        input.nextLine();
        System.out.println("> " + count(cache));
      } else {
        Counter.increment(
            cache,
            KEY,
            () -> {
              System.out.println("> holding");
              input.nextLine();
            });
      }
    }
  }
}
