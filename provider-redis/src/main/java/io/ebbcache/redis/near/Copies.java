package io.ebbcache.redis.near;

import static java.util.Objects.requireNonNull;

import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Hold;
import io.ebbcache.store.Lifetime;
import io.ebbcache.store.Limits;
import io.ebbcache.store.Store;
import io.ebbcache.store.StoreOwner;
import io.ebbcache.store.heap.Heap;
import io.ebbcache.value.Sizer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One cache's copies, under a byte limit. Readers find them in a heap store by the application's
 * key, and changes find them in an index by the server's.
 *
 * <p>A copy that is not marked as dropped is in the index: it enters before its read is sent, and
 * is marked before it leaves. So when {@link #drop} returns, no earlier read of that name can be
 * served, whoever else is dropping or filling it. Taking it out of the store only frees memory.
 */
final class Copies<K> implements StoreOwner<K, Copy<K>> {
  /** A node and its share of the buckets, in the store and again in the index. */
  private static final long TABLE_BYTES = 2 * (32 + 4L * Sizer.referenceSize());

  private static final long OVERHEAD =
      TABLE_BYTES + Sizer.shallowSizeOf(Copy.class) + Sizer.shallowSizeOf(Name.class);

  /** How the name of each of the cache's entries starts. */
  final Name prefix;

  private final Map<Name, Copy<K>> index = new ConcurrentHashMap<>();
  private final Store<K, Copy<K>> store;

  Copies(Name prefix, Heap heap, long maxmemory) {
    this.prefix = prefix;
    this.store =
        heap.open(this, new Limits(maxmemory, 0, MaxmemoryPolicy.ALLKEYS_LRU), Copies::weigh);
  }

  /** Returns the content of the key's copy, if it has one that may be served. */
  @Nullable Object find(K key) {
    Copy<K> copy = store.read(key);
    return copy != null && copy.isCurrent(System.nanoTime()) ? copy.content : null;
  }

  /** Returns a placeholder to fill or drop, or null if another reader has seen to this name. */
  @Nullable Copy<K> reserve(Name name, Feed feed) {
    Copy<K> old = index.get(name);
    if (old != null && old.key != null && !old.isCurrent(System.nanoTime())) {
      drop(old);
    }
    var placeholder = new Copy<K>(name, feed);
    return index.putIfAbsent(name, placeholder) == null ? placeholder : null;
  }

  /** Turns a placeholder into a copy, unless it was dropped or there is no room. */
  void fill(Copy<K> copy, K key, Object content, long deadline) {
    copy.content = content;
    copy.deadline = deadline;
    copy.key = key;
    long millis = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
    Lifetime lifetime = Lifetime.exactly(millis);
    boolean stored = false;
    Claim<Copy<K>> claim = store.claim(key, Hold.BRIEF);
    try {
      if (millis > 0 && !copy.dropped && claim.reserve(copy, lifetime, false).hasRoom()) {
        Copy<K> replaced = claim.value();
        if (replaced != null) {
          forget(replaced);
        }
        stored = claim.write(copy, lifetime);
      }
    } finally {
      claim.release();
      if (!stored) {
        forget(copy);
      }
    }
  }

  void dropIfUnfilled(@Nullable Copy<K> placeholder) {
    if (placeholder != null && placeholder.key == null) {
      forget(placeholder);
    }
  }

  void drop(Name name) {
    Copy<K> copy = index.get(name);
    if (copy != null) {
      drop(copy);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void drop(Copy<K> copy) {
    forget(copy);
    K key = copy.key;
    if (key != null) {
      Claim<Copy<K>> claim = store.claim(key, Hold.BRIEF);
      try {
        if (claim.value() == copy) {
          claim.remove();
        }
      } finally {
        claim.release();
      }
    }
  }

  void dropIf(Predicate<Copy<K>> condition) {
    index.values().stream().filter(condition).forEach(this::drop);
  }

  void close() {
    store.close();
    index.values().forEach(this::forget);
  }

  private void forget(Copy<K> copy) {
    copy.dropped = true;
    index.remove(copy.name, copy);
  }

  private static <K> long weigh(K key, Copy<K> copy) {
    return OVERHEAD
        + Sizer.sizeOf(copy.name.bytes)
        + Sizer.sizeOf(key)
        + Sizer.sizeOf(requireNonNull(copy.content));
  }

  @Override
  public K retain(K key) {
    return key;
  }

  @Override
  public boolean storesCopies() {
    return false;
  }

  @Override
  public boolean expiresAsARule() {
    return true;
  }

  @Override
  public boolean expiresByAccess() {
    return false;
  }

  @Override
  public @Nullable Lifetime lifetimeOnAccess() {
    return null;
  }

  @Override
  public boolean isBacklogged() {
    return false;
  }

  @Override
  public void expired(K key, Copy<K> copy, boolean lazily) {
    forget(copy);
  }

  @Override
  public void evicted(K key, Copy<K> copy) {
    forget(copy);
  }
}
