package io.ebbcache.redis.client;

import io.ebbcache.settings.RedisSettings;
import io.ebbcache.settings.RedisUri.Address;
import io.ebbcache.settings.Secret;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.cache.CacheException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Secures connections. The server's certificate must be trusted, and must name its host. */
final class Tls {
  private final SSLContext context;

  Tls(RedisSettings settings) {
    try {
      if (settings.tlsCa() == null && settings.tlsKeystore() == null) {
        context = SSLContext.getDefault();
      } else {
        context = SSLContext.getInstance("TLS");
        context.init(
            identity(settings.tlsKeystore(), settings.tlsKeystorePassword()),
            trust(settings.tlsCa()),
            null);
      }
    } catch (GeneralSecurityException failure) {
      throw new CacheException("Cannot set up TLS for Redis: " + failure, failure);
    }
  }

  Socket secure(Socket plain, Address address) throws IOException {
    var socket =
        (SSLSocket)
            context.getSocketFactory().createSocket(plain, address.host(), address.port(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  private static KeyManager @Nullable [] identity(@Nullable String file, @Nullable Secret secret) {
    if (file == null) {
      return null;
    }
    char[] password = secret == null ? new char[0] : secret.reveal().toCharArray();
    try {
      var factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      factory.init(KeyStore.getInstance(new File(file), password), password);
      return factory.getKeyManagers();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException failure) {
      throw unreadable("redis-tls-keystore", file, failure);
    }
  }

  private static TrustManager @Nullable [] trust(@Nullable String file) {
    if (file == null) {
      return null;
    }
    try (InputStream in = new FileInputStream(file)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate ca : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        trusted.setCertificateEntry("ca" + trusted.size(), ca);
      }
      if (trusted.size() == 0) {
        throw new IOException("it holds no certificate");
      }
      var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      factory.init(trusted);
      return factory.getTrustManagers();
    } catch (IOException | GeneralSecurityException failure) {
      throw unreadable("redis-tls-ca", file, failure);
    }
  }

  private static CacheException unreadable(String key, String file, Exception cause) {
    return new CacheException(
        "Cannot read the " + key + " " + file + ": " + cause.getMessage(), cause);
  }
}
