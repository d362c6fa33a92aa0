package dev.keepsake.manual;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The arrows of docs/architecture.md. */
final class ArchitectureTest {
  private static final String FILES = "dev.keepsake.files..";
  private static final String FORMAT = "dev.keepsake.format..";
  private static final String CORE = "dev.keepsake.persistence..";
  private static final String RUNTIME = "dev.keepsake.runtime..";
  private static final String VALUES = "dev.keepsake.values..";
  private static final String DATA = "dev.keepsake.data..";
  private static final String GDX = "dev.keepsake.gdx..";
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
        .layer("gdx")
        .definedBy(GDX)
        .layer("qa")
        .definedBy(QA)
        .layer("tools")
        .definedBy(TOOLS)
        .whereLayer("tools")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("gdx")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("qa")
        .mayOnlyBeAccessedByLayers("tools")
        .whereLayer("globals")
        .mayOnlyBeAccessedByLayers("gdx", "qa", "tools")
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
  void theBomHasEveryPublishedModule() throws IOException {
    List<String> published = new ArrayList<>();
    for (String module : Page.read("pom.xml").matches("<module>(?!bom<)(.*)</module>")) {
      if (!Page.read(module + "/pom.xml").text().contains("<unpublished>true")) {
        published.add(module);
      }
    }
    Page bom = Page.read("bom/pom.xml");
    assertThat(bom.matches("<dependency>\\s*<groupId>.*\\s*<artifactId>(.*)</artifactId>"))
        .containsExactlyInAnyOrderElementsOf(published);
    assertThat(bom.matches("(?m)^  <version>(.*)</version>"))
        .isEqualTo(Page.read("pom.xml").matches("(?m)^  <version>(.*)</version>"));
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
  void theLibGdxModuleUsesOnlyWhatAnyGameCan() {
    noClasses()
        .that()
        .resideInAPackage(GDX)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.keepsake.internal..", "dev.keepsake..spi..")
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

  @ParameterizedTest
  @ValueSource(strings = {"format", "persistence", "runtime", "values", "data", "gdx", "qa"})
  void noModuleUsesAnothersInternals(String module) {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.keepsake." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.keepsake." + module + ".internal..")
        .check(CLASSES);
  }

  @Test
  void theKitAndTheToolsSeeAGameOnlyThroughItsProbe() {
    noClasses()
        .that()
        .resideInAnyPackage(QA, TOOLS)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.keepsake.internal..")
        .check(CLASSES);
  }

  /** A library's top package is its front: it makes the parts below it, which use its types. */
  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            resideInAPackage("dev.keepsake"),
            resideInAnyPackage("dev.keepsake.internal..", "dev.keepsake.spi"))
        .ignoreDependency(resideInAPackage("dev.keepsake.format"), resideInAPackage(FORMAT))
        .ignoreDependency(resideInAPackage("dev.keepsake.persistence"), resideInAPackage(CORE))
        .ignoreDependency(resideInAPackage("dev.keepsake.runtime"), resideInAPackage(RUNTIME))
        .ignoreDependency(resideInAPackage("dev.keepsake.values"), resideInAPackage(VALUES))
        .ignoreDependency(resideInAPackage("dev.keepsake.data"), resideInAPackage(DATA))
        .ignoreDependency(resideInAPackage("dev.keepsake.qa"), resideInAPackage(QA))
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
