package io.ebbcache.clients;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.cache.annotation.CacheKey;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheRemoveAll;
import javax.cache.annotation.CacheResult;
import javax.cache.annotation.CacheValue;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;

/** One method for each caching annotation. The test passes in the body. */
class Catalog {
  @Cacheable(cacheNames = "books", key = "#key")
  public Object get(Object key, Supplier<?> body) {
    return body.get();
  }

  @Cacheable(cacheNames = "books", key = "#key", sync = true)
  public Object getSync(Object key, Callable<?> body) throws Exception {
    return body.call();
  }

  @Cacheable(cacheNames = "authors", key = "#key", sync = true)
  public Object getAuthorSync(Object key, Callable<?> body) throws Exception {
    return body.call();
  }

  @Cacheable(cacheNames = "books", key = "#key", sync = true)
  public CompletableFuture<Object> getFutureSync(Object key, CompletableFuture<Object> result) {
    return result;
  }

  @Cacheable("books")
  public double draw(String shelf, int[] rows) {
    return Math.random();
  }

  @CachePut(cacheNames = "books", key = "#key")
  public Object put(Object key, Object value) {
    return value;
  }

  @CacheEvict("books")
  public void evict(Object key) {}

  @CacheEvict(cacheNames = "books", allEntries = true)
  public void evictAll() {}

  @CacheEvict(cacheNames = "books", allEntries = true, beforeInvocation = true)
  public void evictAllFirst(Runnable body) {
    body.run();
  }

  @CacheResult(cacheName = "books", exceptionCacheName = "failures")
  public Object standardGet(@CacheKey Object key, Callable<?> body) throws Exception {
    return body.call();
  }

  @javax.cache.annotation.CachePut(cacheName = "books")
  public void standardPut(@CacheKey Object key, @CacheValue Object value) {}

  @CacheRemove(cacheName = "books")
  public void standardRemove(Object key) {}

  @CacheRemoveAll(cacheName = "books")
  public void standardRemoveAll() {}
}
