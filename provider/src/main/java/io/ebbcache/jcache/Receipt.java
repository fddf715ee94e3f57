package io.ebbcache.jcache;

import io.ebbcache.store.Admission;
import io.ebbcache.store.Claim;
import io.ebbcache.store.Lifetime;
import io.ebbcache.store.RemoteStore.Found;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the claim of an operation that a server has carried out already, as a command. It
 * shows the entry as the command found it, so the {@link Pipeline} comes to the same decision, and
 * gives the result and counts as it always does. The changes themselves are left with nothing to
 * do.
 */
record Receipt<V>(Found<V> found) implements Claim<V> {
  /** The value of an entry that was not fetched, because only its presence matters. */
  private static final Object UNSEEN = new Object();

  @Override
  @SuppressWarnings("unchecked") // An operation that returns the value has fetched it.
  public @Nullable V value() {
    return found.value() == null && found.present() ? (V) UNSEEN : found.value();
  }

  @Override
  public Admission reserve(V value, @Nullable Lifetime lifetime, boolean force) {
    return Admission.ADMITTED;
  }

  @Override
  public boolean write(V value, @Nullable Lifetime lifetime) {
    return found.present() || lifetime == null || lifetime.millis() != 0;
  }

  @Override
  public boolean remove() {
    return found.present();
  }

  @Override
  public boolean isOverLimit() {
    return false;
  }

  @Override
  public void release() {}

  @Override
  public void restart() {
    throw noCommand();
  }

  @Override
  public long timeToLive() {
    throw noCommand();
  }

  @Override
  public void shield(long millis) {
    throw noCommand();
  }

  @Override
  public void access() {
    throw noCommand();
  }

  @Override
  public void expireAfter(Lifetime lifetime) {
    throw noCommand();
  }

  private static IllegalStateException noCommand() {
    return new IllegalStateException("This operation is more than its command");
  }
}
