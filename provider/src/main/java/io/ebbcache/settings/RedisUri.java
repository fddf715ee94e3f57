package io.ebbcache.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The value of {@code redis-uri}. No error quotes any of it: in a URI that is malformed, any part
 * may be the password.
 *
 * @param addresses the server, the sentinels, or some of the cluster's nodes
 * @param primaryName the name by which the sentinels know the primary, or empty
 */
public record RedisUri(
    Mode mode,
    boolean tls,
    @Nullable String user,
    @Nullable Secret password,
    List<Address> addresses,
    String primaryName,
    int database) {

  /** How the servers are organized. */
  public enum Mode {
    STANDALONE,
    SENTINEL,
    CLUSTER
  }

  /** Where a server listens. */
  public record Address(String host, int port) {
    @Override
    public String toString() {
      return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
  }

  private static final Pattern URI =
      Pattern.compile(
          "(?i)(?:redis|valkey)(?<tls>s)?(?:-(?<mode>sentinel|cluster))?://"
              + "(?:(?<login>.*)@)?(?<hosts>[^/@]+)(?:/(?<path>[^?@]*))?");
  private static final Pattern ADDRESS =
      Pattern.compile("(?:\\[(?<v6>[\\p{XDigit}:.]+)]|(?<host>[\\w.-]+))(?::(?<port>\\d{1,5}))?");

  static RedisUri parse(String text) {
    Matcher uri = URI.matcher(Text.unquoted(text));
    if (!uri.matches()) {
      throw malformed("it is not a Redis URI");
    }
    Mode mode =
        uri.group("mode") == null
            ? Mode.STANDALONE
            : Mode.valueOf(uri.group("mode").toUpperCase(Locale.ROOT));
    List<Address> addresses = new ArrayList<>();
    for (String address : uri.group("hosts").split(",", -1)) {
      addresses.add(address(address.strip(), mode == Mode.SENTINEL ? 26379 : 6379));
    }
    if (mode == Mode.STANDALONE && addresses.size() > 1) {
      throw malformed("it names several servers");
    }
    String path = uri.group("path") == null ? "" : uri.group("path");
    String primaryName = "";
    if (mode == Mode.SENTINEL) {
      String[] parts = path.split("/", 2);
      primaryName = unescape(parts[0]);
      path = parts.length > 1 ? parts[1] : "";
      if (primaryName.isEmpty()) {
        throw malformed("it lacks the name by which the sentinels know the primary");
      }
    }
    if (!path.matches(mode == Mode.CLUSTER ? "0?" : "\\d{0,9}")) {
      throw malformed("its database is not a number, or not 0 on a cluster");
    }
    // As for redis-cli, a login with no colon is a password.
    String login = uri.group("login") == null ? "" : uri.group("login");
    int colon = login.indexOf(':');
    return new RedisUri(
        mode,
        uri.group("tls") != null,
        colon > 0 ? unescape(login.substring(0, colon)) : null,
        colon + 1 < login.length() ? new Secret(unescape(login.substring(colon + 1))) : null,
        List.copyOf(addresses),
        primaryName,
        path.isEmpty() ? 0 : Integer.parseInt(path));
  }

  private static Address address(String text, int defaultPort) {
    Matcher address = ADDRESS.matcher(text);
    if (!address.matches()) {
      throw malformed("a host or port is malformed");
    }
    String port = address.group("port");
    int number = port == null ? defaultPort : Integer.parseInt(port);
    if (number < 1 || number > 65_535) {
      throw malformed("a port is out of range");
    }
    return new Address(address.group(address.group("v6") != null ? "v6" : "host"), number);
  }

  private static String unescape(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException quotesTheText) {
      throw malformed("a % is not followed by two hex digits");
    }
  }

  private static IllegalArgumentException malformed(String problem) {
    return new IllegalArgumentException(
        problem
            + "; write redis://user:password@host:port/database,"
            + " redis-sentinel://host:port,host:port/name or redis-cluster://host:port,host:port,"
            + " with rediss for TLS, and %23 for a # and %25 for a % in a password");
  }
}
