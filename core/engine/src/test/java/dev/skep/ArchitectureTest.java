package dev.skep;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.StandaloneHiveRunner;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.skep.testing.OnDefaultHiveOnly;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md that Maven's modules do not enforce. */
@OnDefaultHiveOnly
class ArchitectureTest {
  private static final JavaClasses SKEP =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.skep", "com.klarna.hiverunner");

  @Test
  void packagesFormNoCycle() {
    slices().matching("(**)").should().beFreeOfCycles().check(SKEP);
  }

  @Test
  void onlyTheAdaptersKnowJUnit() {
    noClasses()
        .that(not(belongToAnyOf(StandaloneHiveRunner.class, HiveRunnerExtension.class)))
        .and()
        .doNotHaveSimpleName("JupiterReplay")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.junit..")
        .check(SKEP);
  }

  @Test
  void theShellKnowsOfHiveOnlyTheTypesInItsApi() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.skep.internal.(engine|hive3)..",
            "dev.skep.internal.(sql|jdbc|cluster)",
            "dev.skep.(sql|vary)..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("org.apache.hadoop.hive..", "org.apache.hive..", "org.apache.tez..")
                .and(not(resideInAPackage("org.apache.hive.hcatalog..")))
                .and(not(belongToAnyOf(HiveConf.class, FieldSchema.class))))
        .check(SKEP);
  }
}
