package io.ebbcache.value;

import io.ebbcache.value.Specimens.Frozen;
import io.ebbcache.value.Specimens.Node;
import io.ebbcache.value.Specimens.Singleton;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicReference;

/** Describes a graph as text that is equal for graphs of the same classes, contents and sharing. */
final class Portrait {
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
  private final StringBuilder text = new StringBuilder();
  private final List<Object> holders = new ArrayList<>();

  Portrait(Object root) {
    draw(root);
  }

  String text() {
    return text.toString();
  }

  /** Returns the objects whose identity matters. */
  Set<Object> mutables() {
    return numbers.keySet();
  }

  /** Tells whether a record or an unmodifiable collection can be reached from its own parts. */
  boolean hasHolderOnACycle() {
    return holders.stream()
        .anyMatch(start -> new Portrait(start).holders.stream().skip(1).anyMatch(h -> h == start));
  }

  private void draw(Object part) {
    if (part == null || isValue(part)) {
      text.append(part).append(' ');
      return;
    }
    if (isUnmodifiableHolder(part)) {
      holders.add(part);
    } else {
      Integer number = numbers.putIfAbsent(part, numbers.size());
      if (number != null) {
        text.append('#').append(number).append(' ');
        return;
      }
    }
    text.append('\n').append(part.getClass().getName()).append('(');
    drawContents(part);
    drawApplicationFields(part);
    text.append(") ");
  }

  private void drawContents(Object part) {
    if (part.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(part); i++) {
        draw(Array.get(part, i));
      }
    } else if (part instanceof Collection<?> items) {
      draw(items instanceof SortedSet<?> sorted ? sorted.comparator() : null);
      inStableOrder(part, items).forEach(this::draw);
    } else if (part instanceof Map<?, ?> map) {
      draw(map instanceof SortedMap<?, ?> sorted ? sorted.comparator() : null);
      draw(map instanceof LinkedHashMap && isAccessOrdered(map));
      var values = new IdentityHashMap<Object, Object>();
      map.forEach(values::put);
      for (Object key : inStableOrder(part, map.keySet())) {
        draw(key);
        draw(values.get(key));
      }
    } else if (part instanceof AtomicReference<?> reference) {
      draw(reference.get());
    } else if (part instanceof Number
        || part instanceof Date
        || part instanceof BitSet
        || part instanceof CharSequence) {
      text.append(part);
    }
  }

  private void drawApplicationFields(Object part) {
    for (Class<?> c = part.getClass();
        c.getClassLoader() == getClass().getClassLoader();
        c = c.getSuperclass()) {
      for (Field field : c.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          try {
            field.setAccessible(true);
            draw(field.get(part));
          } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
          }
        }
      }
    }
  }

  private static List<?> inStableOrder(Object owner, Collection<?> items) {
    List<?> list = new ArrayList<>(items);
    boolean ordered =
        owner instanceof LinkedHashSet
            || owner instanceof LinkedHashMap
            || owner instanceof SortedSet
            || owner instanceof SortedMap
            || !(items instanceof Set);
    if (!ordered) {
      list.sort(Comparator.comparing(key -> key instanceof Node node ? "" + node.id : "" + key));
    }
    return list;
  }

  @SuppressWarnings("unchecked")
  private static boolean isAccessOrdered(Map<?, ?> map) {
    var probe = (Map<Object, Object>) ((LinkedHashMap<?, ?>) map).clone();
    probe.clear();
    probe.put(1, 1);
    probe.put(2, 2);
    probe.put(1, 1);
    return probe.keySet().iterator().next().equals(2);
  }

  private static boolean isValue(Object part) {
    return part instanceof String
        || part instanceof Boolean
        || part instanceof Character
        || part instanceof Enum
        || part instanceof Class
        || part instanceof Temporal
        || part == Singleton.INSTANCE
        || part.getClass() == BigDecimal.class
        || (part instanceof Number && part.getClass().getPackageName().equals("java.lang"))
        || part == String.CASE_INSENSITIVE_ORDER
        || part == Comparator.reverseOrder();
  }

  private static boolean isUnmodifiableHolder(Object part) {
    String name = part.getClass().getName();
    return part instanceof Record
        || part instanceof Frozen
        || name.contains("ImmutableCollections")
        || name.startsWith("java.util.Collections$Singleton");
  }
}
