package io.ebbcache.redis.near;

import org.jspecify.annotations.Nullable;

/**
 * What this node knows of one key. It begins as a placeholder, before the read is sent, so that an
 * announcement which overtakes the reply finds something to drop. Once dropped it is never served.
 */
final class Copy<K> {
  final Name name;
  final Feed feed;

  /** Counted from before the request, so never later than the server's. Set before the key. */
  long deadline;

  /** The value, or its bytes. Set before the key. */
  @Nullable Object content;

  /** Null while this is a placeholder. */
  volatile @Nullable K key;

  volatile boolean dropped;

  Copy(Name name, Feed feed) {
    this.name = name;
    this.feed = feed;
  }

  boolean isCurrent(long now) {
    return !dropped && now - deadline < 0 && feed.vouchesAt(now);
  }
}
