package dev.keepsake.manual;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The arrows of docs/architecture.md. */
final class ArchitectureTest {
  private static final String FILES = "dev.keepsake.files..";
  private static final String FORMAT = "dev.keepsake.format..";
  private static final String CORE = "dev.keepsake.persistence..";
  private static final String RUNTIME = "dev.keepsake.runtime..";
  private static final String VALUES = "dev.keepsake.values..";
  private static final String DATA = "dev.keepsake.data..";
  private static final String QA = "dev.keepsake.qa..";
  private static final String TOOLS = "dev.keepsake.tools..";

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.keepsake");

  @Test
  void modulesUseOnlyThoseBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("files")
        .definedBy(FILES)
        .layer("format")
        .definedBy(FORMAT)
        .layer("core")
        .definedBy(CORE)
        .layer("runtime")
        .definedBy(RUNTIME)
        .layer("values")
        .definedBy(VALUES)
        .layer("data")
        .definedBy(DATA)
        .layer("globals")
        .definedBy("dev.keepsake", "dev.keepsake.internal..")
        .layer("qa")
        .definedBy(QA)
        .layer("tools")
        .definedBy(TOOLS)
        .whereLayer("tools")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("qa")
        .mayOnlyBeAccessedByLayers("tools")
        .whereLayer("globals")
        .mayOnlyBeAccessedByLayers("qa", "tools")
        .whereLayer("core")
        .mayOnlyAccessLayers("format", "files")
        .whereLayer("files")
        .mayNotAccessAnyLayer()
        .whereLayer("format")
        .mayNotAccessAnyLayer()
        .whereLayer("runtime")
        .mayNotAccessAnyLayer()
        .whereLayer("values")
        .mayNotAccessAnyLayer()
        .whereLayer("data")
        .mayOnlyAccessLayers("files")
        .check(CLASSES);
  }

  @Test
  void fiveModulesKnowNoLua() {
    noClasses()
        .that()
        .resideInAnyPackage(FILES, FORMAT, CORE, VALUES, DATA)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.luaj..")
        .check(CLASSES);
  }

  @Test
  void aGameGetsNoCommandLineWebOrTestLibrary() {
    noClasses()
        .that()
        .resideOutsideOfPackages(QA, TOOLS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "picocli..", "org.jline..", "io.javalin..", "org.junit..", "net.jqwik..")
        .check(CLASSES);
  }

  @Test
  void onlyOneModuleRenamesFiles() {
    noClasses()
        .that()
        .resideOutsideOfPackage(FILES)
        .should()
        .callMethod(Files.class, "move", Path.class, Path.class, CopyOption[].class)
        .check(CLASSES);
  }

  /** The runtime's own {@code print} and {@code io} are what scripts asked for. */
  @Test
  void libraryCodeNeverPrints() {
    noClasses()
        .that()
        .resideOutsideOfPackages(TOOLS, RUNTIME)
        .should(ACCESS_STANDARD_STREAMS)
        .check(CLASSES);
  }
}
