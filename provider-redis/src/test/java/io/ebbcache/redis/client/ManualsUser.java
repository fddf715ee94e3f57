package io.ebbcache.redis.client;

import io.ebbcache.redis.rig.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The ACL user of docs/redis.md, made with the very command that is printed there. */
final class ManualsUser {
  private ManualsUser() {}

  static void createOn(Server server) {
    try {
      String page = Files.readString(Path.of("../docs/redis.md"));
      int start = page.indexOf("SETUSER");
      server.call("ACL", page.substring(start, page.indexOf("```", start)).strip().split("\\s+"));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static String logInTo(String uri) {
    return uri.replace("://", "://ebb:password@");
  }

  /** Returns what the server has denied, which shows even where Ebb does without it. */
  static List<?> denialsOn(Server server) {
    return (List<?>) server.call("ACL", "LOG");
  }
}
