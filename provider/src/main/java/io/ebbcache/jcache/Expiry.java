package io.ebbcache.jcache;

import io.ebbcache.Jitter;
import io.ebbcache.store.Lifetime;
import io.ebbcache.store.heap.Environment;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.jspecify.annotations.Nullable;

/** The lifetimes that a cache gives its entries. A null lifetime keeps the deadline as it is. */
sealed interface Expiry {
  /** With no policy, a plain write also lifts a deadline that the key was given by hand. */
  Expiry NONE = new Constant(Lifetime.ETERNAL, Lifetime.ETERNAL, null);

  Lifetime onCreation();

  @Nullable Lifetime onUpdate();

  @Nullable Lifetime onAccess();

  /** Returns whether reads can move a deadline. */
  boolean followsAccess();

  /** Returns whether the answers come from the application's code. */
  boolean callsOut();

  /** Folds JCache's own policies, which are final classes, to constants. */
  static Expiry of(ExpiryPolicy policy) {
    if (policy instanceof EternalExpiryPolicy) {
      return NONE;
    }
    var asked = new Custom(policy);
    boolean standard =
        policy instanceof CreatedExpiryPolicy
            || policy instanceof ModifiedExpiryPolicy
            || policy instanceof AccessedExpiryPolicy
            || policy instanceof TouchedExpiryPolicy;
    return standard ? new Constant(asked.onCreation(), asked.onUpdate(), asked.onAccess()) : asked;
  }

  /** An entry lives until {@code ttl} after its last write or {@code tti} after its last use. */
  static Expiry of(Duration ttl, Duration tti) {
    long idle = millis(tti);
    var written = new Lifetime(Math.min(millis(ttl), idle), millis(ttl), false);
    return new Constant(written, written, idle == Lifetime.UNLIMITED ? null : Lifetime.of(idle));
  }

  /** Converts a duration, saturating: FOREVER becomes {@link Lifetime#UNLIMITED}. */
  static long millis(Duration duration) {
    return TimeUnit.MILLISECONDS.convert(duration);
  }

  /** Lifetimes that never vary. */
  record Constant(Lifetime onCreation, @Nullable Lifetime onUpdate, @Nullable Lifetime onAccess)
      implements Expiry {
    @Override
    public boolean followsAccess() {
      return onAccess != null;
    }

    @Override
    public boolean callsOut() {
      return false;
    }
  }

  /** The application's policy. Where it fails, the write stands, as if it had said nothing. */
  record Custom(ExpiryPolicy policy) implements Expiry {
    @Override
    public Lifetime onCreation() {
      Lifetime lifetime = ask(policy::getExpiryForCreation);
      return lifetime == null ? Lifetime.ETERNAL : lifetime;
    }

    @Override
    public @Nullable Lifetime onUpdate() {
      return ask(policy::getExpiryForUpdate);
    }

    @Override
    public @Nullable Lifetime onAccess() {
      return ask(policy::getExpiryForAccess);
    }

    @Override
    public boolean followsAccess() {
      return true;
    }

    @Override
    public boolean callsOut() {
      return true;
    }

    private @Nullable Lifetime ask(Supplier<javax.cache.expiry.@Nullable Duration> question) {
      javax.cache.expiry.Duration answer;
      try {
        answer = question.get();
      } catch (Exception failure) {
        Log.warn("The expiry policy " + policy.getClass().getName() + " failed", failure);
        return null;
      }
      if (answer == null) {
        return null;
      }
      return answer.isEternal()
          ? Lifetime.ETERNAL
          : Lifetime.of(answer.getTimeUnit().toMillis(answer.getDurationAmount()));
    }
  }

  /** Adds a random extra life to each write. */
  record Jittered(Expiry base, Jitter jitter, Environment environment) implements Expiry {
    @Override
    public Lifetime onCreation() {
      return stretch(base.onCreation());
    }

    @Override
    public @Nullable Lifetime onUpdate() {
      Lifetime lifetime = base.onUpdate();
      return lifetime == null ? null : stretch(lifetime);
    }

    @Override
    public @Nullable Lifetime onAccess() {
      return base.onAccess();
    }

    @Override
    public boolean followsAccess() {
      return base.followsAccess();
    }

    @Override
    public boolean callsOut() {
      return base.callsOut();
    }

    private Lifetime stretch(Lifetime lifetime) {
      double luck = Integer.toUnsignedLong(environment.random()) * 0x1p-32;
      return new Lifetime(
          stretch(lifetime.millis(), luck), stretch(lifetime.ceiling(), luck), false);
    }

    private long stretch(long life, double luck) {
      if (life == 0 || life == Lifetime.UNLIMITED) {
        return life;
      }
      double most =
          jitter instanceof Jitter.Share share
              ? life * share.share()
              : (double) millis(((Jitter.Fixed) jitter).duration());
      return life + Math.min(Math.round(most * luck), Lifetime.UNLIMITED - 1 - life);
    }
  }
}
