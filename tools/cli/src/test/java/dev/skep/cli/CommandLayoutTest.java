package dev.skep.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The rules for this module's packages. */
class CommandLayoutTest {
  private static final JavaClasses MODULE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.skep.cli", "dev.skep.yaml");

  @Test
  void packagesFormNoCycle() {
    slices().matching("(**)").should().beFreeOfCycles().check(MODULE);
  }

  /** The command has all the modules that plug into the shell on its class path. */
  @Test
  void coverageAndTemplatesFormNoCycleAndNeedNoEngine() {
    JavaClasses plugIns =
        new ClassFileImporter().importPackages("dev.skep.coverage", "dev.skep.templates");
    slices().matching("(**)").should().beFreeOfCycles().check(plugIns);
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.skep.internal.engine..", "dev.skep.internal.version..", "dev.skep.cli..")
        .check(plugIns);
  }

  /** Hive's classes differ between the versions on which these same classes must run. */
  @Test
  void knowsHiveOnlyThroughTheShell() {
    forbid("dev.skep..", "org.apache.hadoop..", "org.apache.hive..", "org.antlr..");
    forbid("dev.skep..", "dev.skep.internal.engine..", "dev.skep.internal.version..");
  }

  @Test
  void yamlTestsNeedNoCommandAndTheCommandNeedsNoJUnit() {
    forbid("dev.skep.yaml..", "dev.skep.cli..", "picocli..");
    forbid("dev.skep.cli..", "dev.skep.yaml.internal.junit..");
    // Only the Maven goal that mutates under a project's own Java tests loads this one class.
    noClasses()
        .that()
        .resideInAPackage("dev.skep.cli..")
        .and()
        .haveNameNotMatching(".*RepeatedJavaTest.*")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.junit..")
        .check(MODULE);
  }

  @Test
  void thePoolKnowsNothingOfItsJobs() {
    String pool = "dev.skep.cli.worker";
    classes()
        .that()
        .resideInAPackage(pool)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(pool, "java..", "org.jspecify..")
        .check(MODULE);
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(MODULE);
  }
}
