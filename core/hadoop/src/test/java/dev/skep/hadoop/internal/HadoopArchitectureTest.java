package dev.skep.hadoop.internal;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md for this module. */
class HadoopArchitectureTest {
  private static final JavaClasses MODULE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importUrl(Lease.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesFormNoCycle() {
    slices().matching("(**)").should().beFreeOfCycles().check(MODULE);
  }

  @Test
  void noClassIsPublicApiOrTakesThePlaceOfOneOfHadoops() {
    classes().should().resideInAPackage("dev.skep.hadoop.internal..").check(MODULE);
  }

  @Test
  void fileSystemsKnowNothingOfJobs() {
    noClasses()
        .that()
        .resideInAPackage("..internal.fs")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                "..job", "org.apache.hadoop.mapred..", "org.apache.hadoop.mapreduce.."))
        .check(MODULE);
  }

  @Test
  void onlyTheNamedClassesReachIntoPrivateParts() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(HadoopInternals|JdkAccess|PrivateField)")
        .should()
        .callMethodWhere(target(name("setAccessible")))
        .check(MODULE);
  }
}
