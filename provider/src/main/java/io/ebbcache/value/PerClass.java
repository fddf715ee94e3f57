package io.ebbcache.value;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers one value for each class without pinning a class loader.
 *
 * <p>A map would pin the application's loaders. A {@link ClassValue} on {@code ArrayList} would pin
 * Ebb's own, when Ebb is deployed with an application. So each value is held by whichever of the
 * two, the class or Ebb, is unloaded first.
 */
final class PerClass<T> extends ClassValue<T> {
  private final Map<Class<?>, T> longerLived = new ConcurrentHashMap<>();
  private final Function<Class<?>, T> compute;

  PerClass(Function<Class<?>, T> compute) {
    this.compute = compute;
  }

  @Override
  public T get(Class<?> type) {
    if (!outlivesEbb(type)) {
      return super.get(type);
    }
    T value = longerLived.get(type);
    if (value == null) {
      value = compute.apply(type);
      longerLived.put(type, value);
    }
    return value;
  }

  @Override
  protected T computeValue(Class<?> type) {
    return compute.apply(type);
  }

  private static boolean outlivesEbb(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    ClassLoader ancestor = PerClass.class.getClassLoader();
    if (loader == ancestor) {
      return false;
    }
    while (ancestor != null && ancestor != loader) {
      ancestor = ancestor.getParent();
    }
    return ancestor == loader;
  }
}
