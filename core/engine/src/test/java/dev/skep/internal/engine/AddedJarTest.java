package dev.skep.internal.engine;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.apache.hadoop.hive.ql.exec.Description;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddedJarTest extends OnBothEngines {
  private static final String CREATE = "CREATE TEMPORARY FUNCTION plus AS 'added.Plus'";
  private static final String SUM = "SELECT sum(plus(n)) FROM t";

  @TempDir static Path folder;
  private static Path plusTen;
  private static Path plusHundred;

  @BeforeAll
  static void buildJars() throws IOException, URISyntaxException {
    plusTen = jar(10);
    plusHundred = jar(100);
  }

  /** A jar with a function that adds {@code amount}, in a class that no class path holds. */
  private static Path jar(int amount) throws IOException, URISyntaxException {
    Path classes = Files.createDirectory(folder.resolve("adds " + amount));
    Path source =
        Files.writeString(
            classes.resolve("Plus.java"),
            """
            package added;
            @SuppressWarnings("deprecation")
            public class Plus extends org.apache.hadoop.hive.ql.exec.UDF {
              public int evaluate(int n) { return n + %d; }
            }
            """
                .formatted(amount));
    Path hive =
        Path.of(Description.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path jar = classes.resolve("plus " + amount + ".jar");
    run("javac", "-proc:none", "-cp", hive + "", "-d", classes + "", source + "");
    run("jar", "cf", jar + "", "-C", classes + "", "added");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  @Test
  void aJarServesOneTestAndTheNextMayBringAnotherVersion() throws IOException {
    Path jar = folder.resolve("udfs.jar");
    for (Path version : List.of(plusTen, plusHundred)) {
      Files.copy(version, jar, REPLACE_EXISTING);
      try (HiveShell shell = builder().start()) {
        createNumbers(shell);
        assertRows(shell, "LIST JARS");
        assertFails(shell, CREATE, "added.Plus");
        shell.execute("ADD JAR " + jar.toUri() + ";" + CREATE);
        assertRows(shell, SUM, version.equals(plusTen) ? "36" : "306");
        assertRows(shell, "SELECT count(*) FROM t a JOIN t b ON plus(a.n) = plus(b.n) + 1", "2");
      }
    }
  }

  @Test
  void aDeletedJarLeavesNoClassBehind() {
    for (Path version : List.of(plusTen, plusHundred)) {
      try (HiveShell shell = builder().start()) {
        createNumbers(shell);
        shell.execute("ADD JAR " + version.toUri() + ";" + CREATE);
        assertRows(shell, SUM, version.equals(plusTen) ? "36" : "306");
        shell.execute("DELETE JAR " + version.toUri());
        assertRows(shell, "LIST JARS");
      }
    }
  }

  @Test
  void auxiliaryJarsServeOneTest() {
    for (Path entry : List.of(plusTen, plusHundred.getParent())) {
      try (HiveShell shell =
          builder().setting("hive.aux.jars.path", "/skep-missing.jar," + entry.toUri()).start()) {
        createNumbers(shell);
        shell.execute(CREATE);
        assertRows(shell, SUM, entry.equals(plusTen) ? "36" : "306");
      }
    }
    builder().run(shell -> assertFails(shell, CREATE, "added.Plus"));
  }

  @Test
  void aPermanentFunctionBringsItsJarFromACluster() {
    for (Path version : List.of(plusTen, plusHundred)) {
      try (HiveShell shell = builder().resource("hdfs:///lib/udfs.jar", version).start()) {
        createNumbers(shell);
        assertFails(shell, SUM, "plus");
        shell.execute("CREATE FUNCTION plus AS 'added.Plus' USING JAR 'hdfs:///lib/udfs.jar'");
        assertRows(shell, SUM, version.equals(plusTen) ? "36" : "306");
      }
    }
  }

  @Test
  void aClusterPathIsMappedToALocalJarOrToTheClassPath() {
    try (HiveShell shell =
        builder().setting("skep.jars", "udfs.jar=" + plusTen + ", own.jar=classpath").start()) {
      createNumbers(shell);
      shell.execute(
          """
          ADD JAR hdfs:///lib/udfs.jar;
          %s;
          CREATE FUNCTION twice AS '%s' USING JAR 's3a:///lib/own.jar'
          """
              .formatted(CREATE, Functions.Twice.class.getName()));
      assertRows(shell, "SELECT sum(twice(plus(n))) FROM t", "72");
      assertFails(shell, "ADD JAR hdfs:///lib/other.jar", "hdfs:///lib/other.jar", "skep.jars");
    }
  }

  @Test
  void eachTestOfAFixtureHasItsJars() {
    try (HiveShell.Fixture fixture =
        builder()
            .setupScript("CREATE FUNCTION plus AS 'added.Plus' USING JAR '" + plusTen + "'")
            .setting("skep.jars", "own.jar=classpath")
            .setupScript(
                "CREATE FUNCTION twice AS '%s' USING JAR 'hdfs:///own.jar'"
                    .formatted(Functions.Twice.class.getName()))
            .fixture(OnBothEngines::createNumbers)) {
      for (int test = 0; test < 2; test++) {
        fixture
            .builder()
            .run(shell -> assertRows(shell, "SELECT sum(twice(plus(n))) FROM t", "72"));
      }
    }
  }
}
