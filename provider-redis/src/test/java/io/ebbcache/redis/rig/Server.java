package io.ebbcache.redis.rig;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import redis.clients.jedis.Connection;
import redis.clients.jedis.util.SafeEncoder;

/** A process of the first redis-server or valkey-server on the PATH, listening on loopback. */
public final class Server implements AutoCloseable {
  public static final String HOST = "127.0.0.1";
  public static final String MISSING = "neither redis-server nor valkey-server is on the PATH";

  private static final Optional<Path> PROGRAM =
      Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
          .flatMap(dir -> Stream.of(Path.of(dir, "redis-server"), Path.of(dir, "valkey-server")))
          .filter(Files::isExecutable)
          .findFirst();

  private final Path dir;
  private final List<String> options;
  private final Thread stopAtExit = new Thread(this::discard);
  private int port;
  private volatile Process process;

  /** Returns whether there is a server to start, and says so if not. With CI=true it must be. */
  public static boolean isAvailableFor(String tests) {
    if (PROGRAM.isEmpty()) {
      if (Boolean.parseBoolean(System.getenv("CI"))) {
        throw new IllegalStateException("CI=true, but " + MISSING);
      }
      System.err.println("Skipping " + tests + ": " + MISSING);
    }
    return PROGRAM.isPresent();
  }

  /** Starts a server with lines of redis.conf, in which {@code $FREE_PORT} is another free port. */
  public static Server start(String... configuration) {
    return new Server(List.of(), configuration);
  }

  static Server startSentinel(String... configuration) {
    return new Server(List.of("--sentinel"), configuration);
  }

  private Server(List<String> options, String[] configuration) {
    this.options = options;
    try {
      dir = Files.createTempDirectory("ebb-redis");
      Runtime.getRuntime().addShutdownHook(stopAtExit);
      // Another process can take a free port before the server does.
      for (int attempt = 0; attempt < 3; attempt++) {
        port = freePort();
        List<String> lines = new ArrayList<>(List.of("bind " + HOST, "port " + port));
        if (options.isEmpty()) {
          lines.addAll(List.of("save \"\"", "repl-diskless-sync-delay 0"));
        }
        for (String line : configuration) {
          lines.add(line.replace("$FREE_PORT", String.valueOf(freePort())));
        }
        Files.write(dir.resolve("server.conf"), lines);
        if (launch()) {
          return;
        }
      }
      throw new IllegalStateException("The server did not start:\n" + log());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getAllByName(HOST)[0])) {
      return socket.getLocalPort();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private boolean launch() throws IOException {
    List<String> command = new ArrayList<>();
    command.add(PROGRAM.orElseThrow(() -> new IllegalStateException(MISSING)).toString());
    command.add(dir.resolve("server.conf").toString());
    command.addAll(options);
    process =
        new ProcessBuilder(command)
            .directory(dir.toFile())
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("log").toFile())
            .start();
    Await.until(
        () ->
            !process.isAlive() || log().contains("Ready to accept") || log().contains("+monitor"));
    return process.isAlive();
  }

  private String log() throws IOException {
    return Files.readString(dir.resolve("log"));
  }

  public int port() {
    return port;
  }

  public String address() {
    return HOST + ":" + port;
  }

  public String uri() {
    return "redis://" + address();
  }

  /** Opens a connection, which the caller closes. */
  public Connection connect() {
    var connection = new Connection(HOST, port);
    connection.connect();
    connection.setSoTimeout(60_000);
    return connection;
  }

  /** Runs a command as the default user, and returns its reply with strings for bytes. */
  public Object call(String command, String... arguments) {
    try (Connection connection = connect()) {
      connection.sendCommand(() -> SafeEncoder.encode(command), arguments);
      return SafeEncoder.encodeObject(connection.getOne());
    }
  }

  /** Returns one field of INFO, or an empty string. */
  public String info(String field) {
    return call("INFO", "everything")
        .toString()
        .lines()
        .filter(line -> line.startsWith(field + ":"))
        .map(line -> line.substring(field.length() + 1))
        .findFirst()
        .orElse("");
  }

  /** Ends the process as a crash would. */
  public void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  /** Starts the server again on the same port, killing it first if it runs. */
  public void restart() {
    kill();
    Await.until(this::launch);
  }

  @Override
  public void close() {
    if (Runtime.getRuntime().removeShutdownHook(stopAtExit)) {
      discard();
    }
  }

  private void discard() {
    kill();
    try (Stream<Path> files = Files.walk(dir)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
