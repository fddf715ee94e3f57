package io.ebbcache.redis.rig;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Holds a callback in mid-run, until the test opens it or ends. */
public final class Gate implements AutoCloseable {
  private final CompletableFuture<Void> reached = new CompletableFuture<>();
  private final CompletableFuture<Void> opened = new CompletableFuture<>();

  /** Runs a call on a thread of its own. */
  public static <T> CompletableFuture<T> inBackground(Supplier<T> call) {
    return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
  }

  /** Starts a call in the background, and returns once it stands at this gate. */
  public <T> CompletableFuture<T> hold(Supplier<T> call) {
    CompletableFuture<T> result = inBackground(call);
    CompletableFuture.anyOf(reached, result).join();
    return result;
  }

  public void pass() {
    reached.complete(null);
    opened.join();
  }

  public void open() {
    opened.complete(null);
  }

  @Override
  public void close() {
    open();
  }
}
