package io.ebbcache.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.JsonPath;
import io.ebbcache.settings.CacheKey;
import io.ebbcache.settings.ManagerKey;
import io.ebbcache.settings.Settings;
import java.io.IOException;
import java.net.URL;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.core.io.UrlResource;

class IdeMetadataTest {
  private final ClassLoader loader = getClass().getClassLoader();

  @Test
  void metadata_managerKeys_areThoseThatTheParserAccepts() throws IOException {
    Stream<String> keys = Arrays.stream(ManagerKey.values()).map(key -> "ebb." + key);

    assertThat(metadata().<List<String>>read("$.properties[*].name"))
        .containsExactlyInAnyOrderElementsOf(Stream.concat(keys, Stream.of("ebb.cache")).toList());
  }

  @Test
  void metadata_defaults_areTheProviders() throws IOException {
    var stated = new Properties();
    for (Map<String, Object> property :
        metadata().<List<Map<String, Object>>>read("$.properties[?(@.defaultValue)]")) {
      stated.put(property.get("name").toString().substring(4), property.get("defaultValue"));
    }

    assertThat(stated).containsKey("hz");
    assertThat(Settings.load(Settings.DEFAULT_URI, loader, stated).manager())
        .isEqualTo(Settings.load(Settings.DEFAULT_URI, loader, null).manager());
  }

  @Test
  void metadata_cacheKeys_areThoseThatTheParserAccepts() {
    assertThat(EbbCacheProperties.class.getRecordComponents())
        .extracting(component -> DataObjectPropertyName.toDashedForm(component.getName()))
        .containsExactlyElementsOf(Arrays.stream(CacheKey.values()).map(String::valueOf).toList());
  }

  private DocumentContext metadata() throws IOException {
    for (URL url :
        Collections.list(loader.getResources("META-INF/spring-configuration-metadata.json"))) {
      String json = new UrlResource(url).getContentAsString(UTF_8);
      if (json.contains(EbbCacheProperties.class.getName())) {
        return JsonPath.parse(json);
      }
    }
    throw new AssertionError("The starter has no metadata");
  }
}
