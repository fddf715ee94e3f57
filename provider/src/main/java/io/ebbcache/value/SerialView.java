package io.ebbcache.value;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one object writes when it is serialized, which is the only view into a closed class.
 *
 * @param parts the objects it refers to, or their replacements; none of them is entered
 * @param bytes the length of what it writes besides
 * @param complete false if writing failed part of the way
 */
record SerialView(List<Object> parts, long bytes, boolean complete) {
  static SerialView of(Object owner) {
    List<Object> parts = new ArrayList<>();
    var counter = new Counter();
    try (var out = new Collector(counter, parts)) {
      out.writeObject(owner);
    } catch (IOException | RuntimeException e) {
      parts.remove(e); // The stream reports a failure by writing it.
      return new SerialView(parts, counter.bytes, false);
    }
    return new SerialView(parts, counter.bytes, true);
  }

  /**
   * Recognizes the replacements of {@code List.of} and {@code java.time}, which have no identity.
   */
  static boolean standsForValue(Class<?> type) {
    return type.getName().equals("java.util.CollSer") || type.getName().equals("java.time.Ser");
  }

  private static final class Collector extends ObjectOutputStream {
    private final List<Object> parts;
    private boolean insideOwner;

    Collector(OutputStream sink, List<Object> parts) throws IOException {
      super(sink);
      this.parts = parts;
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(Object part) {
      if (!insideOwner) {
        insideOwner = true;
        return part;
      }
      if (part != null) {
        parts.add(part);
      }
      return null;
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) {}
  }

  private static final class Counter extends OutputStream {
    long bytes;

    @Override
    public void write(int value) {
      bytes++;
    }

    @Override
    public void write(byte[] values, int offset, int length) {
      bytes += length;
    }
  }
}
