package dev.skep.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.cli.CliDriver;
import org.apache.hadoop.hive.cli.CliSessionState;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.beeline.BeeLine;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Compares what a job's clients print, and how they exit, with Hive's own clients. */
class RealOutputTest extends JobTests {
  private static final String VALUES =
      "SELECT 1 AS i, 1.5D AS d, 1e10 AS e, CAST(0.1 AS FLOAT) AS f, CAST(5 AS DECIMAL(6,2)) AS m,"
          + " true AS b, CAST(NULL AS STRING) AS n, 'a,\"b' AS s, CAST('a' AS CHAR(3)) AS c,"
          + " DATE '2024-02-29' AS day, TIMESTAMP '2024-02-29 10:00:00' AS t,"
          + " TIMESTAMP '2024-02-29 10:00:00.12' AS u, array('a', NULL) AS l, map('k', 1) AS p,"
          + " CAST('bytes' AS BINARY) AS y, '' AS z, repeat('x', 60) AS wide";

  @Test
  void hivePrintsAndExitsAsCliDriverDoes() throws Exception {
    shell.execute("CREATE TABLE t (n INT COMMENT 'a count', s STRING) PARTITIONED BY (p STRING)");
    SoftAssertions softly = new SoftAssertions();
    for (String sql :
        List.of(
            VALUES,
            "SET hive.cli.print.header=true; SELECT * FROM t; SELECT 1 AS a, 2; SHOW TABLES",
            "SET a=1; SET a; SET b",
            "DESCRIBE t",
            "SELECT 1; SELECT * FROM missing; SELECT 2",
            "SELECT missing FROM t",
            "SELEC 1",
            "CREATE TABLE t (n INT)",
            "SET hive.cli.errors.ignore=true; SELECT missing; SELECT 2",
            "SET hive.cli.errors.ignore=true; SELECT 2; SELECT missing")) {
      JobResult ours = job("hive \"$@\"").args("-e", sql).runToAnyExit(shell);
      softly.assertThat(ours.stdout() + "exit " + ours.exitCode()).as(sql).isEqualTo(cli(sql));
    }
    softly.assertAll();
  }

  @Test
  void beelinePrintsAndExitsAsBeeLineDoes() throws Exception {
    String failing = write("failing.hql", "SELECT missing;\nUSE default;\n").toString();
    String rows = "SELECT explode(array('a', 'long', NULL)) AS word";
    SoftAssertions softly = new SoftAssertions();
    for (List<String> args :
        List.of(
            List.of("-e", VALUES),
            List.of("-e", rows + "; USE default; SET a=1; SET a"),
            List.of("-e", rows + " LIMIT 0"),
            List.of("--headerInterval=2", "-e", rows),
            List.of("--showHeader=false", "-e", rows),
            List.of("--outputformat=csv2", "-e", VALUES),
            List.of("--outputformat=tsv2", "--showHeader=false", "-e", VALUES),
            List.of("--outputformat=dsv", "--delimiterForDSV=;", "-e", VALUES),
            List.of("--outputformat=csv", "--nullemptystring=true", "-e", VALUES),
            List.of("--outputformat=tsv", "--showHeader=false", "-e", rows),
            List.of("--outputformat=vertical", "-e", VALUES),
            List.of("-e", "SELECT missing; SELECT 1"),
            List.of("--force=true", "-e", "SELECT missing; SELECT 1"),
            List.of("-f", failing),
            List.of("--force=true", "-f", failing),
            List.of("-f", failing + ".missing"))) {
      List<String> all = new ArrayList<>(List.of("-u", shell.jdbcUrl(), "--silent=true"));
      all.addAll(args);
      String[] words = all.toArray(String[]::new);
      JobResult ours = job("beeline \"$@\"").args(words).runToAnyExit(shell);
      softly
          .assertThat(ours.stdout() + "exit " + ours.exitCode())
          .as("%s", args)
          .isEqualTo(beeline(words));
    }
    softly.assertAll();
  }

  private String cli(String sql) throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    HiveConf conf = new HiveConf(shell.getHiveConf());
    conf.set("hive.session.id", "real-client");
    // HiveServer2 sets these to get objects, where the CLI gets lines.
    conf.unset("list.sink.output.formatter");
    conf.unset("hive.fetch.output.serde");
    CliSessionState session = new CliSessionState(conf);
    session.out = new SessionStream(printed, true, "UTF-8");
    session.err = new SessionStream(OutputStream.nullOutputStream());
    session.info = session.err;
    SessionState.start(session);
    int exitCode = 0;
    try {
      new CliDriver().processLine(sql);
    } catch (CommandProcessorException e) {
      exitCode = e.getResponseCode() & 0xFF;
    } finally {
      SessionState.detachSession();
      Hive.closeCurrent();
    }
    return printed.toString(UTF_8) + "exit " + exitCode;
  }

  private String beeline(String[] args) throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    // Otherwise Beeline makes a folder in the user's home, and asks the terminal for its size.
    String home = System.setProperty("user.home", project.toString());
    System.setProperty("jline.terminal", "none");
    try (BeeLine beeline = new BeeLine()) {
      beeline.setOutputStream(new PrintStream(printed, true, UTF_8));
      beeline.setErrorStream(new PrintStream(OutputStream.nullOutputStream()));
      int exitCode = beeline.begin(args, new ByteArrayInputStream(new byte[0]));
      return printed.toString(UTF_8) + "exit " + exitCode;
    } finally {
      System.setProperty("user.home", home);
      System.clearProperty("jline.terminal");
    }
  }
}
