package io.ebbcache.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * The text of a settings file.
 *
 * @param location where it is, spelled the same however the file was named
 */
record SettingsFile(String location, String text) {
  /** Room for some 20,000 settings. */
  static final int MAX_BYTES = 1 << 20;

  /** Reads a file and leaves nothing open. */
  static SettingsFile read(URL url) {
    try {
      if (isFile(url)) {
        // A URL would present a folder as a file that lists its content.
        try (InputStream in = new FileInputStream(toFile(url))) {
          return new SettingsFile(canonical(url), decode(in));
        }
      }
      URLConnection connection = url.openConnection();
      connection.setUseCaches(false); // Or the JDK keeps a jar open for good.
      if (connection instanceof JarURLConnection jar) {
        return readEntry(jar);
      }
      try (InputStream in = connection.getInputStream()) {
        return new SettingsFile(url.toExternalForm(), decode(in));
      }
    } catch (CharacterCodingException e) {
      throw unreadable(url, "it is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException | IllegalArgumentException e) {
      throw unreadable(url, e.getClass() == IOException.class ? e.getMessage() : e.toString(), e);
    }
  }

  static CacheException unreadable(
      Object file, @Nullable String reason, @Nullable Exception cause) {
    return new CacheException("Cannot read the settings at " + file + ": " + reason, cause);
  }

  private static SettingsFile readEntry(JarURLConnection jar) throws IOException {
    String entry = jar.getEntryName();
    if (entry == null) {
      throw new IOException("it is a jar; name a file in it after the !/");
    }
    try (InputStream in = jar.getInputStream()) {
      if (jar.getJarEntry().isDirectory()) {
        throw new IOException("it is a folder; name a file in it");
      }
      return new SettingsFile("jar:" + canonical(jar.getJarFileURL()) + "!/" + entry, decode(in));
    }
  }

  private static String decode(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new IOException("it is over the limit of 1 MiB; one glob can stand for many caches");
    }
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
  }

  private static String canonical(URL url) throws IOException {
    return isFile(url) ? toFile(url).getCanonicalFile().toURI().toString() : url.toExternalForm();
  }

  private static boolean isFile(URL url) {
    return url.getProtocol().equals("file");
  }

  /** Unlike {@code url.toURI()}, takes the unescaped spaces that some class loaders leave. */
  private static File toFile(URL url) {
    return new File(URLDecoder.decode(url.getPath().replace("+", "%2B"), UTF_8));
  }
}
