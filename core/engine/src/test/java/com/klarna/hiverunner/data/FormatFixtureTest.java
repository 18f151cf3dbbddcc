package com.klarna.hiverunner.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatFixtureTest extends OnSandbox {

  private record Pair(String k, int n) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "STORED AS TEXTFILE",
        "STORED AS SEQUENCEFILE",
        "STORED AS RCFILE",
        "STORED AS ORC",
        "STORED AS PARQUET",
        "STORED AS AVRO",
        "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'",
        "ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'",
        "STORED AS ORC TBLPROPERTIES ('transactional'='true')"
      })
  void everyTypeIsReadBack(String storage) {
    sql(
        """
        CREATE TABLE t (a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f FLOAT, g DOUBLE,
          h DECIMAL(5,2), i STRING, j CHAR(3), k VARCHAR(2), l BINARY, m DATE, n TIMESTAMP,
          o ARRAY<STRUCT<k:STRING,n:INT>>, p MAP<STRING,ARRAY<DOUBLE>>)
        """
            + storage);

    into("t")
        .addRow(
            true,
            1,
            2,
            3,
            5,
            1.5,
            "1e3",
            new BigDecimal("1.235"),
            "Åsa 🐝",
            "abcd",
            "xyz",
            "0,1,2",
            LocalDate.of(2024, 2, 29),
            Timestamp.valueOf("2024-02-29 10:00:00.123"),
            List.of(new Pair("a", 1), Map.of("n", 2)),
            "{\"x\": [0.5]}")
        .newRow()
        .commit();

    assertThat(query("SELECT * FROM t"))
        .containsExactly(
            "true|1|2|3|5|1.5|1000.0|1.24|Åsa 🐝|abc|xy|[0, 1, 2]|2024-02-29"
                + "|2024-02-29 10:00:00.123|[{\"k\":\"a\",\"n\":1},{\"k\":null,\"n\":2}]"
                + "|{\"x\":[0.5]}",
            "null" + "|null".repeat(15));
  }

  @ParameterizedTest
  @ValueSource(strings = {"TEXTFILE", "RCFILE"})
  void unionsAndInstantsAreReadBack(String format) {
    sql(
        "SET hive.local.time.zone=Asia/Tokyo",
        "CREATE TABLE t (u UNIONTYPE<INT,STRING>, z TIMESTAMP WITH LOCAL TIME ZONE) STORED AS "
            + format);

    into("t")
        .addRow(Map.of(0, 7), Instant.parse("2024-02-29T01:00:00Z"))
        .addRow(Map.of(1, "a"), "2024-02-29 10:00:00")
        .commit();

    assertThat(query("SELECT u, unix_timestamp(z) FROM t"))
        .containsExactly("{0:7}|1709168400", "{1:\"a\"}|1709168400");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TEXTFILE", "ORC", "PARQUET", "AVRO"})
  void timesAreTheSameInAnyZoneAndLocale(String format) {
    sql(
        "CREATE TABLE t (d DATE, ts TIMESTAMP) CLUSTERED BY (d) INTO 1 BUCKETS STORED AS "
            + format);
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    Locale.setDefault(Locale.forLanguageTag("de-DE"));
    try {
      into("t")
          .addRow("1900-01-01", LocalDateTime.of(1900, 1, 1, 23, 30))
          .addRow(java.sql.Date.valueOf("2024-07-01"), Timestamp.valueOf("2024-07-01 00:30:00"))
          .commit();

      assertThat(query("SELECT * FROM t"))
          .containsExactly("1900-01-01|1900-01-01 23:30:00", "2024-07-01|2024-07-01 00:30:00");
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
  }

  @Test
  void anAvroSchemaGivesTheColumns() {
    sql(
        """
        CREATE TABLE t STORED AS AVRO TBLPROPERTIES ('avro.schema.literal'='{
          "type": "record", "name": "Card", "fields": [
            {"name": "cardId", "type": "long"},
            {"name": "suit", "type": {"type": "enum", "name": "Suit", "symbols": ["HEART"]}},
            {"name": "owner", "type": ["null", {"type": "record", "name": "Owner", "fields": [
              {"name": "firstName", "type": "string"}]}]}]}')\
        """);

    into("t").addRow(1, "HEART", Map.of("firstName", "Ann")).addRow(2, "HEART", null).commit();

    assertThat(query("SELECT cardid, suit, owner.firstname FROM t"))
        .containsExactly("1|HEART|Ann", "2|HEART|null");
    assertThatIllegalArgumentException()
        .isThrownBy(into("t").addRow(3, "HEART", null).addRow(null, "HEART", null)::commit)
        .withMessageStartingWith("row 2: default.t cannot store this row: ");
    assertThat(contents("t")).containsExactly("000000_0");
  }

  @Test
  void theCsvSerDeHoldsOnlyText() {
    sql("CREATE TABLE t (id INT, s STRING) ROW FORMAT SERDE '" + TextFixtureTest.CSV + "'");

    into("t").addRow(1, "a,\"b\"").addRow("x", null).commit();

    assertThat(query("SELECT * FROM t")).containsExactly("1|a,\"b\"", "x|");
  }

  @Test
  void aUsersSerDeDecidesWhatIsStored() {
    sql("CREATE TABLE t ROW FORMAT SERDE '" + ShoutingSerDe.class.getName() + "'");

    into("t").set("word", "hello").commit();

    assertThatIllegalArgumentException()
        .isThrownBy(into("t").addRow("hi").addRow("psst")::commit)
        .withMessage("row 2: default.t cannot store this row: too quiet");
    assertThat(query("SELECT * FROM t")).containsExactly("HELLO");
  }

  @Test
  void compressionFollowsTheTableAndTheSession() throws IOException {
    sql(
        "CREATE TABLE o (id INT) STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY')",
        "CREATE TABLE p (id INT) STORED AS PARQUET TBLPROPERTIES ('parquet.compression'='SNAPPY')",
        "CREATE TABLE t (id INT)",
        "SET hive.exec.compress.output=true",
        "SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec");

    for (String table : List.of("o", "p", "t")) {
      into(table).addRow(1).commit();
      into(table).addRow(2).commit();
      assertThat(query("SELECT * FROM " + table)).containsExactly("1", "2");
    }

    Configuration conf = sandbox.conf();
    try (Reader orc = OrcFile.createReader(firstFile("o"), OrcFile.readerOptions(conf));
        var parquet = ParquetFileReader.open(HadoopInputFile.fromPath(firstFile("p"), conf))) {
      assertThat(orc.getCompressionKind()).isEqualTo(CompressionKind.SNAPPY);
      assertThat(parquet.getRowGroups().get(0).getColumns().get(0).getCodec())
          .isEqualTo(CompressionCodecName.SNAPPY);
    }
    assertThat(contents("t")).containsExactly("000000_0.gz", "000000_0_copy_1.gz");
  }

  @Test
  void aRealFolderIsNotWrittenTo() throws IOException {
    // Beside the sources, as the build's output and new temporary folders are open to tests.
    Path real = Files.createTempDirectory(Path.of("").toAbsolutePath(), "real");
    try {
      sql(
          "CREATE EXTERNAL TABLE t (id INT) LOCATION '" + real.toUri() + "'",
          "CREATE EXTERNAL TABLE p (id INT) PARTITIONED BY (n INT) LOCATION '%s'"
              .formatted(real.toUri()));

      for (String table : List.of("t", "p")) {
        assertThatIllegalArgumentException()
            .isThrownBy(into(table).newRow()::commit)
            .withMessageContainingAll(real.getFileName().toString(), "skep.writablePaths");
      }
      assertThat(real).isEmptyDirectory();
    } finally {
      Files.delete(real);
    }
  }

  private org.apache.hadoop.fs.Path firstFile(String table) {
    return new org.apache.hadoop.fs.Path(warehouse().resolve(table + "/000000_0").toUri());
  }
}
