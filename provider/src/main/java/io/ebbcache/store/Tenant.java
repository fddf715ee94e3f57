package io.ebbcache.store;

import io.ebbcache.Weigher;
import io.ebbcache.settings.CacheSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cache as a {@link Backend} sees it. */
public interface Tenant<K, V> extends StoreOwner<K, V> {
  /** Returns the cache's name. */
  String name();

  /** Returns the declared types of its keys and of its values. */
  List<Class<?>> types();

  /** Returns what the settings say about it. */
  CacheSettings settings();

  /** Returns its own limits. */
  Limits limits();

  /** Returns what replaces Ebb's own sizing, if anything. */
  @Nullable Weigher<? super K, ? super V> weigher();

  /** Returns whether {@link #lifetimeOnAccess} runs the application's code. */
  boolean asksOnAccess();

  /** Returns whether listeners run between a change and the release of its claim. */
  boolean hasListeners();

  /** Returns whether the value may not be served from a copy, which hears of changes late. */
  boolean mustBeCurrent(V value);
}
