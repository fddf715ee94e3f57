package io.ebbcache.settings;

/** Text that is or may hold a password, and that no log or message shows. */
public record Secret(String reveal) {
  @Override
  public String toString() {
    return "***";
  }
}
