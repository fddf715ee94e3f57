package io.ebbcache.redis.codec;

import static io.ebbcache.redis.codec.CanonicalCodec.refusal;

import io.ebbcache.value.Hooks;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A serializable class: the fields that serialization would write, a superclass's first and each
 * class's by name. It is rebuilt as serialization would, with {@code readObject} (where Spring's
 * {@code SimpleKey} computes its hash) and {@code readResolve}.
 */
final class PlainKeyClass extends KeyClass {
  private final Class<?> type;
  private final List<Field> written = new ArrayList<>();
  private final List<Field> all = new ArrayList<>();
  private final List<Method> readHooks = new ArrayList<>();
  private @Nullable Method readResolve;
  private final Constructor<?> constructor;
  private final @Nullable ToIntFunction<Object> hibernateHash;

  PlainKeyClass(Class<?> type) throws ReflectiveOperationException {
    if (!Serializable.class.isAssignableFrom(type)) {
      throw refusal(type, "it is neither a record nor Serializable");
    }
    if (Externalizable.class.isAssignableFrom(type)) {
      throw refusal(type, "it is Externalizable");
    }
    if (equalsOf(type).getDeclaringClass() == Object.class) {
      throw refusal(type, "it has no equals method");
    }
    this.type = type;
    this.hibernateHash = HibernateKeys.hashOf(type);
    this.constructor = serializationConstructor(type);
    inspect(type);
  }

  @Override
  List<Field> fields() {
    return written;
  }

  @Override
  Object build(List<@Nullable Object> values) throws ReflectiveOperationException {
    Object key = constructor.newInstance();
    for (int i = 0; i < written.size(); i++) {
      written.get(i).set(key, values.get(i));
    }
    if (hibernateHash != null) {
      HibernateKeys.field(key, HibernateKeys.HASH).setInt(key, hibernateHash.applyAsInt(key));
    }
    for (Method hook : readHooks) {
      hook.invoke(key, FieldsInPlace.stream());
    }
    return readResolve == null ? key : readResolve.invoke(key);
  }

  @Override
  void requireFieldsDecideEquality(Object key) {
    if (hibernateHash != null) {
      return;
    }
    requireEveryFieldCounts(key);
    if (all.size() == written.size() && readHooks.isEmpty()) {
      return;
    }
    try {
      if (!key.equals(build(values(key)))) {
        throw refusal(type, "equals depends on a field that is transient or not serializable");
      }
    } catch (ReflectiveOperationException | NullPointerException e) {
      throw refusal(type, "it cannot be rebuilt from its serializable fields alone");
    }
  }

  @Override
  Object variant(Object key, Field field, @Nullable Object value)
      throws ReflectiveOperationException {
    Object variant = constructor.newInstance();
    for (Field each : all) {
      each.set(variant, each.get(key));
    }
    field.set(variant, value);
    return variant;
  }

  private void inspect(@Nullable Class<?> level) {
    if (level == null || level == Object.class) {
      return;
    }
    inspect(level.getSuperclass());
    boolean serializable = Serializable.class.isAssignableFrom(level);
    Field[] declared = level.getDeclaredFields();
    Arrays.sort(declared, Comparator.comparing(Field::getName));
    for (Field field : declared) {
      if (!Modifier.isStatic(field.getModifiers())) {
        all.add(opened(field, type));
        if (serializable && !Modifier.isTransient(field.getModifiers()) && !isStoredHash(field)) {
          written.add(field);
        }
      }
    }
    for (Method method : level.getDeclaredMethods()) {
      List<Class<?>> parameters = List.of(method.getParameterTypes());
      if (method.getName().equals("readResolve") && parameters.isEmpty()) {
        boolean inherited = level == type || !Modifier.isPrivate(method.getModifiers());
        readResolve = inherited ? opened(method, type) : null;
      } else if (serializable
          && method.getName().equals("readObject")
          && parameters.equals(List.of(ObjectInputStream.class))) {
        readHooks.add(opened(method, type));
      }
    }
  }

  private boolean isStoredHash(Field field) {
    return hibernateHash != null && field.getName().equals(HibernateKeys.HASH);
  }

  private static Constructor<?> serializationConstructor(Class<?> type)
      throws NoSuchMethodException {
    Constructor<?> constructor = Hooks.constructor(type);
    if (constructor == null) {
      throw new NoSuchMethodException("its superclass needs a constructor without parameters");
    }
    return constructor;
  }

  /** What {@code readObject} is given: the fields are set already, and nothing else is there. */
  private static final class FieldsInPlace extends ObjectInputStream {
    private FieldsInPlace() throws IOException {}

    static ObjectInputStream stream() {
      try {
        return new FieldsInPlace();
      } catch (IOException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void defaultReadObject() {}
  }
}
