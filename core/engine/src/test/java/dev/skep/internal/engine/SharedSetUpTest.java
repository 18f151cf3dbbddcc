package dev.skep.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.shell.SessionHolder;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestSession;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No test can tell whether its set-up ran, or it started from the state of an earlier one. */
class SharedSetUpTest {
  private static final AtomicInteger NAMES = new AtomicInteger();

  private static final String SCHEMA =
      """
      SET hive.exec.dynamic.partition.mode=nonstrict;
      SET hivevar:made=by set-up;
      CREATE DATABASE shop;
      USE shop;
      CREATE TABLE t (n INT, s STRING);
      CREATE TABLE other (n INT);
      CREATE EXTERNAL TABLE p (n INT) PARTITIONED BY (ds STRING) LOCATION '/skep-test-data/p';
      CREATE TABLE default.t (x INT);
      ALTER TABLE p ADD PARTITION (ds='a');
      INSERT INTO t VALUES (1, 'a'), (2, NULL);
      CREATE VIEW v AS SELECT n + 1 AS m FROM t;
      CREATE FUNCTION loud AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
      CREATE TEMPORARY MACRO twice(n INT) n * 2;
      """;

  private static final List<String> LOOKS =
      List.of(
          "SELECT twice(m), '${made}', current_database() FROM v",
          "SET hive.exec.dynamic.partition.mode",
          "SELECT loud(s) FROM t",
          "SHOW PARTITIONS p",
          "DESCRIBE FORMATTED t n",
          "DESCRIBE other",
          "DESCRIBE default.t",
          "dfs -count /skep-test-data",
          "SHOW TABLES");

  /** Makes each test's set-up differ from that of all others. */
  private final String name = "-- " + NAMES.incrementAndGet() + "\n";

