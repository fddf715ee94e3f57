package io.ebbcache.redis.codec;

import static io.ebbcache.redis.codec.CanonicalCodec.refusal;

import io.ebbcache.value.Layout;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A class whose instances a key holds field by field.
 *
 * <p>That is canonical only if the written fields decide equality. A field that {@code equals}
 * ignores would give one key several entries, of which a remove finds one. So each key is compared
 * with variants of itself that lack one field, and is refused if it equals any.
 */
abstract sealed class KeyClass permits RecordKeyClass, PlainKeyClass {
  private static final ClassValue<KeyClass> CLASSES =
      new ClassValue<>() {
        @Override
        protected KeyClass computeValue(Class<?> type) {
          if (Layout.isJdk(type) || type.isHidden()) {
            throw refusal(type, "Ebb knows no canonical form for it");
          }
          try {
            return type.isRecord() ? new RecordKeyClass(type) : new PlainKeyClass(type);
          } catch (ReflectiveOperationException e) {
            throw refusal(type, "it cannot be rebuilt from its fields (" + e + ")");
          }
        }
      };

  static KeyClass of(Class<?> type) {
    return CLASSES.get(type);
  }

  /** Returns the fields that are written, in their order. */
  abstract List<Field> fields();

  /** Builds an instance from the values of {@link #fields}. */
  abstract Object build(List<@Nullable Object> values) throws ReflectiveOperationException;

  /** Throws if this key shows that equal keys could differ in their fields, or the reverse. */
  abstract void requireFieldsDecideEquality(Object key);

  /** Returns a copy of the key with another value in one field. */
  abstract Object variant(Object key, Field field, @Nullable Object value)
      throws ReflectiveOperationException;

  final void requireEveryFieldCounts(Object key) {
    for (Field field : fields()) {
      Object blank = Array.get(Array.newInstance(field.getType(), 1), 0);
      if (!Objects.equals(blank, get(field, key)) && equalsVariant(key, field, blank)) {
        throw refusal(
            key.getClass(),
            "equals ignores the field "
                + field.getName()
                + ", so equal keys would get separate entries (a transient field is left out)");
      }
    }
  }

  final List<@Nullable Object> values(Object key) {
    List<@Nullable Object> values = new ArrayList<>();
    fields().forEach(field -> values.add(get(field, key)));
    return values;
  }

  static @Nullable Object get(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  static Method equalsOf(Class<?> type) throws NoSuchMethodException {
    return type.getMethod("equals", Object.class);
  }

  static <T extends AccessibleObject> T opened(T member, Class<?> type) {
    if (!member.trySetAccessible()) {
      throw refusal(type, member + " is in a package that is not open to Ebb");
    }
    return member;
  }

  private boolean equalsVariant(Object key, Field field, @Nullable Object blank) {
    try {
      Object variant = variant(key, field, blank);
      return Objects.equals(blank, get(field, variant)) && key.equals(variant);
    } catch (ReflectiveOperationException | RuntimeException e) {
      return false; // The class cannot do without the field.
    }
  }
}
