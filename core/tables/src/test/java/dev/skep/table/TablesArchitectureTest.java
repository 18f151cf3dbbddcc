package dev.skep.table;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The structure of this module, which Hive's, Pig's and MapReduce's test kits all build on. */
class TablesArchitectureTest {

  private static final JavaClasses TABLES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.skep");

  @Test
  void packagesFormNoCycle() {
    slices().matching("(**)").should().beFreeOfCycles().check(TABLES);
  }

  @Test
  void nothingKnowsHiveHadoopOrJUnit() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache..", "org.junit..")
        .check(TABLES);
  }

  @Test
  void onlyTheAssertionsKnowTheirLibraries() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(TableAssert|Approved)")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.assertj..", "org.approvaltests..", "org.opentest4j..")
        .check(TABLES);
  }

  @Test
  void readingKnowsNothingOfComparing() {
    noClasses()
        .that()
        .resideInAnyPackage("..read", "..value", "..schema", "..format")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..compare", "dev.skep.table")
        .check(TABLES);
  }
}
