package io.ebbcache.hibernate;

import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import javax.cache.Cache;
import org.hibernate.cache.internal.SimpleCacheKeysFactory;
import org.hibernate.cache.jcache.internal.JCacheRegionFactory;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.internal.util.SerializationHelper;

/** What lies between Hibernate and Ebb. */
enum Wiring {
  /** Nothing, as in an application. */
  DIRECT,

  /** Nothing, with bare ids for keys. Hibernate's setting for that has no effect on JCache. */
  SIMPLE_KEYS,

  /** Hides every name that Ebb's rules match, which shows what happens without them. */
  DISGUISED,

  /** Stores values as bytes, which shows what happens where by value means serialization. */
  SERIALIZING;

  private record Box(Object content) implements Serializable {}

  /** Returns what is added to the name of each region. */
  String suffix() {
    return this == DISGUISED ? "-disguised" : "";
  }

  Object regionFactory() {
    if (this == DIRECT) {
      return "jcache";
    }
    if (this == SIMPLE_KEYS) {
      return new JCacheRegionFactory(SimpleCacheKeysFactory.INSTANCE);
    }
    return new JCacheRegionFactory() {
      @Override
      protected Cache<Object, Object> getOrCreateCache(
          String region, SessionFactoryImplementor factory) {
        return wrap(super.getOrCreateCache(region + suffix(), factory));
      }
    };
  }

  @SuppressWarnings("unchecked")
  private Cache<Object, Object> wrap(Cache<Object, Object> cache) {
    InvocationHandler handler =
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "get" -> unpack(cache.get(new Box(arguments[0])));
              case "put" -> {
                cache.put(new Box(arguments[0]), pack(arguments[1]));
                yield null;
              }
              case "remove", "containsKey" -> method.invoke(cache, new Box(arguments[0]));
              default -> method.invoke(cache, arguments);
            };
    return (Cache<Object, Object>)
        Proxy.newProxyInstance(
            Wiring.class.getClassLoader(), new Class<?>[] {Cache.class}, handler);
  }

  private Object pack(Object value) {
    return this == DISGUISED ? new Box(value) : SerializationHelper.serialize((Serializable) value);
  }

  private static Object unpack(Object stored) {
    if (stored instanceof byte[] bytes) {
      return SerializationHelper.deserialize(bytes);
    }
    return stored == null ? null : ((Box) stored).content();
  }
}
