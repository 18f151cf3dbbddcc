package dev.skep.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(HiveRunnerExtension.class)
class SkepProjectTest {
  private static final Path FOLDER = Path.of("src/test/resources/project/ddl");

  @HiveSQL(
      files = {},
      autoStart = false)
  HiveShell shell;

  @Test
  void addsTheSchemaToTheShellOfAnAnnotatedTest() {
    SkepProject.find(FOLDER).addSchemaTo(shell);
    shell.start();

    assertThat(shell.executeQuery("SHOW TABLES IN shop")).containsExactly("orders", "paid");
  }

  @Test
  void buildsAShellWithTheSchema() {
    shell.close();

    SkepProject.find(FOLDER)
        .builder()
        .variable("db", "other")
        .run(
            own ->
                assertThat(own.executeQuery("SHOW TABLES IN other"))
                    .containsExactly("orders", "paid"));
  }

  @Test
  void saysWhereItFoundNoProject(@TempDir Path empty) {
    assertThatThrownBy(() -> SkepProject.find(empty))
        .hasMessageContaining("no skep.yaml at or above " + empty);
  }
}
