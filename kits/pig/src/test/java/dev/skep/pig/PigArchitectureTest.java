package dev.skep.pig;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Field;
import org.junit.jupiter.api.Test;

class PigArchitectureTest {
  private static final JavaClasses KIT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.skep.pig");

  @Test
  void packagesFormNoCycle() {
    slices().matching("(**)").should().beFreeOfCycles().check(KIT);
  }

  @Test
  void onlyClassesThatLoadWhereJUnitIsPresentUseIt() {
    noClasses()
        .that()
        .haveNameNotMatching(".*(ScopeListener|JUnit4Failure)")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.junit..")
        .check(KIT);
  }

  @Test
  void onlyThePatchesReachIntoPigsFields() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.patch")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Field.class)
        .check(KIT);
  }

  @Test
  void theKitNeedsNoHive() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop.hive..", "org.apache.hive..")
        .check(KIT);
  }
}
