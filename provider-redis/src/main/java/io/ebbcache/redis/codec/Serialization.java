package io.ebbcache.redis.codec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Java serialization under an allow-list and limits. Both directions check exactly the classes that
 * the stream names, so what could be written can be read.
 */
final class Serialization {
  /** Deep enough for real object graphs, and shallow enough for a thread's default stack. */
  static final int MAX_DEPTH = 300;

  /** A sparse hash table has up to eight slots for an element, which takes at least a byte. */
  private static final int SLOTS_PER_BYTE = 8;

  private static final int SPARE_SLOTS = 1 << 20;

  private final AllowList allowList;

  Serialization(AllowList allowList) {
    this.allowList = allowList;
  }

  byte[] write(Object value) {
    var buffer = new ByteArrayOutputStream(256);
    boolean mayBeTooDeep;
    try (var out = new Output(buffer)) {
      out.writeObject(value);
      // Only now, because a stream that fails goes on to write its own exception.
      out.classes.forEach(allowList::requireIfSerializable);
      mayBeTooDeep = out.containers > MAX_DEPTH / 2;
    } catch (NotSerializableException e) {
      throw new CacheException(
          e.getMessage()
              + " is not Serializable, so it cannot be stored on Redis."
              + " Make it Serializable, or set value-codec.",
          e);
    } catch (IOException e) {
      throw new CacheException("Cannot serialize a " + value.getClass().getName() + ": " + e, e);
    } catch (StackOverflowError e) {
      throw new CacheException(tooDeep());
    }
    SerialCodec.requireFits(buffer.size());
    byte[] bytes = buffer.toByteArray();
    if (mayBeTooDeep) {
      read(bytes); // Only a reader is told the depth.
    }
    return bytes;
  }

  Object read(byte[] bytes) {
    var limits = new Limits(bytes.length);
    try (var in = new Input(bytes)) {
      ObjectInputFilter jvmWide = in.getObjectInputFilter();
      in.setObjectInputFilter(jvmWide == null ? limits : ObjectInputFilter.merge(limits, jvmWide));
      return Objects.requireNonNull(in.readObject(), "the stream holds null");
    } catch (CacheException e) {
      throw e;
    } catch (ClassNotFoundException e) {
      throw new CacheException(
          "A value on the server needs " + e.getMessage() + ", which is not on the class path.", e);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw new CacheException(
          limits.breach != null ? limits.breach : "Cannot read a value from the server: " + e, e);
    }
  }

  private static String tooDeep() {
    return "A value on Redis may nest its objects at most " + MAX_DEPTH + " deep.";
  }

  /** Keeps a few bytes from claiming a deep stack or a large part of the heap. */
  private static final class Limits implements ObjectInputFilter {
    private long slots;
    private @Nullable String breach;

    Limits(int bytes) {
      this.slots = (long) SLOTS_PER_BYTE * bytes + SPARE_SLOTS;
    }

    @Override
    public Status checkInput(FilterInfo info) {
      slots -= Math.max(0, info.arrayLength());
      if (info.depth() > MAX_DEPTH) {
        breach = tooDeep();
      } else if (slots < 0) {
        breach = "A value on the server announces more array elements than its bytes can hold.";
      }
      return breach == null ? Status.UNDECIDED : Status.REJECTED;
    }
  }

  private static final class Output extends ObjectOutputStream {
    private final List<Class<?>> classes = new ArrayList<>();
    private int containers;

    Output(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected void annotateClass(Class<?> type) {
      classes.add(type);
    }

    @Override
    protected void annotateProxyClass(Class<?> type) throws IOException {
      throw noProxies();
    }

    @Override
    protected @Nullable Object replaceObject(Object object) throws IOException {
      if (!(object instanceof String || object instanceof Number)) {
        containers++;
      }
      return HibernateTypes.substitute(object);
    }
  }

  private final class Input extends ObjectInputStream {
    Input(byte[] bytes) throws IOException {
      super(new ByteArrayInputStream(bytes));
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor)
        throws IOException, ClassNotFoundException {
      String name = descriptor.getName();
      Class<?> type = isPrimitive(name) ? super.resolveClass(descriptor) : allowList.load(name);
      allowList.requireIfSerializable(type);
      return type;
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
      throw noProxies();
    }

    private static boolean isPrimitive(String name) {
      return switch (name) {
        case "boolean", "byte", "char", "short", "int", "long", "float", "double", "void" -> true;
        default -> false;
      };
    }
  }

  private static InvalidClassException noProxies() {
    return new InvalidClassException(Proxy.class.getName(), "not allowed in a cache on Redis");
  }
}
