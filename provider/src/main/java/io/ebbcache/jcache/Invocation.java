package io.ebbcache.jcache;

import io.ebbcache.jcache.PendingEntry.Change;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorException;
import javax.cache.processor.MutableEntry;
import org.jspecify.annotations.Nullable;

/** Runs an entry processor, and reduces whatever it does to one net change. */
@SuppressWarnings("ArrayRecordComponent") // The arguments are passed on as they came.
record Invocation<K, V, T>(
    EntryProcessor<K, V, T> processor,
    Object[] arguments,
    Boundary<K, V> boundary,
    SystemOfRecord<K, V> source)
    implements Operation<K, V, @Nullable T> {

  @Override
  public @Nullable T decide(PendingEntry<K, V> entry) {
    var view = new View<>(entry, boundary, source);
    try {
      return processor.process(view, arguments);
    } catch (EntryProcessorException failure) {
      throw failure; // Spring unwraps exactly one level.
    } catch (Exception failure) {
      throw new EntryProcessorException(failure);
    }
  }

  @Override
  public boolean callsOut() {
    return true;
  }

  /** The entry as the processor sees it. */
  private static final class View<K, V> implements MutableEntry<K, V> {
    private final PendingEntry<K, V> entry;
    private final Boundary<K, V> boundary;
    private final SystemOfRecord<K, V> source;

    /** Whether the key may be in the system of record, so that removing it means something. */
    private boolean known;

    private boolean mayLoad;

    View(PendingEntry<K, V> entry, Boundary<K, V> boundary, SystemOfRecord<K, V> source) {
      this.entry = entry;
      this.boundary = boundary;
      this.source = source;
      this.known = entry.lookUp() != null;
      this.mayLoad = !known;
    }

    @Override
    public K getKey() {
      return entry.key;
    }

    @Override
    public boolean exists() {
      return entry.value() != null;
    }

    @Override
    public @Nullable V getValue() {
      if (mayLoad) {
        V loaded = source.load(entry.key);
        mayLoad = false;
        if (loaded != null) {
          entry.load(loaded);
          known = true;
        }
      }
      entry.access();
      return boundary.exportNullable(entry.value());
    }

    @Override
    public void setValue(V value) {
      boundary.checkKey(entry.key);
      entry.set(boundary.admit(value));
      mayLoad = false;
    }

    @Override
    public void remove() {
      if (!known && entry.change() == Change.WRITE) {
        entry.cancel(); // It only undoes its own creation.
      } else {
        entry.remove();
        known = true;
      }
      mayLoad = false;
    }

    @Override
    public <U> U unwrap(Class<U> type) {
      return Unwrapping.as(type, this);
    }
  }
}
