package io.ebbcache.value;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An unmodifiable holder: shared if all its parts are, and otherwise built from their copies. */
final class RebuiltShape extends Shape {
  /** Makes a holder like the original from other parts. */
  interface Builder {
    Object build(Object original, @Nullable Object[] parts) throws Throwable;
  }

  /** The builder of a holder that is not serializable. */
  static final Builder REFUSE =
      (original, parts) -> {
        throw Uncopyable.notSerializable(original);
      };

  private final Function<Object, @Nullable Object[]> parts;
  private final Builder builder;

  RebuiltShape(Function<Object, @Nullable Object[]> parts, Builder builder) {
    this.parts = parts;
    this.builder = builder;
  }

  static Shape sharedOnly(Field[] fields) {
    return new RebuiltShape(original -> Layout.read(fields, original), REFUSE);
  }

  static Shape ofRecord(Class<?> type) throws ReflectiveOperationException {
    Field[] fields = Layout.of(type).fields().toArray(Field[]::new);
    List<String> names = Arrays.stream(fields).map(Field::getName).toList();
    RecordComponent[] components = type.getRecordComponents();
    Constructor<?> canonical =
        type.getDeclaredConstructor(
            Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    canonical.setAccessible(true);
    MethodType generic = MethodType.genericMethodType(fields.length);
    MethodHandle construct =
        MethodHandles.permuteArguments(
                MethodHandles.lookup()
                    .unreflectConstructor(canonical)
                    .asFixedArity()
                    .asType(generic),
                generic,
                Arrays.stream(components).mapToInt(part -> names.indexOf(part.getName())).toArray())
            .asSpreader(Object[].class, fields.length);
    return new RebuiltShape(
        original -> Layout.read(fields, original),
        (original, parts) -> (Object) construct.invokeExact(parts));
  }

  @Override
  @Nullable Object[] parts(Object original) {
    return parts.apply(original);
  }

  @Override
  Object fill(Object original, Object blank, GraphCopy graph) {
    int changes = graph.changes();
    @Nullable Object[] copies = parts(original);
    graph.copyInto(copies, copies);
    try {
      return graph.changes() == changes ? original : builder.build(original, copies);
    } catch (Throwable e) {
      throw Uncopyable.because(e);
    }
  }
}
