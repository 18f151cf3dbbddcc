package com.klarna.hiverunner.data;

import static dev.skep.testing.Versions.byVersion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TextFixtureTest extends OnSandbox {

  private static final String TWO_BARS =
      "ROW FORMAT SERDE 'org.apache.hadoop.hive.%s.MultiDelimitSerDe' WITH SERDEPROPERTIES ('field.delim'='||')"
          .formatted(byVersion("contrib.serde2", "serde2"));

  static final String CSV = "org.apache.hadoop.hive.serde2.OpenCSVSerde";

  private static final String COMMAS =
      "ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' %s"
          + " COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY ':'";
  private static final String PLAIN = COMMAS.formatted("");
  private static final String ESCAPED = COMMAS.formatted("ESCAPED BY '\\\\'");

  static List<Arguments> spoiled() {
    return List.of(
        arguments("string", "", "a\nb"),
        arguments("string", "", "a\rb"),
        arguments("string", ESCAPED, "a\nb"),
        arguments("string", "", "a\1b"),
        arguments("string", PLAIN, "\\N,a"),
        arguments("varchar(5)", PLAIN + " STORED AS SEQUENCEFILE", "a,b"),
        arguments("array<string>", PLAIN, List.of("a|b")),
        arguments("map<string,int>", PLAIN, Map.of("a:b", 1)),
        arguments("double", "ROW FORMAT DELIMITED FIELDS TERMINATED BY '.'", 1.5),
        arguments("string", "TBLPROPERTIES ('serialization.encoding'='ISO-8859-1')", "東"),
        arguments("string", "ROW FORMAT SERDE '" + CSV + "'", "a\nb"),
        arguments("string", "ROW FORMAT SERDE '" + CSV + "'", "C:\\dir"),
        arguments("string", TWO_BARS, "a||b"));
  }

  @ParameterizedTest
  @MethodSource
  void spoiled(String type, String storage, Object value) {
    sql("CREATE TABLE t (id INT, c %s, z INT) %s".formatted(type, storage));

    assertThatIllegalArgumentException()
        .isThrownBy(into("t").addRow(1, null, 1).addRow(2, value, 2)::commit)
        .withMessageStartingWith("row 2: column 'c' (" + type + ") cannot take ");
    assertThat(contents("t")).isEmpty();
  }

  static List<Arguments> kept() {
    return List.of(
        arguments("string", PLAIN, "a|b:c", "a|b:c"),
        arguments("string", PLAIN, "", ""),
        arguments("string", "", "\\N", "null"),
        arguments("string", "ROW FORMAT DELIMITED NULL DEFINED AS '-'", "-", "null"),
        arguments("string", ESCAPED, "a,b\\N", "a,b\\N"),
        arguments("string", ESCAPED, "\\N", "\\N"),
        arguments("string", "STORED AS SEQUENCEFILE", "a\nb", "a\nb"),
        arguments(
            "string", "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'", "a\nb", "a\nb"),
        arguments(
            "string", ESCAPED + " TBLPROPERTIES ('serialization.escape.crlf'='true')", "\n", "\n"),
        arguments("string", TWO_BARS, "a|b", "a|b"),
        arguments(
            "string", serDe("columnar.ColumnarSerDe", "'a'='b'") + " STORED AS RCFILE", "\1", "\1"),
        arguments("binary", PLAIN, new byte[] {'\n', ','}, "[10, 44]"),
        arguments("binary", PLAIN, new byte[] {}, "[]"),
        arguments("double", PLAIN, Double.NaN, "NaN"),
        arguments("double", PLAIN, -0.0, "-0.0"),
        arguments("map<string,string>", PLAIN, Map.of("url", "a:b"), "{\"url\":\"a:b\"}"),
        arguments("array<int>", PLAIN, List.of(), "[]"),
        arguments("array<int>", PLAIN, Collections.singletonList(null), "null"));
  }

  @ParameterizedTest
  @MethodSource
  void kept(String type, String storage, Object value, String read) {
    sql("CREATE TABLE t (id INT, c %s, z INT) %s".formatted(type, storage));

    into("t").addRow(1, value, 2).commit();

    assertThat(query("SELECT * FROM t")).containsExactly("1|" + read + "|2");
  }

  @Test
  void theMessageSaysWhatWouldComeBack() {
    sql("CREATE TABLE t (name STRING) " + PLAIN);

    assertThatIllegalArgumentException()
        .isThrownBy(into("t").addRow("Doe, Ann")::commit)
        .withMessage(
            "row 1: column 'name' (string) cannot take \"Doe, Ann\": default.t is stored as text,"
                + " and would give it back as \"Doe\"; store the table as ORC or Parquet, or change"
                + " its delimiters, ESCAPED BY or encoding");
  }

  @Test
  void skippedHeadersAndFootersCostNoRow() {
    sql(
        "CREATE TABLE t (id INT, name STRING) "
            + PLAIN
            + " TBLPROPERTIES ('skip.header.line.count'='2', 'skip.footer.line.count'='1')");

    into("t").addRow(1, "a").addRow(2, "b").commit();
    into("t").addRow(3, "c").commit();

    assertThat(query("SELECT id FROM t")).containsExactly("1", "2", "3");
    assertThat(query("SELECT sum(id), count(*) FROM t")).containsExactly("6|3");
  }

  @Test
  void anEmptyBucketHasNoFooterToMistakeForARow() {
    sql(
        "CREATE TABLE t (name STRING) CLUSTERED BY (name) INTO 3 BUCKETS"
            + " TBLPROPERTIES ('skip.footer.line.count'='1')");

    into("t").addRow("a").commit();

    assertThat(query("SELECT DISTINCT name FROM t")).containsExactly("a");
  }

  @Test
  void anInsertInSqlWritesNoHeaderAndSoLosesARow() {
    sql("CREATE TABLE t (id INT) TBLPROPERTIES ('skip.header.line.count'='1')");

    sql("INSERT INTO t VALUES (1), (2)");

    assertThat(query("SELECT id FROM t")).containsExactly("2");
  }

  @Test
  void aTableThatIsNotTextSkipsNothingOrIsRefused() {
    sql("CREATE TABLE t (id INT) STORED AS ORC TBLPROPERTIES ('skip.header.line.count'='1')");
    InsertIntoTable insert = into("t").addRow(1);

    if (byVersion(true, false)) {
      assertThatIllegalArgumentException()
          .isThrownBy(insert::commit)
          .withMessageContainingAll("not stored as text", "remove skip.header.line.count");
    } else {
      insert.commit();
      assertThat(query("SELECT id FROM t")).containsExactly("1");
    }
  }

  private static String serDe(String name, String properties) {
    return "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.%s' WITH SERDEPROPERTIES (%s)"
        .formatted(name, properties);
  }
}
