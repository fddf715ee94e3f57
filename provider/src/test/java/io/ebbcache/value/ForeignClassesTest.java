package io.ebbcache.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.value.Specimens.Validating;
import io.ebbcache.value.Specimens.Writing;
import java.lang.module.ModuleFinder;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.spi.ToolProvider;
import javax.cache.CacheException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes that only a child loader knows, on its class path or in a module that is not open. */
class ForeignClassesTest {
  private static final Map<String, String> SOURCES =
      Map.of(
          "module-info",
          "module shop { exports shop; }",
          "Basket",
"""
          package shop;
          import java.util.List;
import java.util.ArrayList;
import java.util.Map;
import java.util.Set;
import java.util.Collections;
import java.util.HashMap;
          public class Basket implements java.io.Serializable, java.util.function.Supplier<List<Object>> {
            private record Line(int[] counts, Size size) implements java.io.Serializable {}
            private enum Size { LARGE }
            private static class Notes extends HashMap<String, Object> {}
            private final byte[] photo = new byte[10_000];
            private final List<Object> items = new ArrayList<>(List.of(new Line(new int[1], Size.LARGE), new Notes()));
            private final Object view = Collections.unmodifiableList(items);
            public List<Object> get() { return items; }
          }
          """,
          "Tags",
          "package shop; public class Tags { private final Object names = java.util.List.of(); }",
          "Price",
          "package shop; public class Price { private final String currency = \"EUR\"; }",
          "Type",
          "package org.hibernate.type; public interface Type extends java.io.Serializable {}",
          "BasicType",
          """
          package org.hibernate.type;
          interface Basic extends Type {}
          class Standard implements Basic { Object factory = new Thread[10_000]; }
          public class BasicType extends Standard {}
          """,
          "SharedSessionContract",
          "package org.hibernate; public interface SharedSessionContract {}",
          "Session",
          "package org.hibernate; public class Session implements SharedSessionContract { int[] entities = new int[10_000]; }");

  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws Exception {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", classes.toString()));
    for (var source : SOURCES.entrySet()) {
      Path file = classes.resolve(source.getKey() + ".java");
      arguments.add(Files.writeString(file, source.getValue()).toString());
    }
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, arguments.toArray(String[]::new))).isZero();
  }

  @Test
  void copyAndSizeOf_classOfAChildLoader_keepTheClass() throws Exception {
    useBasket(childLoader(classes));
  }

  @Test
  void copyAndSizeOf_classOfAClosedModule_work() throws Exception {
    ModuleLayer boot = ModuleLayer.boot();
    var modules =
        boot.configuration().resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("shop"));

    ClassLoader loader =
        boot.defineModulesWithOneLoader(modules, getClass().getClassLoader()).findLoader("shop");
    Object price = create(loader, "shop.Price");

    useBasket(loader);
    assertThat(Copier.copy(price)).isSameAs(price);
    assertThatThrownBy(() -> Copier.copy(create(loader, "shop.Tags")))
        .hasMessageContainingAll("shop.Tags", "does not open", "store-by-value");
  }

  @Test
  void copyAndSizeOf_afterwards_pinNeitherTheApplicationNorEbb() throws Exception {
    // The JDK holds its serialization descriptors softly; the flag lets go of them at once.
    assertThat(ForkedJvm.run(getClass(), "-XX:SoftRefLRUPolicyMSPerMB=0", "-Dclasses=" + classes))
        .containsExactly("application unloaded: true", "Ebb unloaded: true");
  }

  public static void main(String[] args) throws Exception {
    Path folder = Path.of(System.getProperty("classes"));
    System.out.println("application unloaded: " + isCollected(useBasket(childLoader(folder))));
    System.out.println("Ebb unloaded: " + isCollected(useOwnEbb()));
  }

  @Test
  void copy_hibernateType_isSharedOnEveryPath() throws Exception {
    Object type = create(childLoader(classes), "org.hibernate.type.BasicType");
    var serialized = new Writing();
    serialized.hold(type);
    var serializedWhole = new Validating(1);
    serializedWhole.hold(type);

    assertThat(Copier.copy(new Object[] {type})[0]).isSameAs(type);
    assertThat(Copier.copy(serialized).part).isSameAs(type);
    assertThat(Copier.copy(serializedWhole).next).isSameAs(type);
  }

  @Test
  void sizeOf_hibernateTypeAndSession_areNotCounted() throws Exception {
    ClassLoader loader = childLoader(classes);
    Object[] parts = {
      create(loader, "org.hibernate.type.BasicType"), create(loader, "org.hibernate.Session")
    };

    assertThat(Sizer.sizeOf(parts)).isEqualTo(Sizer.sizeOf(new Object[2]));
  }

  @SuppressWarnings("unchecked")
  private static WeakReference<Object> useBasket(ClassLoader loader) throws Exception {
    var basket = (Supplier<List<Object>>) create(loader, "shop.Basket");
    assertThat(Copier.copy(basket).get()).hasSize(2).isNotSameAs(basket.get());
    basket.get().add(basket);

    var copy = Copier.copy(basket);

    assertThat(copy).isNotSameAs(basket).hasSameClassAs(basket);
    assertThat(copy.get().get(0))
        .isNotSameAs(basket.get().get(0))
        .hasSameClassAs(basket.get().get(0));
    assertThat(copy.get().get(2)).isSameAs(copy);
    assertThat(Sizer.sizeOf(copy)).isBetween(10_000L, 11_000L);
    return new WeakReference<>(loader);
  }

  private static WeakReference<Object> useOwnEbb() throws Exception {
    URL[] path = {locationOf(Copier.class), locationOf(CacheException.class)};
    try (var loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Object value = new ArrayList<>(List.of(new HashMap<>(Map.of("a", 0.5))));
      loader.loadClass(Copier.class.getName()).getMethod("copy", Object.class).invoke(null, value);
      loader.loadClass(Sizer.class.getName()).getMethod("sizeOf", Object.class).invoke(null, value);
      return new WeakReference<>(loader);
    }
  }

  private static boolean isCollected(WeakReference<Object> loader) throws InterruptedException {
    for (int i = 0; i < 100 && loader.get() != null; i++) {
      Thread.sleep(5);
      System.gc();
    }
    return loader.get() == null;
  }

  private static URL locationOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  private static ClassLoader childLoader(Path folder) throws Exception {
    return new URLClassLoader(new URL[] {folder.toUri().toURL()});
  }

  private static Object create(ClassLoader loader, String name) throws Exception {
    return loader.loadClass(name).getConstructor().newInstance();
  }
}
