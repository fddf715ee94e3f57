package io.ebbcache.redis.codec;

import static io.ebbcache.redis.codec.CanonicalCodec.refusal;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a key as items of the form {@code tag(content)}. It writes only what {@code equals} can
 * see: no concrete collection class, no order of a set, no identity. A "slot" is the declared type
 * of the variable that holds a part, which is all that {@link KeyReader} will know of its class.
 */
final class KeyWriter {
  private final AllowList allowList;

  KeyWriter(AllowList allowList) {
    this.allowList = allowList;
  }

  String item(@Nullable Object part, Class<?> slot, int depth) {
    if (part == null) {
      return "null()";
    }
    if (depth > CanonicalCodec.MAX_DEPTH) {
      throw refusal(part.getClass(), "it is part of a cycle, or nested deeper than " + (depth - 1));
    }
    Scalar<?> scalar = Scalar.describing(part);
    if (scalar != null) {
      return scalar.tag() + '(' + scalar.text(part) + ')';
    } else if (part instanceof Enum<?> constant) {
      return '@' + constant.getDeclaringClass().getName() + '(' + constant.name() + ')';
    } else if (part instanceof Class<?> type && !type.isPrimitive() && !type.isHidden()) {
      return "class(" + type.getName() + ')';
    } else if (part instanceof Optional<?> optional) {
      return "optional(" + item(optional.orElse(null), Object.class, depth + 1) + ')';
    } else if (part.getClass().isArray()) {
      return array(part, slot, depth + 1);
    } else if (part instanceof List<?> list) {
      requireFit(list, ArrayList.class, slot);
      return joined("list", items(list, list, each -> item(each, Object.class, depth + 1)));
    } else if (part instanceof Set<?> set) {
      requireFit(set, LinkedHashSet.class, slot);
      return unordered("set", set, items(set, set, each -> item(each, Object.class, depth + 1)));
    } else if (part instanceof Map<?, ?> map) {
      requireFit(map, LinkedHashMap.class, slot);
      return unordered("map", map, items(map, map.entrySet(), each -> entry(each, depth + 1)));
    }
    return object(part, depth + 1);
  }

  private String array(Object array, Class<?> slot, int depth) {
    Class<?> component = array.getClass().getComponentType();
    Class<?> inner = slot.isArray() ? slot.getComponentType() : Object.class;
    List<Integer> indexes = IntStream.range(0, Array.getLength(array)).boxed().toList();
    return joined(
        component.isPrimitive() ? component.getName() + 's' : "array",
        items(array, indexes, i -> item(Array.get(array, i), inner, depth)));
  }

  private String entry(Map.Entry<?, ?> entry, int depth) {
    return item(entry.getKey(), Object.class, depth)
        + '='
        + item(entry.getValue(), Object.class, depth);
  }

  private String object(Object object, int depth) {
    KeyClass keyClass = KeyClass.of(object.getClass());
    allowList.require(object.getClass());
    keyClass.requireFieldsDecideEquality(object);
    Function<Field, String> named =
        field -> field.getName() + '=' + item(KeyClass.get(field, object), field.getType(), depth);
    return joined('@' + object.getClass().getName(), items(object, keyClass.fields(), named));
  }

  private static <T extends @Nullable Object> List<String> items(
      Object whole, Collection<T> parts, Function<? super T, String> writer) {
    var items = new ArrayList<String>();
    int length = 0;
    for (T part : parts) {
      String item = writer.apply(part);
      length += item.length();
      CanonicalCodec.requireShort(length, whole);
      items.add(item);
    }
    return items;
  }

  private static String unordered(String tag, Object whole, List<String> items) {
    if (whole instanceof IdentityHashMap
        || (whole instanceof SortedSet<?> set && !isNatural(set.comparator()))
        || (whole instanceof SortedMap<?, ?> map && !isNatural(map.comparator()))) {
      throw refusal(whole.getClass(), "it does not compare its elements with equals");
    }
    items.sort(Comparator.naturalOrder());
    return joined(tag, items);
  }

  private static boolean isNatural(@Nullable Comparator<?> order) {
    return order == null
        || order.equals(Comparator.naturalOrder())
        || order.equals(Comparator.reverseOrder());
  }

  private static String joined(String tag, List<String> items) {
    return tag + '(' + String.join(",", items) + ')';
  }

  private static void requireFit(Object collection, Class<?> decoded, Class<?> slot) {
    if (!slot.isAssignableFrom(decoded)) {
      throw refusal(
          collection.getClass(),
          "its field is declared as " + slot.getName() + ", not as List, Set or Map");
    }
  }
}
