package dev.skep.internal.cluster;

import static dev.skep.internal.cluster.HiveServer2Process.PASSWORD;
import static dev.skep.internal.cluster.HiveServer2Process.USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.TimeoutException;
import com.klarna.hiverunner.config.HiveRunnerConfig;
import dev.skep.hadoop.internal.log.EngineLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ClusterSessionTest {
  @RegisterExtension static final SharedCluster CLUSTER = new SharedCluster();

  @Test
  void defaultIsAlwaysTheTestsOwnDatabase() throws SQLException {
    try (HiveShell shell = CLUSTER.builder().start();
        HiveShell other = CLUSTER.builder().start()) {
      shell.execute(
          "USE prod; CREATE TABLE `default`.t AS SELECT note FROM CLUSTER_DEFAULT.precious; USE default");

      assertThat(shell.executeQuery("SELECT * FROM t")).containsExactly("keep me");
      assertThat(shell.executeQuery("SHOW TABLES IN default")).containsExactly("t");
      assertThat(shell.executeQuery("SELECT current_database()").get(0)).startsWith("skep_");
      assertThat(other.executeQuery("SHOW TABLES")).isEmpty();

      for (String name : List.of("default.precious", "`default.precious`", "precious")) {
        assertThatThrownBy(() -> other.query("SELECT * FROM " + name))
            .hasMessageContaining("precious");
      }
      assertThat(other.connection().getMetaData().getTables(null, "default", "%", null).next())
          .isFalse();

      other.execute("CREATE TABLE precious (note STRING); DROP TABLE default.precious");
      assertThat(other.executeQuery("SHOW TABLES")).isEmpty();
    }
  }

  @Test
  void variablesAndSettingsWork() {
    try (HiveShell shell =
        CLUSTER
            .builder()
            .variable("odd", " a--b ")
            .setting("folder", "${hadoop.tmp.dir}/in")
            .setting("hive.local.time.zone", "Asia/Tokyo")
            .start()) {
      shell.execute("SET hivevar:n=2; SET name=t${n}; SET system:mine=3");

      assertThat(
              shell.executeQuery(
                  "SELECT '${odd}', '${hiveconf:name}', ${system:mine}, '${unset}',"
                      + " from_unixtime(0)"))
          .containsExactly(" a--b \tt2\t3\t${unset}\t1970-01-01 09:00:00");
      assertThat(shell.executeQuery("SET hivevar:n")).containsExactly("hivevar:n=2");
      assertThat(shell.expandVariableSubstitutes("${hiveconf:folder}")).endsWith("/skep-tmp/in");
      shell.execute("SET hive.fetch.task.conversion=none; RESET");
      assertThat(shell.expandVariableSubstitutes("${hiveconf:hive.fetch.task.conversion}"))
          .isEqualTo("more");
    }
  }

  @Test
  void errorsNameThePlaceAndTheCause() {
    try (HiveShell shell = CLUSTER.builder().setting("skep.maxRows", "2").start()) {
      assertThatThrownBy(() -> shell.execute("SELECT 1;\nSELECT nn FROM prod.sale"))
          .hasMessageStartingWith("SQL:2: Hive does not know column 'nn'");
      assertThatThrownBy(() -> shell.execute("SELECT lenght('a')"))
          .hasMessageContaining("lenght")
          .hasMessageNotContaining("allowChanges");
      assertThatThrownBy(() -> shell.execute("SELECT FROM")).hasMessageContaining("^");
      assertThatThrownBy(() -> shell.execute("CREATE TABLE nowhere.t (n INT)"))
          .hasMessageContaining("nowhere");
      assertThatThrownBy(() -> shell.query("SELECT explode(array(1, 2, 3))"))
          .hasMessageContaining("more than 2 rows");
    }
  }

  @Test
  void theConnectionIsOnTheSameSession() throws SQLException {
    Connection connection;
    try (HiveShell shell = CLUSTER.builder().start()) {
      shell.execute("CREATE TEMPORARY TABLE t (n INT)");
      connection = shell.connection();
      try (Statement statement = connection.createStatement();
          ResultSet tables = connection.getMetaData().getTables(null, "prod", "%", null)) {
        assertThat(statement.executeUpdate("INSERT INTO t VALUES (1), (2)")).isEqualTo(2);
        assertThat(tables.next()).isTrue();
        assertThat(tables.getString("TABLE_NAME")).isEqualTo("sale");
        assertThat(connection.isValid(0)).isTrue();
      }
      assertThat(shell.executeQuery("SELECT * FROM t")).containsExactly("1", "2");
    }
    assertThat(connection.isClosed()).isTrue();
  }

  @Test
  void eachShellFromAFixtureStartsInItsState() {
    try (HiveShell.Fixture fixture =
        CLUSTER
            .builder()
            .fixture(
                shell -> {
                  shell.execute("CREATE DATABASE shop; USE shop; CREATE TABLE t (n INT)");
                  shell.execute("dfs -mkdir -p ${hiveconf:hadoop.tmp.dir}/in");
                  shell.insertInto("shop", "t").addRow(1).commit();
                })) {
      for (int i = 0; i < 2; i++) {
        try (HiveShell shell = fixture.start()) {
          assertThat(shell.executeQuery("SELECT * FROM t")).containsExactly("1");
          assertThat(shell.executeQuery("dfs -ls -C ${hiveconf:hadoop.tmp.dir}"))
              .anyMatch(path -> path.endsWith("/in"));
          shell.execute("DROP TABLE t");
        }
      }
    }
  }

  @Test
  void aTestThatTimesOutIsCancelledAndCleanedUp() {
    HiveShell.Builder builder =
        CLUSTER.builder().setting("skep.allowChanges", "+code").timeout(Duration.ofSeconds(2));

    assertThatThrownBy(
            () ->
                builder.run(
                    shell ->
                        shell.execute(
                            "CREATE TABLE t AS SELECT reflect('java.lang.Thread', 'sleep', n *"
                                + " 1000L) AS s FROM prod.sale")))
        .isInstanceOf(TimeoutException.class);
  }

  @Test
  void whatCannotWorkSaysSo() {
    try (HiveShell shell = CLUSTER.builder().start()) {
      for (Runnable call :
          List.<Runnable>of(
              shell::getHiveConf,
              shell::jdbcUrl,
              shell::metastoreUri,
              () -> shell.execute("LOAD DATA LOCAL INPATH 'a.csv' INTO TABLE t"),
              () -> CLUSTER.builder().resource("${hiveconf:hadoop.tmp.dir}/a", "1").start())) {
        assertThatThrownBy(call::run).hasMessageContaining("cannot work on a cluster");
      }
      assertThatThrownBy(() -> shell.setClock(LocalDateTime.of(2024, 1, 1, 0, 0)))
          .hasMessageContaining("cannot be frozen on a cluster");
      shell.execute("SET skep.allowChanges=+code");
      assertThatThrownBy(() -> shell.execute("CREATE TEMPORARY FUNCTION f AS 'com.example.Mine'"))
          .hasMessageContaining("cannot see the test's files and classes");
    }
  }

  @Test
  void thePasswordMayStandInAFileTheUrlOrTheConfigurationAndIsNeverShown(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("password"), "\uFEFF" + PASSWORD + "\r\n");
    HiveRunnerConfig config = new HiveRunnerConfig();
    config.setJdbcUrl(CLUSTER.url());
    config.setJdbcUser(USER);
    config.setJdbcPassword(PASSWORD);
    String url = CLUSTER.url() + ";user=" + USER + ";password=" + PASSWORD;

    for (HiveShell.Builder builder :
        List.of(
            HiveShell.builder().config(config),
            CLUSTER
                .builder()
                .setting("skep.jdbcPassword", "")
                .setting("skep.jdbcPasswordFile", file.toString()),
            HiveShell.builder().setting("skep.jdbcUrl", url))) {
      try (HiveShell shell = builder.start()) {
        assertThat(shell.executeQuery("SELECT logged_in_user()")).containsExactly(USER);
        assertThat(shell.executeQuery("SET")).noneMatch(line -> line.contains(PASSWORD));
        assertThat(shell.executeQuery("SET skep.jdbcPassword"))
            .containsExactly("skep.jdbcPassword is undefined");
      }
    }
  }

  @Test
  void aFailedLoginShowsNoSecret() {
    String retrying = CLUSTER.url() + ";retries=2;retryInterval=1;user=ann";
    for (String url :
        List.of(
            retrying,
            retrying + ";password=s3cret",
            retrying + ";password=s3cret;trustStorePassword=s3cret%21",
            retrying + ";password=my s3cret",
            retrying + ";password=my#s3cret",
            retrying + ";password=my;s3cret",
            CLUSTER.url().replace("//", "//ann:s3cret@"),
            "jdbc:hive2://;password=s3cret")) {
      try (EngineLog.Capture log = EngineLog.capture(true)) {
        Throwable failure =
            catchThrowable(
                HiveShell.builder()
                        .setting("skep.jdbcUrl", url)
                        .setting("skep.jdbcPassword", url.equals(retrying) ? "s3cret" : "")
                    ::start);

        assertThat(failure)
            .hasMessageFindingMatch("Cannot connect to HiveServer2|is not of the form");
        assertThat(ExceptionUtils.getStackTrace(failure) + log.text()).doesNotContain("s3cret");
      }
    }
  }

  @Test
  void secretsComeFromTheEnvironment() {
    Map<String, String> environment = Map.of("SKEP_JDBC_PASSWORD", PASSWORD, "PW", PASSWORD);
    for (String options : List.of(";user=ann", ";user=ann;password=${env:PW}")) {
      ClusterLogin login =
          new ClusterLogin(Map.of("skep.jdbcUrl", CLUSTER.url() + options), environment);
      try (ServerSession session = new ServerSession(login)) {
        assertThat(session.list("SELECT logged_in_user()")).containsExactly(USER);
      }
    }
    assertThatThrownBy(
            () ->
                new ClusterLogin(
                    Map.of("skep.jdbcUrl", CLUSTER.url() + ";jwt=${env:NONE}"), environment))
        .hasMessage("skep.jdbcUrl names the environment variable NONE, which is not set");
  }

  @Test
  void refusesAUrlThatRunsStatementsPastTheGuard() {
    for (String option : List.of(";mode=hplsql", "#mode=HPLSQL", ";initFile=start.sql")) {
      assertThatThrownBy(CLUSTER.builder().setting("skep.jdbcUrl", CLUSTER.url() + option)::start)
          .hasMessageContaining("Take it out of skep.jdbcUrl");
    }
  }
}
