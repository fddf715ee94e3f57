package io.ebbcache.spring;

import io.ebbcache.EbbCache;
import io.ebbcache.store.LostClaimException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.cache.Cache;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorException;
import javax.cache.processor.MutableEntry;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.cache.interceptor.CacheOperationInvoker.ThrowableWrapper;
import org.springframework.cache.jcache.JCacheCache;
import org.springframework.cache.support.AbstractValueAdaptingCache;

/**
 * Spring's view of one cache: {@link JCacheCache}, plus futures and a better {@code sync = true}.
 *
 * <p>Under {@code sync = true} a hit takes no lock. A blocking method runs inside {@code invoke},
 * which keeps other callers of its key waiting. If its result cannot be stored, that is reported as
 * a failed put, as it is without {@code sync}; Spring would see a failed get and run the method
 * again.
 *
 * <p>A future cannot hold a key across threads, so running asynchronous loads are listed here. A
 * load stores its result only if it is still listed, and checks that while it holds the key. Every
 * write strikes the load off before it touches the cache, so a load that began before an eviction
 * is never served after it.
 *
 * <p>This class wraps a {@code JCacheCache} instead of extending it, because Boot would bind a
 * subclass to Micrometer through JMX, which fails start-up on a name such as {@code users:byId}.
 */
final class SpringCache extends AbstractValueAdaptingCache {
  private final EbbCache<Object, Object> cache;
  private final JCacheCache plain;
  private final Supplier<CacheErrorHandler> errorHandler;
  private final Map<Object, AsyncLoad> loads = new ConcurrentHashMap<>();

  SpringCache(
      Cache<Object, Object> cache, boolean allowNulls, Supplier<CacheErrorHandler> errorHandler) {
    super(allowNulls);
    this.cache = (EbbCache<Object, Object>) cache;
    this.plain = new JCacheCache(cache, allowNulls);
    this.errorHandler = errorHandler;
  }

  @Override
  public String getName() {
    return cache.getName();
  }

  @Override
  public Cache<Object, Object> getNativeCache() {
    return cache;
  }

  @Override
  protected @Nullable Object lookup(Object key) {
    return cache.get(key);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> @Nullable T get(Object key, Callable<T> loader) {
    Object stored = cache.probe(key);
    return (T) (stored != null ? fromStoreValue(stored) : new BlockingLoad(loader).run(key));
  }

  @Override
  public @Nullable CompletableFuture<?> retrieve(Object key) {
    ValueWrapper hit = get(key);
    return hit == null ? null : CompletableFuture.completedFuture(hit);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
    Object stored = cache.probe(key);
    return (CompletableFuture<T>)
        (stored != null
            ? CompletableFuture.completedFuture(fromStoreValue(stored))
            : startOrJoin(key, loader));
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    loads.remove(key);
    plain.put(key, value);
  }

  @Override
  public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
    ValueWrapper present = plain.putIfAbsent(key, value);
    if (present == null) {
      loads.remove(key);
    }
    return present;
  }

  @Override
  public void evict(Object key) {
    evictIfPresent(key);
  }

  @Override
  public boolean evictIfPresent(Object key) {
    loads.remove(key);
    return plain.evictIfPresent(key);
  }

  @Override
  public void clear() {
    loads.clear();
    plain.clear();
  }

  @Override
  public boolean invalidate() {
    loads.clear();
    return plain.invalidate();
  }

  private CompletableFuture<?> startOrJoin(
      Object key, Supplier<? extends CompletableFuture<?>> loader) {
    var load = new AsyncLoad(key);
    AsyncLoad running = loads.putIfAbsent(key, load);
    return running == null ? load.start(loader) : running.join(loader);
  }

  /** Hands the error handler what a plain {@code put} would have thrown. */
  private void reportFailedPut(RuntimeException e, Object key, @Nullable Object value) {
    if (e.getCause() instanceof LostClaimException) {
      return; // The server has dropped the key's lease, as it might have dropped the result.
    }
    RuntimeException failure =
        e instanceof EntryProcessorException && e.getCause() instanceof RuntimeException cause
            ? cause
            : e;
    errorHandler.get().handleCachePutError(failure, this, key, value);
  }

  /** One call of a blocking method, made while its key is held. */
  private final class BlockingLoad implements EntryProcessor<Object, Object, Boolean> {
    private final Callable<?> loader;
    private boolean loaded;
    private @Nullable Object value;
    private @Nullable Exception failure;

    BlockingLoad(Callable<?> loader) {
      this.loader = loader;
    }

    @Nullable Object run(Object key) {
      try {
        cache.invoke(key, this);
      } catch (RuntimeException e) {
        if (!loaded) {
          throw e;
        }
        try {
          reportFailedPut(e, key, value);
        } catch (RuntimeException rethrown) {
          failure = rethrown;
        }
      }
      if (failure != null) {
        // Spring throws this exception's cause at the caller, and does not try again.
        throw new ValueRetrievalException(key, loader, failure);
      }
      return value;
    }

    @Override
    public Boolean process(MutableEntry<Object, Object> entry, Object... arguments) {
      if (entry.exists()) {
        value = fromStoreValue(entry.getValue());
        return false;
      }
      try {
        value = loader.call();
      } catch (Exception e) {
        failure = e;
        return false;
      }
      loaded = true;
      entry.setValue(toStoreValue(value));
      return true;
    }
  }

  /** One call of a method that returns a future, shared by those who ask while it runs. */
  private final class AsyncLoad {
    private final Object key;
    private final CompletableFuture<@Nullable Object> result = new CompletableFuture<>();
    private volatile @Nullable Thread caller = Thread.currentThread();

    AsyncLoad(Object key) {
      this.key = key;
    }

    /** Returns a copy of the result, so that a caller who cancels harms no other. */
    CompletableFuture<?> start(Supplier<? extends CompletableFuture<?>> loader) {
      try {
        // Another load may have finished since the miss.
        Object stored = cache.probe(key);
        if (stored != null) {
          finish(fromStoreValue(stored), null);
        } else {
          var unused = loader.get().thenApply(this::store).whenComplete(this::finish);
        }
      } catch (RuntimeException | Error e) {
        finish(null, e instanceof ThrowableWrapper wrapper ? wrapper.getOriginal() : e);
        throw e;
      } finally {
        caller = null;
      }
      return result.copy();
    }

    CompletableFuture<?> join(Supplier<? extends CompletableFuture<?>> loader) {
      if (Thread.currentThread().equals(caller)) {
        // The method came back to its own key, and would wait for itself.
        return loader.get();
      }
      return result.thenApply(
          value -> {
            // Stored by value, this is the caller's own copy.
            Object stored = lookup(key);
            return stored != null ? fromStoreValue(stored) : value;
          });
    }

    private @Nullable Object store(@Nullable Object value) {
      try {
        cache.invoke(
            key,
            (entry, arguments) -> {
              if (!entry.exists() && equals(loads.get(key))) {
                entry.setValue(toStoreValue(value));
              }
              return null;
            });
      } catch (RuntimeException e) {
        reportFailedPut(e, key, value);
      }
      return value;
    }

    private void finish(@Nullable Object value, @Nullable Throwable failure) {
      loads.remove(key, this);
      if (failure == null) {
        result.complete(value);
      } else {
        result.completeExceptionally(failure);
      }
    }
  }
}
