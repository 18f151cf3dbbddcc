package com.klarna.hiverunner.data;

import static dev.skep.testing.Versions.HIVE_3;
import static dev.skep.testing.Versions.byVersion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.skep.testing.OnlyOnHive4;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutFixtureTest extends OnSandbox {

  private static final String ACID = " STORED AS ORC TBLPROPERTIES ('transactional'='true')";
  private static final String INSERT_ONLY =
      " TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')";

  /** On mr, the small side of a map join has no ROW__ID, which a MERGE needs. */
  private static final String NO_MAP_JOINS = "SET hive.auto.convert.join=false";

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void rowsAreInHivesOwnBucketsAndOrder(int version) {
    assumeFalse(HIVE_3 && version == 1, "Hive 3's own INSERT ignores the table's version");
    for (String table : List.of("ours", "hives")) {
      sql(
          """
          CREATE TABLE %s (k STRING, n INT) CLUSTERED BY (k) SORTED BY (n DESC) INTO 5 BUCKETS
          TBLPROPERTIES ('bucketing_version'='%s')\
          """
              .formatted(table, version));
    }

    into("ours").addRows("k | n\na | 1\na | NULL\na | 3\nb | 2\nNULL | 4\nzebra | 5").commit();
    sql("INSERT INTO hives VALUES ('a',1), ('a',NULL), ('a',3), ('b',2), (NULL,4), ('zebra',5)");

    assertThat(contents("ours")).hasSize(5);
    for (String file : contents("hives")) {
      assertThat(warehouse().resolve("ours").resolve(file))
          .hasSameBinaryContentAs(warehouse().resolve("hives").resolve(file));
    }
  }

  @Test
  void transactionalRowsCanBeUpdatedDeletedAndMerged() {
    sql(
        "CREATE TABLE t (id INT, n INT) PARTITIONED BY (p STRING) CLUSTERED BY (id) INTO 2 BUCKETS"
            + ACID,
        "CREATE TABLE news (id INT, n INT)" + INSERT_ONLY);
    into("t").addRow(1, 0, "a").addRow(2, 0, "a").addRow(3, 0, "b").commit();
    into("t").addRow(4, 0, "a").commit();
    into("news").addRow(3, 30).addRow(5, 50).commit();

    sql(
        NO_MAP_JOINS,
        "UPDATE t SET n = 10 WHERE id = 1",
        "DELETE FROM t WHERE id = 2",
        """
        MERGE INTO t USING news ON t.id = news.id
        WHEN MATCHED THEN UPDATE SET n = news.n
        WHEN NOT MATCHED THEN INSERT VALUES (news.id, news.n, 'b')\
        """);
    into("t").addRow(6, 0, "b").commit();

    assertThat(query("SELECT id, n FROM t"))
        .containsExactlyInAnyOrder("1|10", "3|30", "4|0", "5|50", "6|0");
    assertThat(query("SELECT count(*) FROM t")).containsExactly("5");
  }

  @Test
  void aFailedCommitLeavesNoTransactionOpen() {
    sql("CREATE TABLE t (s STRING) PARTITIONED BY (p INT)" + INSERT_ONLY);
    into("t").addRow("first", 1).commit();
    List<String> before = contents("t");

    assertThatIllegalArgumentException()
        .isThrownBy(into("t").addRow("a", 1).addRow("b", 2).addRow("c\n", 3)::commit);

    assertThat(contents("t")).isEqualTo(before);
    assertThat(query("SHOW TRANSACTIONS")).anyMatch(line -> line.contains("|ABORTED|"));
    into("t").addRow("last", 1).commit();
    assertThat(query("SELECT * FROM t")).containsExactly("first|1", "last|1");
  }

  @Test
  void aMaterializedViewSeesTheChange() {
    sql("CREATE TABLE t (k STRING, n INT)" + ACID);
    into("t").addRow("a", 1).commit();
    sql("CREATE MATERIALIZED VIEW v" + ACID + " AS SELECT k, sum(n) s FROM t GROUP BY k");

    into("t").addRow("a", 2).commit();

    assertThat(query("SELECT k, sum(n) FROM t GROUP BY k")).containsExactly("a|3");
    sql(NO_MAP_JOINS, "ALTER MATERIALIZED VIEW v REBUILD");
    assertThat(query("SELECT * FROM v")).containsExactly("a|3");
    assertThatIllegalArgumentException().isThrownBy(() -> into("v")).withMessageContaining("view");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TABLE t (n INT, p INT)",
        "TEMPORARY TABLE t (n INT, p INT)",
        "TABLE t (n INT, p INT)" + ACID,
        "TABLE t (n INT) PARTITIONED BY (p INT)" + INSERT_ONLY
      })
  void staleStatisticsNeverAnswer(String table) {
    sql("CREATE " + table, "INSERT INTO t VALUES (5, 1)");

    into("t").addRow(9, 1).addRow(null, 1).commit();
    assertThat(query("SELECT count(*) FROM t")).containsExactly("3");
    assertThat(query("SELECT max(n) FROM t")).containsExactly("9");

    assumeFalse(
        HIVE_3 && table.startsWith("TEMPORARY"),
        "Hive 3 answers from the last INSERT's statistics alone");
    sql("INSERT INTO t VALUES (6, 1)");
    assertThat(query("SELECT count(*), count(n), max(n) FROM t")).containsExactly("4|3|9");
  }

  @Test
  @OnlyOnHive4("It always counts a transactional table's rows with a job")
  void countsAreKeptSoThatHiveNeedsNoJobForThem() {
    sql("CREATE TABLE t (n INT) PARTITIONED BY (p INT)" + ACID);

    into("t").addRow(1, 1).addRow(2, 2).commit();
    into("t").addRow(3, 1).commit();

    assertThat(query("SELECT count(*) FROM t")).containsExactly("3");
    assertThat(query("EXPLAIN SELECT count(*) FROM t"))
        .noneMatch(line -> line.contains("TableScan"));
  }

  @Test
  void skewedFoldersAreReadBesideFixtures() {
    sql(
        "SET mapred.input.dir.recursive=true",
        "CREATE TABLE t (n INT) SKEWED BY (n) ON (1) STORED AS DIRECTORIES",
        "INSERT INTO t VALUES (1), (2)");

    into("t").addRow(1).addRow(3).commit();

    assertThat(query("SELECT n FROM t")).containsExactlyInAnyOrder("1", "1", "2", "3");
    assertThat(query("SELECT sum(n) FROM t WHERE n = 1")).containsExactly("2");
  }

  @Test
  void enabledConstraintsHold() {
    sql(
        """
        CREATE TABLE t (id INT NOT NULL, low INT NOT NULL DISABLE, high INT CHECK (HIGH < 100),
          CONSTRAINT ordered CHECK (abs(`low`) <= high))\
        """
            + ACID);

    into("t").addRow(1, null, 5).addRow(2, -1, 1).commit();

    assertThatIllegalArgumentException()
        .isThrownBy(into("t").addRow(3, 0, 0).addRow(null, 0, 0)::commit)
        .withMessage("row 2: column 'id' (int) cannot take NULL: it is NOT NULL in default.t");
    assertThatIllegalArgumentException()
        .isThrownBy(into("t").addRow(3, -7, 5)::commit)
        .withMessage(
            "row 1: default.t demands CHECK (%s), but the row has low = -7, high = 5"
                .formatted(byVersion("(abs(low) <= high)", "abs(`low`) <= `high`")));
    assertThatIllegalArgumentException().isThrownBy(into("t").addRow(3, 0, 100)::commit);
    assertThat(query("SELECT id FROM t")).containsExactly("1", "2");
  }

  @Test
  void aLargeFixtureIsWrittenWholeOrNotAtAll() {
    StringBuilder columns = new StringBuilder("id INT, tags MAP<STRING,ARRAY<DATE>>, s STRING");
    for (int i = 0; i < 200; i++) {
      columns.append(", unused").append(i).append(" INT");
    }
    sql("CREATE TABLE t (" + columns + ") PARTITIONED BY (p INT)");

    assertThatIllegalArgumentException()
        .isThrownBy(manyRows().set("s", "a\nb")::commit)
        .withMessageStartingWith("row 6000: ");
    assertThat(contents("t")).isEmpty();
    assertThat(query("SHOW PARTITIONS t")).isEmpty();

    manyRows().commit();
    assertThat(query("SELECT id, tags, s FROM t WHERE p = 1"))
        .hasSize(3_000)
        .endsWith("5999|{\"k\":[\"2024-02-29\",null]}|é");
  }

  private InsertIntoTable manyRows() {
    InsertIntoTable insert = into("t").withColumns("id", "tags", "s", "p");
    for (int i = 0; i < 6_000; i++) {
      insert.addRow(i, "{\"k\": [\"2024-02-29\", null]}", "é", i % 2);
    }
    return insert;
  }
}