  /** The statements that the last shell's set-up really ran. */
  private final List<String> ran = new ArrayList<>();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT OVERWRITE TABLE t SELECT 7, 'x'; ALTER TABLE other ADD COLUMNS (m INT)",
        "DROP DATABASE shop CASCADE; dfs -rm -r /skep-test-data",
        "ALTER TABLE t RENAME TO u; DROP TABLE other; ALTER TABLE p DROP PARTITION (ds='a')",
        "dfs -touchz /skep-test-data/p/ds=a/new; dfs -chmod 500 /skep-test-data/p",
        // These move the metastore to Derby, the last one in a transaction that is rolled back.
        "CREATE TABLE k (n INT) SKEWED BY (n) ON (1); TRUNCATE TABLE t; DROP FUNCTION loud",
        "CREATE TABLE k (n INT) SKEWED BY (n) ON (1); SET hive.cli.errors.ignore=true; ALTER TABLE k RENAME TO other",
      })
  void aTestThatChangesTheSharedStateChangesItOnlyForItself(String change) {
    HiveShell.Builder shared = builder().setupScript(SCHEMA);
    HiveShell.Builder alone =
        builder().setupScript(SCHEMA).setting("skep.speedupsOff", "sharedSetUp");
    List<String> untouched = answers(shared, "");

    List<String> changed = answers(shared, change);

    assertThat(ran).isEmpty();
    assertThat(answers(shared, "")).isEqualTo(untouched).contains("4\tby set-up\tshop", "A");
    assertThat(changed).isEqualTo(answers(alone, change));
    assertThat(ran).hasSize(13);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE c AS SELECT current_timestamp AS stamp",
        "INSERT INTO t VALUES (unix_timestamp())",
        "INSERT INTO t SELECT reflect('java.lang.System', 'nanoTime')",
        "CREATE TEMPORARY TABLE temporary (n INT)",
        "LOAD DATA LOCAL INPATH '${folder}/rows' INTO TABLE t",
        "CREATE EXTERNAL TABLE e (n INT) LOCATION '${folder}'",
        "CREATE TABLE c (n INT) COMMENT '${hiveconf:hive.session.id}'",
        "SET system:shared.set.up=1"
      })
  void aStatementThatMayGiveAnotherStateRunsForEachTestWithAllThatFollows(String statement)
      throws IOException {
    Files.writeString(folder.resolve("rows"), "1\n");
    HiveShell.Builder test =
        builder()
            .variable("folder", folder.toString())
            .setupScript(
                name + "CREATE TABLE t (n BIGINT);" + statement + ";CREATE TABLE u (n INT)");

    test.run(shell -> assertThat(ran).hasSize(3));

    test.run(shell -> assertThat(ran).containsExactly(statement, "CREATE TABLE u (n INT)"));
  }

  @Test
  void aTestKeepsItsOwnValueOfAVariableThatTheSetUpDoesNotUse() {
    String setUp = name + "CREATE TABLE ${table} (n INT)";
    builder().setupScript(setUp).variable("table", "a").variable("day", "1").run(shell -> {});

    builder()
        .setupScript(setUp)
        .variable("table", "a")
        .variable("day", "2")
        .run(
            shell -> {
              assertThat(ran).isEmpty();
              assertThat(shell.executeQuery("SELECT ${day}")).containsExactly("2");
            });
    builder()
        .setupScript(setUp)
        .variable("table", "b")
        .run(shell -> assertThat(shell.executeQuery("SHOW TABLES")).containsExactly("b"));
  }

  @Test
  void anotherSettingOrImportOrResourceGivesAnotherState() throws IOException {
    Path imported = Files.writeString(folder.resolve("t.hql"), "CREATE TABLE t (n INT);");
    Function<String, HiveShell.Builder> withRows =
        rows ->
            builder()
                .setupScript(name + "source " + imported)
                .resource("hdfs:///e/rows", rows)
                .script(Script.of("e", "CREATE EXTERNAL TABLE e (n INT) LOCATION 'hdfs:///e'"));
    withRows.apply("1").run(shell -> {});
    withRows.apply("1").run(shell -> assertThat(ran).isEmpty());

    withRows
        .apply("2")
        .run(shell -> assertThat(shell.executeQuery("SELECT * FROM e")).containsExactly("2"));
    withRows
        .apply("1")
        .setting("hive.default.fileformat", "orc")
        .run(
            shell ->
                assertThat(shell.executeQuery("SHOW CREATE TABLE t"))
                    .anyMatch(line -> line.contains("OrcSerde")));
    Files.writeString(imported, "CREATE TABLE u (n INT);");
    withRows
        .apply("1")
        .run(shell -> assertThat(shell.executeQuery("SHOW TABLES")).containsExactly("e", "u"));
  }

  @Test
  void aSchemaThatIsSharedInPartGoesOnAtTheRightStatement() {
    // Skep creates the database mart first, on behalf of the statement that is not shared.
    HiveShell.Builder test =
        builder()
            .schemaScript(
                Script.of(
                    "ddl",
                    name
                        + """
                        CREATE TABLE IF NOT EXISTS t (n INT);
                        INSERT INTO t VALUES (1);
                        CREATE TABLE mart.copy AS SELECT * FROM t;
                        """));

    for (int run = 0; run < 2; run++) {
      test.run(shell -> assertThat(shell.executeQuery("SELECT * FROM t")).containsExactly("1"));
    }
  }

  @Test
  void aVariableCountsThatOnlyAnImportOfTheSchemaUses() throws IOException {
    Path names = Files.writeString(folder.resolve("names.hql"), "SET hivevar:table=t_${site};");
    Script schema = Script.of("ddl", "source " + names + ";CREATE TABLE ${table} (n INT)");

    for (String site : List.of("a", "b")) {
      builder()
          .schemaScript(schema)
          .variable("site", site)
          .run(shell -> assertThat(shell.executeQuery("SHOW TABLES")).containsExactly("t_" + site));
    }
  }

  @Test
  void aVariableCountsThatChoseAnEmptyImport() throws IOException {
    Files.writeString(folder.resolve("test.hql"), "-- Nothing to add.");
    Files.writeString(folder.resolve("live.hql"), "CREATE TABLE u (n INT);");
    String setUp = name + "CREATE TABLE t (n INT);source ${stage}.hql;";

    builder().cwd(folder).setupScript(setUp).variable("stage", "test").run(shell -> {});

    builder()
        .cwd(folder)
        .setupScript(setUp)
        .variable("stage", "live")
        .run(shell -> assertThat(shell.executeQuery("SHOW TABLES")).containsExactly("t", "u"));
  }

  @Test
  void aVariableCountsThatAnAirflowTestGivesToHive() {
    for (String table : List.of("a", "b")) {
      builder()
          .setting("skep.template", "airflow")
          .setupScript(name + "CREATE TABLE ${table} (n INT)")
          .variable("hivevar:table", table)
          .run(shell -> assertThat(shell.executeQuery("SHOW TABLES")).containsExactly(table));
    }
  }

  @Test
  void aJarThatIsBuiltAgainGivesAnotherState() throws IOException {
    Path jar = folder.resolve("functions.jar");
    new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
    HiveShell.Builder test = builder().setupScript("ADD JAR " + jar + "; CREATE TABLE t (n INT)");
    test.run(shell -> {});
    test.run(shell -> assertThat(ran).isEmpty());

    Files.setLastModifiedTime(jar, FileTime.fromMillis(0));

    test.run(shell -> assertThat(ran).hasSize(2));
  }

  @Test
  void theJarOfAPermanentFunctionIsInEachSession() throws IOException {
    Path jar = Files.createDirectory(folder.resolve("my jars")).resolve("functions.jar");
    new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
    HiveShell.Builder test =
        builder()
            .setupScript(
                "CREATE FUNCTION loud AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper' USING JAR '%s'"
                    .formatted(jar));

    for (int run = 0; run < 2; run++) {
      test.run(
          shell ->
              assertThat(shell.executeQuery("LIST JARS"))
                  .anyMatch(line -> line.endsWith("functions.jar")));
    }
    assertThat(ran).isEmpty();
  }

  @Test
  void aFileThatATestOverwritesWithoutHiveIsRestored() throws IOException {
    HiveShell.Builder test =
        builder()
            .resource("${hiveconf:hadoop.tmp.dir}/rows", "1")
            .script(
                Script.of(
                    "e",
                    name
                        + "CREATE EXTERNAL TABLE e (n INT) LOCATION '${hiveconf:hadoop.tmp.dir}'"));

    for (int run = 0; run < 3; run++) {
      test.run(
          shell -> {
            assertThat(shell.executeQuery("SELECT * FROM e")).containsExactly("1");
            Files.writeString(
                Path.of(shell.expandVariableSubstitutes("${hiveconf:hadoop.tmp.dir}/rows")), "2");
          });
    }
    assertThat(ran).isEmpty();
  }

  @Test
  void testsWhoseSetUpOnlyBeginsAlikeShareThatBeginning() {
    for (int test = 0; test < 3; test++) {
      builder()
          .setupScript(name + "CREATE TABLE t (n INT)")
          .setupScript("CREATE TABLE t%s (n INT)".formatted(test))
          .run(shell -> assertThat(shell.executeQuery("SHOW TABLES")).hasSize(2));
    }

    assertThat(ran).containsExactly("CREATE TABLE t2 (n INT)");
  }

  /** Skewed values move the metastore to Derby. */
  @ParameterizedTest
  @ValueSource(strings = {"", "SKEWED BY (n) ON (1)"})
  void transactionalTablesAndFunctionsAreSharedInMemoryAndInDerby(String layout) {
    HiveShell.Builder test =
        builder()
            .setupScript(
                name
                    + """
                    CREATE TABLE skewed (n INT) %s;
                    CREATE TABLE x (n INT) PARTITIONED BY (h INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
                    CREATE FUNCTION shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
                    """
                        .formatted(layout));

    for (int run = 0; run < 2; run++) {
      test.run(
          shell -> {
            shell.execute("INSERT INTO x PARTITION (h=1) VALUES (1)");
            assertThat(shell.executeQuery("SELECT n, shout('a') FROM x")).containsExactly("1\tA");
            shell.execute("DROP FUNCTION shout");
          });
    }
    assertThat(ran).isEmpty();
  }

  @Test
  void aNewSessionHasNothingOfTheSessionThatRanTheSetUp() {
    SessionHolder holder = new SessionHolder();
    HiveShell.Builder test = builder().listener(holder).setupScript(name + SCHEMA);
    Consumer<HiveShell> check =
        shell ->
            assertThat(
                    ((LocalSandbox) holder.session().sandbox())
                        .inNewSession(
                            () ->
                                answers(
                                    shell,
                                    "SELECT current_database()",
                                    "SELECT twice(1)",
                                    "SET hivevar:made")))
                .satisfiesExactly(
                    database -> assertThat(database).isEqualTo("default"),
                    macro -> assertThat(macro).contains("twice"),
                    variable -> assertThat(variable).doesNotContain("by set-up"));

    test.run(check::accept);
    test.run(check::accept);
    assertThat(ran).isEmpty();
    try (HiveShell.Fixture fixture = test.fixture(shell -> {});
        HiveShell shell = fixture.start()) {
      check.accept(shell);
    }
  }

  @Test
  void aFunctionThatTheMetastoreRefusedDoesNotReachTheNextTest() {
    String create = "CREATE FUNCTION f AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDF%s'";
    HiveShell.Builder test =
        builder()
            .setupScript(
                "CREATE TABLE k (n INT) SKEWED BY (n) ON (1);" + create.formatted("Upper"));
    test.run(shell -> {});
    test.run(
        shell ->
            assertThat(answers(shell, create.formatted("Lower")))
                .singleElement()
                .asString()
                .contains("exists"));

    test.run(shell -> assertThat(shell.executeQuery("SELECT f('aB')")).containsExactly("AB"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP DATABASE lib CASCADE",
        "DROP FUNCTION lib.f; CREATE FUNCTION lib.f AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFLower'"
      })
  void aMacroKeepsTheFunctionThatItWasCompiledWith(String change) {
    HiveShell.Builder test =
        builder()
            .setupScript(
                """
                CREATE DATABASE lib;
                CREATE FUNCTION lib.f AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
                CREATE TEMPORARY MACRO m(s STRING) Lib.F(s);
                """
                    + change);

    for (int run = 0; run < 2; run++) {
      test.run(shell -> assertThat(shell.executeQuery("SELECT m('aB')")).containsExactly("AB"));
    }
    assertThatIllegalStateException()
        .isThrownBy(() -> test.fixture(shell -> {}))
        .withMessageContaining("a macro that calls lib.f");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO strict VALUES (NULL)",
        "DESCRIBE FORMATTED child",
        "DROP TABLE parent",
        // Hive 3 refuses a name that another table has, and Hive 4 drops both constraints.
        "CREATE TABLE again (n INT CONSTRAINT filled NOT NULL); DROP TABLE again",
        "CREATE TABLE k (n INT) SKEWED BY (n) ON (1)"
      })
  void constraintsOfSharedTablesHold(String change) {
    HiveShell.Builder test =
        builder()
            .setupScript(
                """
                CREATE TABLE parent (id INT, CONSTRAINT own PRIMARY KEY (id) DISABLE);
                CREATE TABLE strict (n INT CONSTRAINT filled NOT NULL);
                CREATE TABLE child (id INT);
                ALTER TABLE child ADD CONSTRAINT link FOREIGN KEY (id) REFERENCES parent (id) DISABLE;
                """);
    test.run(shell -> {});

    List<String> shared = constraintsAfter(change, test);

    assertThat(ran).isEmpty();
    assertThat(shared)
        .contains("n")
        .isEqualTo(constraintsAfter(change, test.setting("skep.speedupsOff", "all")));
  }

  private static List<String> constraintsAfter(String change, HiveShell.Builder test) {
    try (HiveShell shell = test.start()) {
      List<String> found = new ArrayList<>();
      try {
        shell.execute(change);
      } catch (IllegalArgumentException refused) {
        found.add("refused");
      }
      for (String table : List.of("strict", "child")) {
        shell.executeQuery("DESCRIBE FORMATTED " + table).stream()
            .filter(line -> line.contains("Name:") || line.contains("\tint"))
            .forEach(line -> found.add(line.replaceFirst("\\s+int.*", "")));
      }
      return found;
    }
  }

  private HiveShell.Builder builder() {
    return HiveShell.builder()
        .listener(
            new StatementListener() {
              @Override
              public boolean sharesSetUp() {
                return true;
              }

              @Override
              public void started(TestSession session) {
                ran.clear();
              }

              @Override
              public Statement reached(Statement statement) {
                if (!statement.script().name().equals("SQL")) {
                  ran.add(statement.text().strip());
                }
                return statement;
              }
            });
  }

  private static List<String> answers(HiveShell.Builder test, String change) {
    try (HiveShell shell = test.start()) {
      shell.execute(change);
      return answers(shell, LOOKS.toArray(String[]::new));
    }
  }

  /** The rows of each statement, or its error. */
  private static List<String> answers(HiveShell shell, String... statements) {
    List<String> answers = new ArrayList<>();
    for (String statement : statements) {
      try {
        answers.addAll(shell.executeQuery(statement));
      } catch (IllegalArgumentException refused) {
        answers.add(refused.getMessage());
      }
    }
    return answers;
  }
}
