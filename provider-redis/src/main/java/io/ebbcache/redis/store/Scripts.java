package io.ebbcache.redis.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ebbcache.redis.client.Request;
import io.ebbcache.redis.client.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * The store's scripts, each described at the head of its file. Unless it says otherwise, a script's
 * first key is an entry and its second is that entry's lease.
 */
final class Scripts {
  private static final String ENTRY = read("entry");
  private static final byte[] YES = Request.bytes(1);
  private static final byte[] NO = Request.bytes(0);

  static final Script PUT = new Script(read("put"));
  static final Script CHANGE = new Script(ENTRY + read("change"));
  static final Script REMOVE = Script.allowingOom(read("remove"));
  static final Script FETCH = new Script(read("fetch"));
  static final Script TOUCH = Script.allowingOom(ENTRY + read("touch"));
  static final Script ACQUIRE = new Script(read("acquire"));
  static final Script ACQUIRE_WHEN_FULL = Script.allowingOom(read("acquire"));
  static final Script COMMIT = Script.allowingOom(ENTRY + read("commit"));
  static final Script RENEW = Script.allowingOom(read("renew"));
  static final Script CHANGES = Script.allowingOom(read("changes"));
  static final Script SWEEP = Script.allowingOom(ENTRY + read("sweep"));

  private Scripts() {}

  static byte[] flag(boolean set) {
    return set ? YES : NO;
  }

  private static String read(String name) {
    try (InputStream in = requireNonNull(Scripts.class.getResourceAsStream(name + ".lua"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
