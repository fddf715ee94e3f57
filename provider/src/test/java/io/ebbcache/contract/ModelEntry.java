package io.ebbcache.contract;

import java.util.function.Supplier;
import javax.cache.processor.MutableEntry;

/** The entry that the {@link Model} hands to a processor. */
final class ModelEntry implements MutableEntry<Object, Object> {
  enum Effect {
    NONE,
    READ,
    LOADED,
    SET,
    REMOVED
  }

  private final Object key;
  private final Supplier<Object> loader;
  private Object value;
  private Effect effect = Effect.NONE;
  private boolean untouched = true;

  /** Whether nothing but the processor's own {@code setValue} says that the key exists anywhere. */
  private boolean invented;

  ModelEntry(Object key, Object value, Supplier<Object> loader) {
    this.key = key;
    this.value = value;
    this.loader = loader;
  }

  Effect netEffect() {
    return effect;
  }

  Object value() {
    return value;
  }

  @Override
  public Object getKey() {
    return key;
  }

  @Override
  public boolean exists() {
    return value != null;
  }

  @Override
  public Object getValue() {
    if (untouched && exists()) {
      effect = Effect.READ;
    } else if (untouched) {
      value = loader.get();
      effect = exists() ? Effect.LOADED : Effect.NONE;
    }
    untouched = false;
    return value;
  }

  @Override
  public void setValue(Object update) {
    invented |= !exists() && effect == Effect.NONE;
    change(update, Effect.SET);
  }

  @Override
  public void remove() {
    change(null, invented ? Effect.NONE : Effect.REMOVED);
    invented = false;
  }

  private void change(Object update, Effect net) {
    value = update;
    effect = net;
    untouched = false;
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    return type.cast(this);
  }
}
