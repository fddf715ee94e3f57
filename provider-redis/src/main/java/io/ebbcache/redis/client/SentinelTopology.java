package io.ebbcache.redis.client;

import static io.ebbcache.redis.client.Request.bytes;
import static io.ebbcache.redis.client.Request.text;

import io.ebbcache.settings.RedisUri;
import io.ebbcache.settings.RedisUri.Address;
import java.util.List;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol.Command;

/** One primary, which the sentinels name. */
final class SentinelTopology implements Topology {
  private final RedisUri uri;
  private final Nodes sentinels;
  private final Nodes data;
  private volatile @Nullable Address primary;

  SentinelTopology(RedisUri uri, Nodes sentinels, Nodes data) {
    this.uri = uri;
    this.sentinels = sentinels;
    this.data = data;
  }

  @Override
  public Address primaryOf(byte[] key) {
    return primary();
  }

  @Override
  public List<Address> primaries() {
    return List.of(primary());
  }

  private Address primary() {
    Address known = primary;
    return known != null ? known : discover();
  }

  @Override
  public void refresh() {
    data.retainOnly(List.of(discover()));
  }

  private Address discover() {
    Address found =
        sentinels.askAny(
            uri.addresses(), "where the primary '" + uri.primaryName() + "' is", this::ask);
    primary = found;
    return found;
  }

  private Address ask(Node sentinel) {
    Request request =
        Request.of(Command.SENTINEL, bytes("GET-MASTER-ADDR-BY-NAME"), bytes(uri.primaryName()));
    if (!(sentinel.exchange(request).reply() instanceof List<?> address)) {
      throw new CacheException("The sentinel at " + sentinel.address + " knows no such name");
    }
    return new Address(text(address.get(0)), Integer.parseInt(text(address.get(1))));
  }

  @Override
  public void close() {
    sentinels.close();
  }
}
