package dev.skep.internal.engine.reflect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.klarna.hiverunner.HiveShell;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.engine.adapter.HiveAdapter;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.junit.jupiter.api.Test;

/** Fails when a new version of Hive, Tez or Calcite has moved a private part that Skep uses. */
class PrivatePartsTest {
  @Test
  void everyPartThatIsLookedUpOnceIsThere() {
    List<String> classes =
        new ClassFileImporter()
            .importPackagesOf(HivePrivates.class).stream().map(JavaClass::getName).toList();

    assertThat(classes).contains(HivePrivates.class.getName(), TezPrivates.class.getName());
    HiveShell.builder()
        .run(
            shell -> {
              for (String name : classes) {
                assertThatCode(() -> Class.forName(name)).doesNotThrowAnyException();
              }
            });
  }

  @Test
  void everyPartThatIsLookedUpOnUseIsThere() throws Exception {
    try (HiveShell shell =
        HiveShell.builder()
            .setting("hive.execution.engine", "tez")
            .setting("hive.metastore.warehouse.dir", "hdfs:///warehouse")
            .setting("hive.cbo.fallback.strategy", "NEVER")
            .setting("skep.jars", "*=classpath")
            .setupScript("ADD JAR hdfs:///udfs.jar")
            .start()) {
      assertThat(
              shell.executeQuery("SELECT collect_list(n) FROM (SELECT explode(array(1)) AS n) t"))
          .containsExactly("[1]");
      assertThat(shell.connection().isClosed()).isFalse();
      HiveAdapter.installed().metastore().forgetMaterializedViews();
    }
  }

  @Test
  void aPartThatHasMovedNamesTheJarToBlame() {
    assertThatIllegalStateException()
        .isThrownBy(() -> new PrivateField<>(HiveConf.class, "moved", String.class))
        .withMessageContainingAll("HiveConf has no field 'moved'", "hive-exec-", ".jar");
  }
}
