package io.ebbcache.contract;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.ebbcache.jcache.AllEvents;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import javax.cache.Cache;
import javax.cache.event.EventType;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;

/** The loader, writer, expiry policy and listener of one cache. It notes every call. */
final class Application
    implements CacheLoader<Object, Object>, CacheWriter<Object, Object>, ExpiryPolicy {

  /** A call, with the key that it concerns if it names one. */
  record Call(Object key, boolean isEvent, String text) {}

  /** What a callback throws. There are so many that stack traces would take most of the time. */
  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Fault() {
      super(null, null, false, false);
    }
  }

  volatile Mood mood = Mood.USUAL;
  private final List<Call> calls = new ArrayList<>();

  synchronized int callCount() {
    return calls.size();
  }

  /** Returns the calls since the last time that this was asked. */
  synchronized List<Call> takeCalls() {
    List<Call> taken = List.copyOf(calls);
    calls.clear();
    return taken;
  }

  private synchronized void note(Object key, boolean isEvent, String text) {
    calls.add(new Call(key, isEvent, text));
  }

  @Override
  public Object load(Object key) {
    note(key, false, "load");
    return find(key);
  }

  @Override
  public Map<Object, Object> loadAll(Iterable<?> keys) {
    var asked = new TreeSet<Object>();
    keys.forEach(asked::add);
    asked.forEach(key -> note(key, false, "loadAll " + asked));
    Map<Object, Object> found = new HashMap<>(Map.of("unasked", "x"));
    asked.forEach(key -> found.put(key, find(key)));
    return found;
  }

  private Object find(Object key) {
    failIf(mood == Mood.LOADER_FAILS);
    return mood == Mood.LOADER_FINDS_NOTHING ? null : "db-" + key;
  }

  @Override
  public void write(Cache.Entry<?, ?> entry) {
    failIf(!accept(entry.getKey(), "write " + entry.getValue()));
  }

  @Override
  public void writeAll(Collection<Cache.Entry<?, ?>> entries) {
    entries.removeIf(entry -> accept(entry.getKey(), "writeAll " + entry.getValue()));
    failIf(!entries.isEmpty());
  }

  @Override
  public void delete(Object key) {
    failIf(!accept(key, "delete"));
  }

  @Override
  public void deleteAll(Collection<?> keys) {
    keys.removeIf(key -> accept(key, "deleteAll"));
    failIf(!keys.isEmpty());
  }

  /** Notes a change for the system of record, and returns whether it succeeds. */
  boolean accept(Object key, String change) {
    note(key, false, change);
    return mood != Mood.WRITER_FAILS || !key.equals("a");
  }

  @Override
  public Duration getExpiryForCreation() {
    return answer("creation", Mood.ZERO_ON_CREATION, 90);
  }

  @Override
  public Duration getExpiryForUpdate() {
    return answer("update", Mood.ZERO_ON_UPDATE, 70);
  }

  @Override
  public Duration getExpiryForAccess() {
    return answer("access", Mood.ZERO_ON_ACCESS, 30);
  }

  private Duration answer(String question, Mood zero, long millis) {
    note(null, false, "expiry for " + question);
    failIf(mood == Mood.POLICY_FAILS);
    return switch (mood) {
      case POLICY_SAYS_NOTHING -> null;
      case POLICY_SAYS_ETERNAL -> Duration.ETERNAL;
      default -> new Duration(MILLISECONDS, mood == zero ? 0 : millis);
    };
  }

  AllEvents<Object, Object> listener() {
    return event ->
        hear(event.getEventType(), event.getKey(), event.getValue(), event.getOldValue());
  }

  void hear(EventType type, Object key, Object value, Object old) {
    boolean fails = mood == Mood.LISTENER_FAILS && type != EventType.EXPIRED;
    note(key, true, type + " " + value + ", was " + old);
    failIf(fails);
  }

  private static void failIf(boolean condition) {
    if (condition) {
      throw new Fault();
    }
  }
}
