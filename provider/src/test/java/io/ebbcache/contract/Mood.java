package io.ebbcache.contract;

/** The one way in which the {@link Application} departs from its usual answers. */
enum Mood {
  USUAL,
  LOADER_FINDS_NOTHING,
  LOADER_FAILS,
  /** For the key "a" alone. */
  WRITER_FAILS,
  /** On all but expiries, which any thread may come to announce. */
  LISTENER_FAILS,
  POLICY_FAILS,
  POLICY_SAYS_NOTHING,
  POLICY_SAYS_ETERNAL,
  ZERO_ON_CREATION,
  ZERO_ON_UPDATE,
  ZERO_ON_ACCESS
}
