package io.ebbcache.jcache;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.store.Command;
import io.ebbcache.store.RemoteStore;
import io.ebbcache.store.RemoteStore.Found;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import javax.cache.event.CacheEntryListenerException;
import org.jspecify.annotations.Nullable;

/**
 * Sends an operation to a server as one command, and then takes the {@link Receipt} through the
 * {@link Pipeline}. That is open to an operation that runs none of the application's code, on a key
 * that nobody holds, while there is room. Any other goes through the pipeline under a claim.
 */
final class Shortcut<K, V> {
  private final CacheCore<K, V> core;
  private final RemoteStore<K, V> store;

  Shortcut(CacheCore<K, V> core, RemoteStore<K, V> store) {
    this.core = core;
    this.store = store;
  }

  <R extends @Nullable Object> R run(K key, Operation<K, V, R> operation) {
    Audience<K, V> audience = core.audience();
    Command<K, V> command = commandFor(key, operation, audience);
    Found<V> found = command == null ? null : store.perform(List.of(command)).get(0);
    return finish(key, operation, audience, found);
  }

  /** Runs an operation for each item, and sends all their commands together. */
  <T> void runAll(
      List<T> items, Function<T, K> keyOf, Function<T, Operation<K, V, Boolean>> operationOf) {
    Audience<K, V> audience = core.audience();
    List<Command<K, V>> commands = new ArrayList<>(items.size());
    var sent = new BitSet();
    for (int i = 0; i < items.size(); i++) {
      T item = items.get(i);
      Command<K, V> command = commandFor(keyOf.apply(item), operationOf.apply(item), audience);
      if (command != null) {
        commands.add(command);
        sent.set(i);
      }
    }
    List<@Nullable Found<V>> replies = store.perform(commands);
    int next = 0;
    RuntimeException failure = null;
    for (int i = 0; i < items.size(); i++) {
      T item = items.get(i);
      try {
        finish(
            keyOf.apply(item),
            operationOf.apply(item),
            audience,
            sent.get(i) ? replies.get(next++) : null);
      } catch (CacheEntryListenerException | CacheOutOfMemoryException thrown) {
        failure = Failures.merge(failure, thrown);
      }
    }
    Failures.throwIfAny(failure);
  }

  /** Listeners run under a claim, and Hibernate's locks and items need a look at the old value. */
  private @Nullable Command<K, V> commandFor(
      K key, Operation<K, V, ?> operation, Audience<K, V> audience) {
    Command<K, V> command =
        audience.isEmpty ? operation.asCommand(key, core.tuning().expiry()) : null;
    V value = command == null ? null : command.value();
    return value != null && HibernateRules.isLockOrItem(value) ? null : command;
  }

  private <R extends @Nullable Object> R finish(
      K key, Operation<K, V, R> operation, Audience<K, V> audience, @Nullable Found<V> found) {
    return core.pipeline.run(key, operation, audience, found == null ? null : new Receipt<>(found));
  }
}
