package io.ebbcache.jcache;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Entries that have expired and whose listeners have not been told.
 *
 * <p>The thread that removes an entry may be in no position to run listeners: it is the expiry
 * cycle, or a writer making room. So it leaves the entry here, and whoever next claims the key
 * announces it before doing anything else. That gives one event, ahead of the key's later ones. A
 * background thread claims the keys that nobody else does.
 */
final class ExpiredEntries<K, V> {
  /** Requests to announce in the background that are not yet met. */
  final AtomicInteger requests = new AtomicInteger();

  private final ConcurrentHashMap<K, V> entries = new ConcurrentHashMap<>();
  private final Workers workers;
  private final Consumer<K> claimIfFree;

  ExpiredEntries(Workers workers, Consumer<K> claimIfFree) {
    this.workers = workers;
    this.claimIfFree = claimIfFree;
  }

  void add(K key, V value) {
    entries.put(key, value);
  }

  /** Takes the key's expired value, for a caller that holds its claim. */
  @Nullable V take(K key) {
    return entries.remove(key); // Not behind isEmpty(), which is only an estimate.
  }

  boolean contains(K key) {
    return entries.containsKey(key);
  }

  /** Returns whether the listeners have fallen so far behind that no more should be added. */
  boolean isFull() {
    return entries.size() >= Mailbox.CAPACITY;
  }

  void announceInBackground() {
    if (requests.getAndIncrement() == 0) {
      workers.deliver(this::drain);
    }
  }

  private void drain() {
    for (int seen = requests.get(); seen > 0; seen = requests.addAndGet(-seen)) {
      announce(Integer.MAX_VALUE);
    }
  }

  /** Announces up to {@code most} entries on this thread. Their listeners' failures are logged. */
  void announce(int most) {
    var keys = entries.keySet().iterator();
    for (int i = 0; i < most && keys.hasNext(); i++) {
      Log.guard(() -> claimIfFree.accept(keys.next()), "A listener failed on an expired entry");
    }
  }

  void clear() {
    entries.clear();
  }
}
