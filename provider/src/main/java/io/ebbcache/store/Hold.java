package io.ebbcache.store;

/** What a thread will do while it holds a claim. */
public enum Hold {
  /** Run only Ebb's own code, which neither blocks nor claims another key. */
  BRIEF,
  /** Run the application's code, which may take minutes and call any cache. */
  CALLBACK
}
