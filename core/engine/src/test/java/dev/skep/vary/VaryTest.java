package dev.skep.vary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VaryTest {
  private static final String TABLES =
      """
      CREATE TABLE t (k STRING, v INT, ts INT);
      INSERT INTO t VALUES ('a', 1, 1), ('a', 2, 1), ('b', 3, 2), ('c', 4, 3);
      """;

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void putsTheRowsOfEveryKindOfTableInBothOrders(String engine) {
    List<List<String>> orders = new ArrayList<>();
    for (Variations order : List.of(Variations.ORDER, Variations.OPPOSITE_ORDER)) {
      under(order)
          .setting("hive.execution.engine", engine)
          .run(
              shell -> {
                shell.execute(
                    """
                    CREATE TABLE p (v INT) PARTITIONED BY (k STRING) STORED AS PARQUET;
                    CREATE TABLE b (v INT) CLUSTERED BY (v) SORTED BY (v) INTO 2 BUCKETS;
                    CREATE TABLE x (v INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
                    CREATE TABLE copy AS SELECT v FROM t;
                    """);
                shell
                    .insertInto("default", "p")
                    .withColumns("v", "k")
                    .addRow(1, "a")
                    .addRow(2, "b")
                    .addRow(3, "a")
                    .addRow(4, "c")
                    .commit();
                shell
                    .insertInto("default", "b")
                    .withColumns("v")
                    .addRow(1)
                    .addRow(2)
                    .addRow(3)
                    .addRow(4)
                    .commit();
                shell.insertInto("default", "x").withColumns("v").addRow(1).addRow(2).commit();
                shell.insertInto("default", "x").withColumns("v").addRow(3).addRow(4).commit();
                for (String table : List.of("p", "b", "x", "copy")) {
                  orders.add(shell.executeQuery("SELECT v FROM " + table + " LIMIT 9"));
                }
              });
    }

    for (int i = 0; i < 4; i++) {
      List<String> back = orders.get(i + 4);
      assertThat(back).containsExactlyInAnyOrder("1", "2", "3", "4");
      assertThat(orders.get(i)).containsExactly(back.get(3), back.get(2), back.get(1), back.get(0));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void spreadsTheRowsOverMappersAndReducers(String engine) {
    under(Variations.LARGE_DATA)
        .setting("hive.execution.engine", engine)
        .run(
            shell -> {
              // Each task starts the script once.
              assertThat(shell.executeQuery("SELECT TRANSFORM(k) USING 'wc -l' AS (n INT) FROM t"))
                  .containsExactly("2", "2");
              assertThat(
                      shell.executeQuery(
                          "SELECT TRANSFORM(k) USING 'wc -l' AS (n INT) FROM (SELECT k, v FROM t DISTRIBUTE BY v) s"))
                  .hasSizeGreaterThan(1);
              shell.execute("CREATE TABLE sorted AS SELECT k FROM t SORT BY k");
              assertThat(shell.executeQuery("SELECT DISTINCT INPUT__FILE__NAME FROM sorted"))
                  .hasSizeGreaterThan(1);

              shell.execute("CREATE TABLE o STORED AS ORC AS SELECT * FROM t");
              assertThat(
                      shell.executeQuery(
                          "SELECT sum(a.v), count(*) FROM o a JOIN t b ON a.k = b.k"))
                  .containsExactly("13\t6");
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT v FROM (SELECT *, row_number() OVER (PARTITION BY k ORDER BY ts) r FROM t) x WHERE r = 1 AND k = 'a' | another order | two rows tie in this ORDER BY, so either may be kept (both have k = a, ts = 1)
          SELECT k, count(*) n FROM t WHERE k > 'a' GROUP BY k ORDER BY n LIMIT 1 | another order | two rows tie in this ORDER BY
          SELECT DISTINCT k FROM t LIMIT 1                  | another order   | this LIMIT has no ORDER BY
          SELECT collect_list(v) FROM t WHERE k = 'a'       | another order   | collect_list keeps the order
          SELECT collect_list(v) FROM (SELECT * FROM t DISTRIBUTE BY k SORT BY k, v) s GROUP BY k | another order | Hive drops this sort
          SELECT v FROM t                                   | another order   | this query has no ORDER BY
          SELECT TRANSFORM(k) USING 'wc -l' AS (n INT) FROM t | several mappers | each task starts this script anew
          """)
  void failsATestThatPassesByLuckAndNamesTheCause(String query, String variation, String cause) {
    assertThat(failureOfRepeating("SELECT 1;\n" + query))
        .hasMessageContainingAll(variation, "a.hql:2: the result", "a.hql:2: " + cause, "--seed 7");
  }

  @Test
  void namesTheStatementThatMattersAndNotOneThatMovesFreely() {
    Throwable failure =
        failureOfRepeating(
            """
            CREATE TABLE free AS SELECT collect_list(v) AS vs, uuid() AS id FROM t;
            CREATE TABLE one AS SELECT v FROM t
              LIMIT 1;
            SELECT v + 1 FROM one
            """);

    assertThat(failure).hasMessageContainingAll("a.hql:2: default.one", "a.hql:3: this LIMIT");
  }

  @Test
  void passesScriptsWhoseCheckedRowsCannotMove() {
    assertThat(
            failureOfRepeating(
                """
                SET hive.remove.orderby.in.subquery=false;
                SELECT k, collect_list(v) FROM (SELECT * FROM t DISTRIBUTE BY k SORT BY k, v) s GROUP BY k ORDER BY k;
                SELECT k, count(DISTINCT v), count(DISTINCT ts) FROM (SELECT * FROM t UNION ALL SELECT * FROM t WHERE v > 1) u GROUP BY k ORDER BY k LIMIT 2;
                SELECT collect_list(e) FROM t LATERAL VIEW explode(array(3, 1, 2)) x AS e WHERE v = 1;
                SELECT sum(v * 0.1D), CAST(sum(v * 0.1D) AS STRING) FROM t WHERE v < 4;
                """))
        .isNull();
  }

  @Test
  void keepsToTheNumberOfReducersThatAScriptChooses() {
    assertThat(failureOfRepeating("SET mapreduce.job.reduces=1; SELECT v FROM t SORT BY v"))
        .isNull();
    assertThat(failureOfRepeating("SELECT v FROM t SORT BY v"))
        .hasMessageContaining("several reducers");
  }

  /** Hive 3 trusts the statistics of a plain table, and Hive 4 those of a transactional one. */
  @Test
  void namesTheSettingWhenOnlyAPlanMovesTheAnswer() {
    Throwable failure =
        failureOfRepeating(
            """
            CREATE TABLE x (v INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
            INSERT INTO x VALUES (1);
            dfs -rm ${hiveconf:hive.metastore.warehouse.dir}/x/*/0* ${hiveconf:hive.metastore.warehouse.dir}/t/0*;
            SELECT count(*) FROM t;
            SELECT count(*) FROM x
            """);

    assertThat(failure)
        .hasMessageContainingAll(
            "probably a fault of Hive's", "hive.compute.query.using.stats=false");
  }

  @Test
  void findsTheFaultOfVectorizationInHive3() {
    String script =
        """
        CREATE TABLE signup AS SELECT '2024-03-01' AS joined;
        CREATE TABLE age (joined STRING, days BIGINT);
        INSERT OVERWRITE TABLE age SELECT * FROM age
        UNION SELECT joined, datediff('2024-03-08', joined) FROM signup GROUP BY joined;
        SELECT days FROM age
        """;
    Throwable failure = failureOfRepeating(script);

    if (HiveVersion.installed().isAtLeast("4.0")) {
      assertThat(failure).isNull();
    } else {
      assertThat(failure)
          .hasMessageContainingAll("7 (expected 0)", "SET hive.vectorized.execution.enabled=false");
      assertThat(failureOfRepeating("SET hive.vectorized.execution.enabled=false;" + script))
          .isNull();
    }
  }

  @Test
  void leavesOutTheOppositeOrderIfNoRowsTieBeforeALimit() {
    AtomicInteger runs = new AtomicInteger();
    varied()
        .run(
            shell -> {
              runs.incrementAndGet();
              shell.execute("SELECT k, count(*) FROM t GROUP BY k ORDER BY k LIMIT 1");
            });
    assertThat(runs).hasValue(3);
  }

  @Test
  void runsATestOnlyOnceMoreIfItNeedsNoJob() {
    AtomicInteger runs = new AtomicInteger();
    varied().run(shell -> shell.execute("SELECT " + Math.min(1, runs.incrementAndGet())));
    assertThat(runs).hasValue(2);
  }

  @Test
  void isNeverGreenWithoutHavingVaried() {
    AtomicInteger runs = new AtomicInteger();
    assertThatThrownBy(() -> varied().run(shell -> assertThat(runs.incrementAndGet()).isOne()))
        .hasMessageContaining("fails when it runs again with nothing varied");
    assertThatThrownBy(() -> varied().start()).hasMessageContaining("run(shell -> ...)");
    assertThatThrownBy(() -> varied().setting("skep.varySeed", "x").run(shell -> {}))
        .hasMessageContaining("skep.varySeed must be a whole number");
  }

  private static HiveShell.Builder under(Variations variations) {
    return HiveShell.builder().setupScript(TABLES).listener(variations.listener(7));
  }

  private static HiveShell.Builder varied() {
    return HiveShell.builder()
        .setupScript(TABLES)
        .setting("skep.vary", "true")
        .setting("skep.varySeed", "7");
  }

  /** Varies a test that expects the results of its own first run, in their order. */
  private static Throwable failureOfRepeating(String script) {
    List<List<?>> runs = new ArrayList<>();
    HiveShell.Body<RuntimeException> test =
        shell -> {
          List<Object> results = new ArrayList<>();
          shell.forEachStatement(
              Script.of("a.hql", script), one -> results.add(shell.query(one).rows()));
          runs.add(results);
          assertThat(results).isEqualTo(runs.get(0));
        };
    return catchThrowable(() -> varied().run(test));
  }
}
