package dev.skep.internal.engine;

import static dev.skep.testing.Versions.byVersion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.klarna.hiverunner.HiveShell;
import dev.skep.hadoop.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cluster's paths live in the test's folder, and real files can only be read. */
class PathsTest extends BesideAProject {
  @Test
  void aLocationOnAClusterLivesInTheTestsFolder() throws IOException {
    try (Tripwire cluster = new Tripwire()) {
      for (String location :
          List.of(
              "hdfs://" + cluster.address() + "/data/x",
              "s3a://" + cluster.address() + "/a b/x",
              "gs://" + cluster.address() + "/x",
              "abfs://box@" + cluster.address() + "/x",
              "file:/skep-user/etl/x")) {
        try (HiveShell shell = builder().resource(location + "/first", "1\n").start()) {
          shell.execute(
              """
              CREATE EXTERNAL TABLE x (n INT) LOCATION '%s';
              INSERT INTO x SELECT n + 1 FROM x
              """
                  .formatted(location.replace("file:", "")));
          shell.insertInto("default", "x").addRow(3).commit();
          assertRows(shell, "SELECT * FROM x", "1", "2", "3");
          try (var files = Files.walk(shell.getBaseDir())) {
            assertThat(files).anyMatch(file -> file.endsWith("x/000000_0"));
          }
        }
      }
      cluster.assertUntouched();
    }
    assertThat(Path.of("/skep-user")).doesNotExist();
  }

  @Test
  void tablesMoveBetweenStores() {
    try (HiveShell shell = builder().resource("hdfs:///in/a", "1\n2\n").start()) {
      shell.execute(
          """
          CREATE DATABASE lake LOCATION 's3a:///lake' %s;
          CREATE EXTERNAL TABLE lake.raw (n INT) PARTITIONED BY (p INT);
          LOAD DATA INPATH 'hdfs:///in/a' INTO TABLE lake.raw PARTITION (p = 1);
          CREATE TABLE lake.a STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT n FROM lake.raw;
          DELETE FROM lake.a WHERE n = 1;
          ALTER TABLE lake.a RENAME TO lake.b;
          EXPORT TABLE lake.raw TO '/skep-backup/raw';
          IMPORT TABLE copy FROM '/skep-backup/raw'
          """
              .formatted(byVersion("", "MANAGEDLOCATION 'hdfs:///managed'")));
      assertRows(shell, "SELECT b.n, p FROM lake.b JOIN copy ON b.n = copy.n", "2,1");
      shell.execute("DROP DATABASE lake CASCADE");
      assertRows(shell, "SHOW DATABASES", "default");
    }
  }

  @Test
  void realFilesCanBeReadButNotChanged() throws IOException {
    try (HiveShell shell = withRealTable().start()) {
      createNumbers(shell);
      assertRows(shell, "SELECT sum(n) FROM real_one", "7");
      for (String write :
          List.of(
              "INSERT INTO real_one VALUES (1)",
              "INSERT OVERWRITE TABLE real_one SELECT n FROM t",
              "INSERT OVERWRITE DIRECTORY '${real}' SELECT n FROM t",
              "INSERT OVERWRITE LOCAL DIRECTORY '${real}' SELECT n FROM t",
              "TRUNCATE TABLE real_one",
              "LOAD DATA INPATH '${real}/data' INTO TABLE t",
              "LOAD DATA LOCAL INPATH '${hiveconf:hive.metastore.warehouse.dir}/t' OVERWRITE INTO"
                  + " TABLE real_one",
              "dfs -rm ${real}/data",
              "dfs -rm -r -f ${real}",
              "dfs -mv ${real}/data ${hiveconf:hive.metastore.warehouse.dir}",
              "dfs -touchz ${real}/more")) {
        assertFails(shell, write, project.toString(), "skep.writablePaths");
      }
      assertThatIllegalArgumentException()
          .isThrownBy(shell.insertInto("default", "real_one").addRow(1)::commit)
          .withMessageContainingAll(project.toString(), "skep.writablePaths");
      assertRows(shell, "SELECT * FROM t", "1", "2", "3");
      assertFails(shell, "DROP TABLE real_one PURGE", project.toString(), "skep.writablePaths");
    }
    assertThat(Folders.entries(project)).containsExactly(precious);
    assertThat(precious).hasContent("7");
  }

