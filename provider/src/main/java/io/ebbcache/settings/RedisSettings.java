package io.ebbcache.settings;

import io.ebbcache.MaxmemoryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings of the store on Redis, with defaults filled in.
 *
 * @param password the one for the data servers, from its own key or else from the URI
 * @param timeout the longest wait for a connection or a reply
 * @param lease how long the claim of a node that has died keeps others from a key
 * @param connections the most connections to each server
 * @param allowedPackages packages whose classes may be deserialized
 * @param tlsCa a PEM file of the certificates to trust in place of the JVM's
 * @param tlsKeystore a key store with the client's own certificate and key
 */
public record RedisSettings(
    RedisUri uri,
    @Nullable Secret password,
    @Nullable String sentinelUser,
    @Nullable Secret sentinelPassword,
    String namespace,
    Duration timeout,
    Duration lease,
    int connections,
    List<String> allowedPackages,
    @Nullable String tlsCa,
    @Nullable String tlsKeystore,
    @Nullable Secret tlsKeystorePassword) {

  /** Returns whether a policy asks Ebb to evict, which on a server it cannot. */
  public static boolean cannotApply(MaxmemoryPolicy policy) {
    return policy != MaxmemoryPolicy.NOEVICTION;
  }

  @SuppressWarnings("unchecked") // Each value is what its key's parser returned.
  static RedisSettings of(RedisUri uri, Map<ManagerKey, Object> values) {
    Secret password = (Secret) values.get(ManagerKey.REDIS_PASSWORD);
    return new RedisSettings(
        uri,
        password != null ? password : uri.password(),
        (String) values.get(ManagerKey.REDIS_SENTINEL_USER),
        (Secret) values.get(ManagerKey.REDIS_SENTINEL_PASSWORD),
        (String) values.getOrDefault(ManagerKey.REDIS_NAMESPACE, "ebb"),
        (Duration) values.getOrDefault(ManagerKey.REDIS_TIMEOUT, Duration.ofSeconds(2)),
        (Duration) values.getOrDefault(ManagerKey.REDIS_LEASE, Duration.ofSeconds(10)),
        (Integer) values.getOrDefault(ManagerKey.REDIS_CONNECTIONS, 2),
        (List<String>) values.getOrDefault(ManagerKey.REDIS_ALLOWED_PACKAGES, List.of()),
        (String) values.get(ManagerKey.REDIS_TLS_CA),
        (String) values.get(ManagerKey.REDIS_TLS_KEYSTORE),
        (Secret) values.get(ManagerKey.REDIS_TLS_KEYSTORE_PASSWORD));
  }
}
