package io.ebbcache.benchmarks.redis;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import redis.clients.jedis.Jedis;

/** A server process on loopback that keeps nothing on disk. */
final class LocalServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private final int port;
  private final Process process;

  LocalServer(String program) throws IOException {
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    process =
        new ProcessBuilder(program, "--bind", HOST, "--port", String.valueOf(port), "--save", "")
            .redirectErrorStream(true)
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    awaitReady(process.inputReader());
  }

  private static void awaitReady(BufferedReader log) throws IOException {
    var said = new StringBuilder();
    for (String line = log.readLine(); line != null; line = log.readLine()) {
      if (line.contains("Ready to accept")) {
        return;
      }
      said.append('\n').append(line);
    }
    throw new IOException("The server did not start:" + said);
  }

  String uri() {
    return "redis://" + HOST + ":" + port;
  }

  Jedis connect() {
    return new Jedis(HOST, port, 60_000);
  }

  /** Returns the program's name and version. */
  String version() {
    try (Jedis jedis = connect()) {
      return jedis
          .info("server")
          .lines()
          .filter(line -> line.matches("(redis|valkey)_version:.*"))
          .reduce((redis, valkey) -> valkey)
          .orElseThrow()
          .replace("_version:", "-server ");
    }
  }

  void empty() {
    try (Jedis jedis = connect()) {
      jedis.flushAll();
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