  @Test
  void theSettingAllowsAFolderForOneTest() {
    try (HiveShell shell =
        withRealTable().setting("skep.writablePaths", project.toString()).start()) {
      shell.execute("INSERT INTO real_one VALUES (1)");
      assertRows(shell, "SELECT * FROM real_one", "1", "7");
      shell.execute("TRUNCATE TABLE real_one");
    }
    assertThat(project).isEmptyDirectory();
    try (HiveShell shell = withRealTable().start()) {
      assertFails(shell, "INSERT INTO real_one VALUES (1)", "skep.writablePaths");
    }
    assertThat(project).isEmptyDirectory();
  }

  @Test
  void aTableOnHdfsCanBeTruncated() {
    try (HiveShell shell = builder().start()) {
      shell.execute(
          "CREATE TABLE far (n INT) LOCATION 'hdfs://prod.invalid/far'; INSERT INTO far VALUES (1); TRUNCATE TABLE far");
      assertRows(shell, "SELECT * FROM far");
    }
  }

  @Test
  void aNewTemporaryFolderIsWritable(@TempDir Path temporary) {
    Path folder = temporary.resolve("my data");
    try (HiveShell shell = builder().variable("out", folder.toString()).start()) {
      shell.execute("INSERT OVERWRITE LOCAL DIRECTORY '${out}' SELECT 5");
    }
    assertThat(folder.resolve("000000_0")).hasContent("5");
  }

  @Test
  void skepsOwnFolderIsNotWritable() throws IOException {
    try (HiveShell shell = builder().start()) {
      Path own = shell.getBaseDir().getParent();
      for (Path folder : Folders.entries(own)) {
        if (!folder.endsWith("sandbox") && !folder.endsWith("scratch")) {
          assertFails(shell, "dfs -touchz " + folder.resolve("left"), "belongs to Skep");
          assertFails(shell, "dfs -rm -r " + folder, "belongs to Skep");
        }
      }
      assertFails(
          shell, "INSERT OVERWRITE LOCAL DIRECTORY '" + own + "' SELECT 1", "belongs to Skep");
    }
  }

  @Test
  void aProjectFileHidesNoAddedFile(@TempDir Path folder) throws IOException {
    Path own = Files.writeString(Files.createTempFile(Path.of(""), "guarded", ".txt"), "project");
    Path added = Files.writeString(folder.resolve(own.getFileName()), "added");
    String cat =
        "SELECT TRANSFORM (1) USING 'sh -c \"cat - >/dev/null; cat %s\"' AS s".formatted(own);
    try (HiveShell shell = builder().start()) {
      assertFails(shell, "ADD FILE " + added, own.toAbsolutePath().toString(), "Rename");
      Files.writeString(added, "project");
      shell.execute("ADD FILE " + added);
      assertRows(shell, cat, "project");
      Files.writeString(own, "changed since");
      assertFails(shell, cat, "Rename");
    } finally {
      Files.delete(own);
    }
  }

  @Test
  void aResetFollowsNoLinkOutOfTheFolder() throws IOException {
    try (HiveShell shell = builder().start()) {
      Path link = Files.createSymbolicLink(shell.getBaseDir().resolve("link"), project);
      assertFails(shell, "dfs -rm " + link.resolve("data").toUri(), "skep.writablePaths");
    }
    builder().start().close();
    assertThat(precious).hasContent("7");
  }

  private HiveShell.Builder withRealTable() {
    return builder()
        .variable("real", project.toString())
        .setupScript(
            """
            CREATE %s TABLE real_one (n INT) LOCATION '${real}'
              TBLPROPERTIES ('external.table.purge' = 'true')
            """
                // Hive 3 never deletes the files of an external table.
                .formatted(byVersion("", "EXTERNAL")));
  }
}
