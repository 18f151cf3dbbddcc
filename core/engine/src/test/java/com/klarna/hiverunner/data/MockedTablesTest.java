package com.klarna.hiverunner.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import dev.skep.script.Script;
import dev.skep.testing.OnlyOnHive4;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MockedTablesTest {

  private static HiveShell shell;

  @BeforeAll
  static void start() {
    shell =
        HiveShell.builder()
            .variable("db", "raw")
            .setting("skep.mock", "${db}.Events?, `recent`?")
            .start();
  }

  @BeforeEach
  void clear() {
    shell.execute("USE default; DROP DATABASE IF EXISTS raw CASCADE; CREATE DATABASE raw");
  }

  @AfterAll
  static void stop() {
    shell.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ROW FORMAT SERDE 'no.Such' WITH SERDEPROPERTIES ('a'='b') LOCATION 's3://landing/' TBLPROPERTIES ('skip.header.line.count'='1')",
        "ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS INPUTFORMAT 'no.Lzo' OUTPUTFORMAT 'no.Out'",
        "STORED BY 'no.Handler' WITH SERDEPROPERTIES ('hbase.columns.mapping'=':key')"
      })
  void aTableWhoseClassesAreMissingFailsUnlessItIsMocked(String storage) {
    String definition = " (id INT, s STRING) PARTITIONED BY (day STRING) " + storage;

    shell.execute("CREATE EXTERNAL TABLE raw.events" + definition);
    shell.execute("ALTER TABLE raw.events SET SERDE 'no.Other'");
    shell.insertInto("raw", "events").addRow(1, "a,\nb", "mon").commit();

    assertThat(shell.executeQuery("SELECT * FROM raw.events")).containsExactly("1\ta,\nb\tmon");
    assertThat(shell.executeQuery("SHOW PARTITIONS raw.events")).containsExactly("day=mon");
    assertThatThrownBy(() -> shell.execute("CREATE EXTERNAL TABLE events" + definition))
        .hasMessageEndingWith("set skep.mock=events");
  }

  @Test
  void aMockedTableKeepsItsQueryAndItsTransactions() {
    shell.execute(
        """
        USE raw;
        CREATE TABLE events STORED AS INPUTFORMAT 'no.In' OUTPUTFORMAT 'no.Out' AS SELECT 1 id;
        CREATE TABLE recent (id INT) ROW FORMAT SERDE 'no.Such' TBLPROPERTIES ('transactional'='true');
        INSERT INTO recent SELECT * FROM events;
        UPDATE recent SET id = id + 1\
        """);

    assertThat(shell.executeQuery("SELECT * FROM recent")).containsExactly("2");
  }

  @Test
  @OnlyOnHive4("Hive 3 has no syntax for Iceberg")
  void anIcebergTableLosesItsHiddenPartitions() {
    shell.execute(
        "CREATE EXTERNAL TABLE raw.events (d DATE) PARTITIONED BY SPEC (year(d)) STORED BY ICEBERG STORED AS PARQUET");
    shell.insertInto("raw", "events").addRow("2024-02-29").commit();

    assertThat(shell.executeQuery("SELECT * FROM raw.events")).containsExactly("2024-02-29");
  }

  @Test
  void thePlaceholdersOfAPartitionProjectionAreText() {
    shell.execute(
        Script.of(
                "events.hql",
                """
      CREATE EXTERNAL TABLE raw.events (id INT) PARTITIONED BY (day STRING) LOCATION 's3://landing/'
      TBLPROPERTIES ('storage.location.template' = 's3://landing/${day}')\
      """)
            .as(Script.Kind.FILE));

    assertThat(shell.executeQuery("SHOW TABLES IN raw")).containsExactly("events");
  }

  @Test
  void aMockedViewIsATableForAsLongAsTheViewWouldExist() {
    String query = " AS SELECT 1 id, array('a') tags";
    shell.execute("USE raw; CREATE VIEW recent" + query);
    shell.insertInto("raw", "recent").addRow(7, "['x']").commit();

    shell.execute("CREATE OR REPLACE VIEW recent" + query);
    assertThat(shell.executeQuery("SELECT * FROM recent")).containsExactly("7\t[\"x\"]");

    shell.execute("DROP VIEW recent; CREATE VIEW recent" + query);
    assertThat(shell.executeQuery("SELECT * FROM recent")).isEmpty();
  }

  @Test
  void aTableThatCannotTakeRowsShowsTheLineToAdd() {
    shell.execute(
        """
        CREATE TABLE raw.log (s STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
          WITH SERDEPROPERTIES ('input.regex'='(.*)');
        CREATE TABLE raw.seq (s STRING) STORED AS
          INPUTFORMAT 'org.apache.hadoop.mapred.SequenceFileInputFormat'
          OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
        CREATE VIEW raw.v AS SELECT * FROM raw.log\
        """);

    assertThatThrownBy(() -> shell.insertInto("raw", "log").addRow("a").commit())
        .hasMessageContaining("'mock: [raw.log]'");
    assertThatThrownBy(() -> shell.insertInto("raw", "seq"))
        .hasMessageContaining("skep.mock=raw.seq");
    assertThatThrownBy(() -> shell.insertInto("raw", "v")).hasMessageContaining("skep.mock=raw.v");
    assertThatThrownBy(() -> shell.execute("CREATE TABLE raw.events ROW FORMAT SERDE 'no.Thrift'"))
        .hasMessageContaining("only its SerDe knows its columns");
  }
}
