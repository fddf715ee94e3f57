package io.ebbcache.value;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;

/** One application class for each feature of Java serialization. */
@SuppressWarnings({"UnusedVariable", "JavaUtilDate"})
final class Specimens {
  private Specimens() {}

  /** The reference that copies are held to. */
  @SuppressWarnings("unchecked")
  static <T> T throughSerialization(T value) throws IOException, ClassNotFoundException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  /** A mutable object with a place for one reference. */
  interface Slot {
    void hold(Object part);
  }

  enum Colour {
    RED,
    GREEN {},
    BLUE
  }

  static class NotSerializableBase {
    int reset = 7;
  }

  static class Node extends NotSerializableBase implements Serializable, Slot {
    final int id;
    Object next;
    Object earlier;
    transient String dropped = "dropped";

    Node(int id) {
      this.id = id;
      reset = id;
    }

    @Override
    public void hold(Object part) {
      earlier = next;
      next = part;
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  static final class Primitives extends Node {
    boolean flag = true;
    byte tiny = -1;
    char letter = 'é';
    short small = 2;
    long large = Long.MIN_VALUE;
    float single = 0.5f;
    volatile double precise = Math.PI;
    Colour colour = Colour.GREEN;

    Primitives(int id) {
      super(id);
    }
  }

  static class Rehashing extends Node {
    transient int hash;

    Rehashing(int id) {
      super(id);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      hash = 31 * id;
    }
  }

  static final class RehashingHeir extends Rehashing {
    Date since = new Date(5);

    RehashingHeir(int id) {
      super(id);
    }
  }

  static final class ReadsNothing extends Node {
    String lost = "lost";

    ReadsNothing(int id) {
      super(id);
    }

    private void readObject(ObjectInputStream in) {}
  }

  static final class ReadsFields extends Node {
    int doubled = 4;

    ReadsFields(int id) {
      super(id);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      doubled = 2 * in.readFields().get("doubled", 0);
    }
  }

  static final class ReadsOptionalData extends Node {
    transient int extra;

    ReadsOptionalData(int id) {
      super(id);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      extra = in.read();
    }
  }

  static final class Validating extends Node {
    transient boolean validated;

    Validating(int id) {
      super(id);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      in.registerValidation(() -> validated = true, 0);
    }
  }

  static final class Writing implements Serializable, Slot {
    transient Object part;
    transient int count = 3;

    @Override
    public void hold(Object part) {
      this.part = part;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(count + 1);
      out.writeObject(part);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      count = in.readInt();
      part = in.readObject();
    }
  }

  static final class WritingUnshared implements Serializable {
    transient Object part;

    WritingUnshared(int[] part) {
      this.part = part;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeUnshared(part);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      part = in.readUnshared();
    }
  }

  static final class ListingFields implements Serializable, Slot {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("kept", Object.class)
    };
    Object kept;
    String unlisted = "unlisted";

    @Override
    public void hold(Object part) {
      kept = part;
    }
  }

  public static final class External implements Externalizable, Slot {
    Object part;

    public External() {}

    @Override
    public void hold(Object part) {
      this.part = part;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeObject(part);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      part = in.readObject();
    }
  }

  static final class Replaced implements Serializable, Slot {
    Object part;

    @Override
    public void hold(Object part) {
      this.part = part;
    }

    private Object writeReplace() {
      return new Replacement(part);
    }
  }

  static final class Replacement implements Serializable {
    final Object part;

    Replacement(Object part) {
      this.part = part;
    }

    private Object readResolve() {
      var resolved = new Replaced();
      resolved.hold(part);
      return resolved;
    }
  }

  static final class BecomesNode implements Serializable {
    int id = 9;

    private Object writeReplace() {
      return new Node(id);
    }
  }

  static final class Singleton implements Serializable {
    static final Singleton INSTANCE = new Singleton();

    private Object readResolve() {
      return INSTANCE;
    }
  }

  static final class Vanishing implements Serializable {
    private Object readResolve() {
      return null;
    }
  }

  record Pair(Object second, int number, Object first) implements Serializable {}

  record Resolving(Object part) implements Serializable {
    private Object readResolve() {
      return new Pair(part, -1, null);
    }
  }

  static final class Frozen implements Serializable {
    final Object part;

    Frozen(Object part) {
      this.part = part;
    }
  }

  static final class Money extends BigDecimal implements Slot {
    Object note;

    Money(String amount) {
      super(amount);
    }

    @Override
    public void hold(Object part) {
      note = part;
    }
  }

  static final class Deadline extends Date implements Slot {
    Object reason;

    Deadline(long millis) {
      super(millis);
    }

    @Override
    public void hold(Object part) {
      reason = part;
    }
  }

  static final class NamedList extends ArrayList<Object> {
    String name = "list";
  }

  static final class NamedMap extends HashMap<Object, Object> {
    String name = "map";
  }

  static final class ById implements Comparator<Object>, Serializable {
    int sign = -1;

    @Override
    public int compare(Object a, Object b) {
      return sign * Integer.compare(a.hashCode(), b.hashCode());
    }
  }
}
