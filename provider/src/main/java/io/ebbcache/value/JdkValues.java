package io.ebbcache.value;

import static java.util.Map.entry;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicMarkableReference;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Counts the contents of the JDK's classes other than collections. */
final class JdkValues {
  private static final Map<Class<?>, Contents> BY_FAMILY =
      Map.ofEntries(
          family(BigDecimal.class, JdkValues::countDecimal),
          family(BigInteger.class, (n, tally) -> tally.add(digits(n))),
          family(BitSet.class, (bits, tally) -> tally.add(HeapModel.array(bits.size() / 8, 1))),
          family(Buffer.class, JdkValues::countBuffer),
          family(StringBuilder.class, (text, tally) -> tally.add(chars(text, text.capacity()))),
          family(StringBuffer.class, (text, tally) -> tally.add(chars(text, text.capacity()))),
          family(Optional.class, (value, tally) -> tally.reach(((Optional<?>) value).orElse(null))),
          family(AtomicReference.class, (value, tally) -> tally.reach(value.get())),
          family(
              AtomicMarkableReference.class, (ref, tally) -> countNode(ref.getReference(), tally)),
          family(
              AtomicStampedReference.class, (ref, tally) -> countNode(ref.getReference(), tally)),
          family(Proxy.class, (proxy, tally) -> tally.reach(Proxy.getInvocationHandler(proxy))),
          family(Date.class, (date, tally) -> {}),
          family(ZoneId.class, (zone, tally) -> tally.reach(zone.getId())),
          family(
              LocalDateTime.class,
              (t, tally) -> countBoth(t.toLocalDate(), t.toLocalTime(), tally)),
          family(
              ZonedDateTime.class,
              (t, tally) -> countBoth(t.toLocalDateTime(), t.getZone(), tally)),
          family(OffsetDateTime.class, (t, tally) -> tally.reach(t.toLocalDateTime())),
          family(OffsetTime.class, (t, tally) -> tally.reach(t.toLocalTime())));

  /** The model of a private object that holds one element and links to the next. */
  private record Node(Object element, Object next) {}

  private static final long NODE = HeapModel.instance(Node.class);

  private JdkValues() {}

  static @Nullable Contents find(Class<?> type) {
    // The entries in Collections wrap other entries, which may be the application's.
    if (Map.Entry.class.isAssignableFrom(type)
        && Layout.isJdk(type)
        && type.getNestHost() != Collections.class) {
      return (owner, tally) -> countEntry((Map.Entry<?, ?>) owner, tally);
    }
    for (Class<?> level : Layout.lineage(type)) {
      if (BY_FAMILY.containsKey(level)) {
        return BY_FAMILY.get(level);
      }
    }
    return null;
  }

  /** Counts what a class of no known family writes when it is serialized. */
  static void countSerialized(Object owner, Tally tally) {
    SerialView view = SerialView.of(owner);
    view.parts().forEach(part -> tally.reach(original(part)));
    int fields = Layout.of(owner.getClass()).fields().size();
    if (owner instanceof Collection || owner instanceof Map) {
      tally.addStructure(NODE * Math.max(0, view.parts().size() - fields));
    }
    // Anything longer than its fields came from a transient array.
    tally.add(Math.max(0, view.bytes() - 2L * Long.BYTES * (fields + 2)));
    if (!view.complete()) {
      Contents.OPAQUE.count(owner, tally);
    }
  }

  private static void countEntry(Map.Entry<?, ?> entry, Tally tally) {
    countBoth(entry.getKey(), entry.getValue(), tally);
  }

  /** Turns one of the JDK's own replacements back into an object like the one it replaced. */
  private static Object original(Object part) {
    Class<?> type = part.getClass();
    MethodHandle readResolve = SerialView.standsForValue(type) ? Hooks.readResolve(type) : null;
    try {
      return readResolve == null ? part : (Object) readResolve.invokeExact(part);
    } catch (Throwable e) {
      throw Uncopyable.because(e);
    }
  }

  private static void countBoth(@Nullable Object first, @Nullable Object second, Tally tally) {
    tally.reach(first);
    tally.reach(second);
  }

  private static void countNode(@Nullable Object element, Tally tally) {
    tally.add(NODE);
    tally.reach(element);
  }

  /** A decimal that keeps its digits in a long makes a new BigInteger each time it is asked. */
  @SuppressWarnings("ReferenceEquality")
  private static void countDecimal(BigDecimal decimal, Tally tally) {
    BigInteger digits = decimal.unscaledValue();
    if (digits.bitLength() > 5 && digits == decimal.unscaledValue()) { // Up to 16 are shared.
      tally.reach(digits);
    }
  }

  private static long digits(BigInteger number) {
    return HeapModel.array((number.bitLength() + Integer.SIZE - 1L) / Integer.SIZE, Integer.BYTES);
  }

  private static long chars(CharSequence text, int capacity) {
    return HeapModel.array(capacity, HeapModel.charWidth(text));
  }

  /** A direct buffer counts as if it were on the heap, since only the entry keeps its memory. */
  private static void countBuffer(Buffer buffer, Tally tally) {
    if (buffer.hasArray()) {
      tally.reach(buffer.array());
    } else {
      tally.add(HeapModel.array(buffer.capacity(), elementWidth(buffer)));
    }
  }

  private static int elementWidth(Buffer buffer) {
    if (buffer instanceof ByteBuffer) {
      return 1;
    } else if (buffer instanceof CharBuffer || buffer instanceof ShortBuffer) {
      return 2;
    }
    return buffer instanceof LongBuffer || buffer instanceof DoubleBuffer ? 8 : 4;
  }

  private static <T> Map.Entry<Class<?>, Contents> family(
      Class<T> type, BiConsumer<T, Tally> contents) {
    return entry(type, (owner, tally) -> contents.accept(type.cast(owner), tally));
  }
}
