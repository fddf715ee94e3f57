package io.ebbcache.benchmarks.redis;

/** Who takes turns on the server. */
enum Rival {
  EBB("Ebb"),
  NEAR("Ebb, near cache"),
  REDISSON("Redisson"),
  BARE("Bare");

  final String label;

  Rival(String label) {
    this.label = label;
  }

  Client connect(LocalServer server) {
    return switch (this) {
      case EBB -> JCacheClient.ebb(server, false);
      case NEAR -> JCacheClient.ebb(server, true);
      case REDISSON -> JCacheClient.redisson(server);
      case BARE -> new BareClient(server);
    };
  }
}
