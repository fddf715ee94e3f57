package io.ebbcache;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.ebbcache");

  @Test
  void packages_dependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("api")
        .definedBy("io.ebbcache")
        .layer("settings")
        .definedBy("io.ebbcache.settings")
        .layer("value")
        .definedBy("io.ebbcache.value")
        .layer("store")
        .definedBy("io.ebbcache.store")
        .layer("heap")
        .definedBy("io.ebbcache.store.heap")
        .layer("jcache")
        .definedBy("io.ebbcache.jcache")
        .whereLayer("api")
        .mayNotAccessAnyLayer()
        .whereLayer("value")
        .mayNotAccessAnyLayer()
        .whereLayer("settings")
        .mayOnlyAccessLayers("api")
        .whereLayer("store")
        .mayOnlyAccessLayers("api", "settings")
        .whereLayer("heap")
        .mayOnlyAccessLayers("api", "settings", "value", "store")
        // The entry point puts the layers together.
        .ignoreDependency(equivalentTo(EbbCachingProvider.class), alwaysTrue())
        .check(CLASSES);
  }

  @Test
  void store_knowsNothingOfJCache() {
    noClasses()
        .that()
        .resideInAPackage("io.ebbcache.store..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javax.cache..")
        .check(CLASSES);
  }

  @Test
  void provider_needsMicrometerOnlyForItsBinder() {
    noClasses()
        .that()
        .haveNameNotMatching("io\\.ebbcache\\.EbbMetrics.*")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.micrometer..")
        .check(CLASSES);
  }
}
