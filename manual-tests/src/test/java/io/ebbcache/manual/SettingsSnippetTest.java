package io.ebbcache.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.JsonPath;
import io.ebbcache.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.hibernate.cache.jcache.ConfigSettings;
import org.hibernate.cfg.AvailableSettings;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.core.io.ByteArrayResource;

/** Reads each properties and YAML snippet. It opens no manager, so it connects to nothing. */
class SettingsSnippetTest {
  private static final ClassLoader LOADER = SettingsSnippetTest.class.getClassLoader();
  private static final List<Object> FRAMEWORK_KEYS = new ArrayList<>();

  @BeforeAll
  static void listFrameworkKeys() throws Exception {
    for (Class<?> constants : List.of(AvailableSettings.class, ConfigSettings.class)) {
      for (Field constant : constants.getFields()) {
        FRAMEWORK_KEYS.add(constant.get(null));
      }
    }
    for (URL metadata :
        Collections.list(LOADER.getResources("META-INF/spring-configuration-metadata.json"))) {
      try (InputStream json = metadata.openStream()) {
        FRAMEWORK_KEYS.addAll(JsonPath.<List<String>>read(json, "$.properties[*].name"));
      }
    }
  }

  static Stream<Snippet> properties() throws IOException {
    return Snippet.in("properties");
  }

  static Stream<Snippet> yaml() throws IOException {
    return Snippet.in("yaml");
  }

  @ParameterizedTest
  @MethodSource("properties")
  void properties_areAccepted(Snippet snippet, @TempDir Path folder) throws IOException {
    var keys = new Properties();
    keys.load(new StringReader(snippet.text()));
    if (keys.stringPropertyNames().stream()
        .allMatch(k -> k.matches("(ebb|spring|hibernate)\\..*"))) {
      checkApplicationKeys(keys);
    } else {
      Path file = Files.writeString(folder.resolve("ebb.properties"), snippet.text());
      PartialSettings.load(file.toUri(), PartialSettings.missingFrom(keys));
    }
  }

  @ParameterizedTest
  @MethodSource("yaml")
  void yaml_isAccepted(Snippet snippet) {
    var yaml = new YamlPropertiesFactoryBean();
    yaml.setResources(new ByteArrayResource(snippet.text().getBytes(StandardCharsets.UTF_8)));
    checkApplicationKeys(yaml.getObject());
  }

  private static void checkApplicationKeys(Properties keys) {
    assertThat(keys).isNotEmpty();
    var ebb = new Properties();
    for (Object name : keys.keySet()) {
      String key = name.toString();
      if (key.startsWith("ebb.")) {
        String setting = key.substring("ebb.".length()).replaceAll("\\.?\\[(.*)]", ".$1");
        Settings.requireKnownKey(setting);
        ebb.setProperty(setting, keys.get(key).toString());
      } else {
        assertThat(FRAMEWORK_KEYS.contains(key.replace("spring.jpa.properties.", "")))
            .as("%s is a key of Spring Boot or Hibernate", key)
            .isTrue();
      }
    }
    PartialSettings.load(ebb);
  }
}
