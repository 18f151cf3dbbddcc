package dev.skep.cli.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Projects;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectDraftTest {
  private final PrintWriter out = new PrintWriter(new StringWriter());

  @TempDir Path folder;

  @Test
  void sortsTheFilesThatItFinds() throws IOException {
    write(
        "ddl/ods/a.hql", "-- orders\nUSE ${db};\nDROP TABLE IF EXISTS a;\nCREATE TABLE a (n INT);");
    write("ddl/v.hql", "CREATE VIEW v AS SELECT * FROM a");
    write(
        "etl/copy.hql",
        "SET hivevar:own=1;\nCREATE TABLE b AS SELECT ${own}, ${hiveconf:limit} FROM a;");
    write("etl/load.sql", "INSERT INTO a SELECT ${rate} FROM b WHERE d = '${hivevar:run_date}'");
    write("etl/tables [old].sql", "CREATE TABLE c (n INT)");
    write("export/mysql.sql", "CREATE TABLE a (n INT) ENGINE=InnoDB;");
    write("bin/job.sh", "$HIVE_HOME/bin/hive -f etl/load.sql");
    write("bin/other.sh", "# hive -f\nls");

    assertThat(ProjectDraft.write(folder, out)).isZero();

    assertThat(
            Files.readString(folder.resolve("skep.yaml"))
                .lines()
                .filter(line -> !line.matches("|# [A-Z'].*|  # T.*")))
        .containsExactly(
            "# hive: \"4.0\"",
            "schema:",
            "  - \"ddl/**/*.hql\"",
            "  - \"etl/tables [old].sql\"",
            "scripts:",
            "  - \"etl/**/*.hql\"",
            "  - \"etl/**/*.sql\"",
            "  # - {shell: \"bin/job.sh\", args: []}",
            "ignore:",
            "  - \"export/**/*.sql\"",
            "variables:",
            "  db: db_test",
            "  # rate: VALUE",
            "  run_date: 2024-03-01",
            "# settings:",
            "  # limit: VALUE");
    Project project = new Projects().of(folder);
    assertThat(project.schema()).hasSize(3);
    assertThat(project.scripts()).hasSize(2);
    assertThatThrownBy(() -> ProjectDraft.write(folder.resolve("etl"), out))
        .hasMessageContaining("exists already");
  }

  @Test
  void writesNothingWhereThereIsNoScript() {
    assertThatThrownBy(() -> ProjectDraft.write(folder, out))
        .hasMessageContaining("no Hive script");
    assertThat(folder).isEmptyDirectory();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
