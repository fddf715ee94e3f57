package io.ebbcache.contract;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.Info;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;

/**
 * Puts the store on Redis through the contract.
 *
 * <p>A server's clock cannot be stopped, so each of the contract's milliseconds is an hour here,
 * beside which the time that a test takes is nothing. Time passes by shortening every key's life.
 */
@NeedsServer
final class RedisContractTest extends CacheContract implements Rig {
  private static final long HOUR = TimeUnit.HOURS.toMillis(1);
  private static final String AGE =
      """
      for _, key in ipairs(redis.call('KEYS', '*')) do
        local left = redis.call('PTTL', key)
        if left >= 0 then redis.call('PEXPIRE', key, left - ARGV[1]) end
      end
      """;
  private static final String COUNT =
      """
      local keys, expires = redis.call('KEYS', '*'), 0
      for _, key in ipairs(keys) do
        if redis.call('PTTL', key) >= 0 then expires = expires + 1 end
      end
      return {#keys, expires}
      """;

  @RegisterExtension final Managers managers = new Managers();
  private final Server server = Managers.sharedServer();
  private final Connection admin = managers.closeLater(server.connect());

  /** Another node, whose reads move no deadline. */
  private final EbbCache<Object, Object> onlooker = managers.cache(server.uri());

  @Override
  Rig rig() {
    return this;
  }

  @Override
  public boolean managesMemory() {
    return false;
  }

  @Override
  @SuppressWarnings("unchecked")
  public EbbCache<Object, Object> open(EbbConfiguration<Object, Object> configuration) {
    configuration.getTtl().ifPresent(ttl -> configuration.setTtl(stretch(ttl)));
    configuration.getTti().ifPresent(tti -> configuration.setTti(stretch(tti)));
    ExpiryPolicy policy = stretch(configuration.getExpiryPolicyFactory().create());
    configuration.setExpiryPolicyFactory(() -> policy);
    EbbCache<Object, Object> cache = managers.cache(configuration, server.uri());
    return (EbbCache<Object, Object>)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {EbbCache.class},
            (proxy, method, arguments) -> translate(cache, method, arguments));
  }

  private Object translate(EbbCache<Object, Object> cache, Method method, Object[] arguments)
      throws Throwable {
    if (arguments != null && arguments[arguments.length - 1] instanceof Duration life) {
      arguments[arguments.length - 1] = stretch(life);
    }
    try {
      Object result = method.invoke(cache, arguments);
      if (result instanceof Optional<?> ttl) {
        return ttl.map(life -> shrink((Duration) life));
      }
      return result instanceof Info info ? withKeysOfThisMoment(info) : result;
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }

  /** Counts every key on the server, so that a lease left behind shows too. */
  private Info withKeysOfThisMoment(Info info) {
    admin.sendCommand(Command.EVAL, COUNT, "0");
    List<Long> counts = admin.getIntegerMultiBulkReply();
    return new Info(
        0,
        0,
        0,
        info.maxmemoryPolicy(),
        counts.get(0),
        counts.get(1),
        info.hits(),
        info.misses(),
        0,
        0,
        info.refusedWrites(),
        0,
        Duration.ZERO,
        info.source());
  }

  @Override
  public void advance(Duration time) {
    admin.sendCommand(Command.EVAL, AGE, "0", String.valueOf(stretch(time).toMillis()));
    admin.getOne();
  }

  @Override
  public void sweep() {}

  @Override
  public Object peek(EbbCache<Object, Object> cache, Object key) {
    return onlooker.get(key);
  }

  @Override
  public void settle(EbbCache<Object, Object> cache) {}

  private static Duration stretch(Duration life) {
    return life.equals(EbbCache.FOREVER) ? life : life.multipliedBy(HOUR);
  }

  private static Duration shrink(Duration life) {
    return life.equals(EbbCache.FOREVER)
        ? life
        : Duration.ofMillis(Math.round((double) life.toMillis() / HOUR));
  }

  /** Keeps each of JCache's own policies in its class, by which the provider knows it. */
  private static ExpiryPolicy stretch(ExpiryPolicy policy) {
    UnaryOperator<javax.cache.expiry.Duration> longer =
        life ->
            life == null || life.isEternal()
                ? life
                : new javax.cache.expiry.Duration(TimeUnit.HOURS, life.getDurationAmount());
    if (policy instanceof EternalExpiryPolicy) {
      return policy;
    } else if (policy instanceof CreatedExpiryPolicy) {
      return new CreatedExpiryPolicy(longer.apply(policy.getExpiryForCreation()));
    } else if (policy instanceof ModifiedExpiryPolicy) {
      return new ModifiedExpiryPolicy(longer.apply(policy.getExpiryForCreation()));
    } else if (policy instanceof AccessedExpiryPolicy) {
      return new AccessedExpiryPolicy(longer.apply(policy.getExpiryForCreation()));
    } else if (policy instanceof TouchedExpiryPolicy) {
      return new TouchedExpiryPolicy(longer.apply(policy.getExpiryForCreation()));
    }
    return new ExpiryPolicy() {
      @Override
      public javax.cache.expiry.Duration getExpiryForCreation() {
        return longer.apply(policy.getExpiryForCreation());
      }

      @Override
      public javax.cache.expiry.Duration getExpiryForAccess() {
        return longer.apply(policy.getExpiryForAccess());
      }

      @Override
      public javax.cache.expiry.Duration getExpiryForUpdate() {
        return longer.apply(policy.getExpiryForUpdate());
      }
    };
  }
}
