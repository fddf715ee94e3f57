package io.ebbcache.settings;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.Locale;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Decides which file, if any, a manager's URI names.
 *
 * <p>A URI is both a manager's identity and the place of its settings. Whatever looks like a file
 * must be one, since a manager that ignored a mistyped location would run without its limits.
 */
final class Locator {
  private static final String DEFAULT_FILE = "ebb.properties";

  private Locator() {}

  /** Returns the local file that the URI names, or null if it is only a name. */
  static @Nullable URL find(URI uri, ClassLoader loader) {
    if (uri.equals(Settings.DEFAULT_URI)) {
      return loader.getResource(DEFAULT_FILE);
    }
    String scheme = uri.getScheme() == null ? "" : uri.getScheme().toLowerCase(Locale.ROOT);
    String path = uri.getSchemeSpecificPart();
    if (scheme.equals("urn")) {
      return null;
    }
    if (scheme.equals("classpath")) {
      URL resource = resource(path, loader);
      if (resource == null) {
        throw SettingsFile.unreadable(uri, "it is not on the class path", null);
      }
      return resource;
    }
    // Handlers differ in whether they decode before they look for a host, so both forms must pass.
    String decoded = scheme.isEmpty() ? path : uri.getScheme().concat(":").concat(path);
    if (isRemote(uri.toString()) || isRemote(decoded)) {
      throw new CacheException(
          "Cannot read the settings at "
              + withoutSecrets(uri)
              + ": Ebb never reads settings from the network; name a local file, as in"
              + " classpath:ebb.properties or file:/etc/ebb.properties");
    }
    try {
      // A scheme of one letter is a Windows drive.
      if (scheme.isEmpty() || (scheme.length() == 1 && !uri.isOpaque())) {
        return looksLikeFile(path) ? resourceOrFile(decoded, loader) : null;
      }
      boolean isName =
          uri.isOpaque() && !scheme.equals("file") && !scheme.equals("jar") && !looksLikeFile(path);
      return isName ? null : uri.toURL();
    } catch (MalformedURLException | IllegalArgumentException e) {
      String remedy = "; use classpath:, file: or jar: for a file, or urn: for a mere name";
      throw SettingsFile.unreadable(uri, e.getMessage() + remedy, e);
    }
  }

  private static @Nullable URL resource(String path, ClassLoader loader) {
    int start = 0;
    while (path.startsWith("/", start)) {
      start++;
    }
    return loader.getResource(path.substring(start));
  }

  private static URL resourceOrFile(String path, ClassLoader loader) throws MalformedURLException {
    URL resource = resource(path, loader);
    if (resource != null) {
      return resource;
    }
    File file = new File(path).getAbsoluteFile();
    if (!file.exists()) {
      throw SettingsFile.unreadable(path, "it is neither on the class path nor at " + file, null);
    }
    return file.toURI().toURL();
  }

  private static boolean looksLikeFile(String path) {
    int dot = path.lastIndexOf('.');
    return switch (dot < 0 ? "" : path.substring(dot + 1).toLowerCase(Locale.ROOT)) {
      case "properties", "props", "conf", "config", "cfg", "ini", "txt" -> true;
      case "xml", "yml", "yaml", "json", "toml" -> true;
      default -> path.indexOf('/') >= 0 || path.indexOf('\\') >= 0;
    };
  }

  /** Returns whether any of the schemes that wrap one another, as in jar:http:, is remote. */
  private static boolean isRemote(String location) {
    String text = location.toLowerCase(Locale.ROOT).replace('\\', '/');
    int slash = text.indexOf('/');
    String innermost = "";
    int start = 0;
    for (int colon = text.indexOf(':');
        colon >= 0 && (slash < 0 || colon < slash);
        colon = text.indexOf(':', start)) {
      innermost = text.substring(start, colon);
      start = colon + 1;
      if (isNetworkScheme(innermost)) {
        return true;
      }
    }
    if (!text.startsWith("//", start) || hasBundleAsHost(innermost)) {
      return false;
    }
    int path = start + 2;
    if (innermost.equals("file") && text.startsWith("localhost/", path)) {
      path += "localhost".length();
    }
    // After an empty host, two more slashes start the name of a Windows share.
    return !text.startsWith("/", path) || text.startsWith("//", path);
  }

  private static boolean isNetworkScheme(String scheme) {
    return switch (scheme) {
      case "http", "https", "ftp", "mailto" -> true;
      default -> false;
    };
  }

  /** Returns whether this is one of OSGi's schemes, which put a bundle's number in the host. */
  private static boolean hasBundleAsHost(String scheme) {
    return switch (scheme) {
      case "bundle", "bundleentry", "bundleresource" -> true;
      default -> false;
    };
  }

  /** Returns the URI without its user, password and query, which do not belong in a log. */
  private static String withoutSecrets(URI uri) {
    return uri.toString().replaceFirst("//[^/]*@", "//").replaceFirst("\\?.*", "");
  }
}
