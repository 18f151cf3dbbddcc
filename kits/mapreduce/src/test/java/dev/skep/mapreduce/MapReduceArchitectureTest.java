package dev.skep.mapreduce;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class MapReduceArchitectureTest {
  private static final JavaClasses KIT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.skep.mapreduce");

  @Test
  void packagesFormNoCycle() {
    slices().matching("(**)").should().beFreeOfCycles().check(KIT);
  }

  @Test
  void theDriversOfOneApiDoNotUseThoseOfTheOther() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.skep.mapreduce")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.skep.mapreduce")
        .check(KIT);
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.skep.mapreduce.mapred")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.skep.mapreduce.mapred")
        .check(KIT);
  }

  @Test
  void theKitNeedsNoTestFrameworkAndNoHive() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.junit..", "org.testng..", "org.apache.hadoop.hive..", "org.apache.hive..")
        .check(KIT);
  }
}
