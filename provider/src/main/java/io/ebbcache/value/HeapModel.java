package io.ebbcache.value;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.Spliterator;

/**
 * The sizes that this JVM gives to objects. A JVM that does not say is taken to compress nothing.
 */
final class HeapModel {
  static final int REFERENCE = isOn("UseCompressedOops") ? 4 : 8;

  private static final int HEADER =
      isOn("UseCompactObjectHeaders") ? 8 : isOn("UseCompressedClassPointers") ? 12 : 16;

  /** Before Java 23, an array's elements start at a multiple of eight bytes. */
  private static final int ARRAY_HEADER =
      Runtime.version().feature() >= 23 ? HEADER + 4 : (HEADER + 4 + 7) & -8;

  private static final int ALIGNMENT = Integer.parseInt(option("ObjectAlignmentInBytes", "8"));
  private static final boolean COMPACT_STRINGS = isOn("CompactStrings");
  private static final long STRING = instance(String.class);

  /** Looking at this many costs about as much as asking the text. */
  private static final int MOST_SCANNED_CHARS = 32;

  private HeapModel() {}

  /** HotSpot fills the gaps between fields, those of a superclass too, so their sum is enough. */
  static long instance(Class<?> type) {
    long bytes = HEADER;
    for (Field field : Layout.of(type).fields()) {
      bytes += width(field.getType());
    }
    return align(bytes);
  }

  static long array(long length, int width) {
    return align(ARRAY_HEADER + length * width);
  }

  static long references(long length) {
    return array(length, REFERENCE);
  }

  static long string(String text) {
    return STRING + (text.isEmpty() ? 0 : array(text.length(), charWidth(text)));
  }

  static int charWidth(CharSequence text) {
    if (text.length() > MOST_SCANNED_CHARS) {
      // Only text of one byte a character knows how many code points it has.
      return text.codePoints().spliterator().hasCharacteristics(Spliterator.SIZED) ? 1 : 2;
    }
    for (int i = 0, length = text.length(); i < length; i++) {
      if (text.charAt(i) > 0xff) {
        return 2;
      }
    }
    return COMPACT_STRINGS ? 1 : 2;
  }

  static int width(Class<?> type) {
    if (!type.isPrimitive()) {
      return REFERENCE;
    } else if (type == long.class || type == double.class) {
      return 8;
    } else if (type == int.class || type == float.class) {
      return 4;
    }
    return type == short.class || type == char.class ? 2 : 1;
  }

  private static long align(long bytes) {
    return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
  }

  private static boolean isOn(String flag) {
    return Boolean.parseBoolean(option(flag, "false"));
  }

  private static String option(String name, String ifUnknown) {
    try {
      var hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return hotSpot == null ? ifUnknown : hotSpot.getVMOption(name).getValue();
    } catch (IllegalArgumentException | NoClassDefFoundError e) {
      return ifUnknown;
    }
  }
}
