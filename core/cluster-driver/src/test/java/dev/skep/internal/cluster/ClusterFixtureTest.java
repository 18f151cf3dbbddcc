package dev.skep.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.data.InsertIntoTable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.OpenCSVSerde;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClusterFixtureTest {
  @RegisterExtension static final SharedCluster CLUSTER = new SharedCluster();

  private static void assertSameAsEmbedded(Function<HiveShell, List<?>> test) {
    try (HiveShell remote = CLUSTER.builder().start();
        HiveShell embedded = HiveShell.builder().start()) {
      assertThat(test.apply(remote)).isEqualTo(test.apply(embedded));
    }
  }

  private static List<?> everyView(HiveShell shell, String query) {
    return List.of(
        shell.executeQuery(query),
        shell.executeStatement(query).stream().map(Arrays::deepToString).toList(),
        shell.query(query).columns(),
        shell.query(query).toString());
  }

  @Test
  void everyPrimitiveTypeGoesInAndComesOutAsEmbedded() {
    assertSameAsEmbedded(
        shell -> {
          shell.execute(
              """
              SET hive.local.time.zone=Asia/Tokyo;
              CREATE TABLE t (b BOOLEAN, t TINYINT, s SMALLINT, i INT, l BIGINT, f FLOAT, d DOUBLE,
                m DECIMAL(38,10), x STRING, c CHAR(4), v VARCHAR(4), y BINARY, `date` DATE,
                ts TIMESTAMP, tz TIMESTAMP WITH LOCAL TIME ZONE)\
              """);
          shell
              .insertInto("default", "t")
              .addRow(
                  true,
                  -128,
                  -32768,
                  Integer.MIN_VALUE,
                  Long.MIN_VALUE,
                  1.1f,
                  Double.MIN_VALUE,
                  new BigDecimal("-9999999999999999999999999999.0000000001"),
                  "",
                  "a",
                  "é'\\",
                  new byte[] {0, -1},
                  LocalDate.of(1, 1, 1),
                  LocalDateTime.of(2024, 3, 31, 2, 30, 0, 123_456_789),
                  Instant.EPOCH)
              .addRow(
                  false,
                  0,
                  0,
                  0,
                  0,
                  Float.NaN,
                  Double.NEGATIVE_INFINITY,
                  0,
                  "NULL",
                  "",
                  "",
                  new byte[] {1},
                  LocalDate.of(9999, 12, 31),
                  LocalDateTime.of(1500, 1, 1, 0, 0),
                  Instant.parse("2024-02-29T10:00:00.5Z"))
              .newRow()
              .set("tz", "2024-02-29 10:00:00")
              .newRow()
              .commit();
          return everyView(shell, "SELECT * FROM t");
        });
  }

  @Test
  void aColumnLeftOutTakesItsDefault() {
    try (HiveShell shell = CLUSTER.builder().start()) {
      shell.execute("CREATE TABLE t (id INT, s STRING DEFAULT 'new') PARTITIONED BY (p INT)");

      shell
          .insertInto("default", "t")
          .withColumns("id", "p")
          .addRow(1, 0)
          .addRow(2, 0)
          .set("s", null)
          .commit();

      assertThat(shell.executeQuery("SELECT id, s FROM t")).containsExactly("1\tnew", "2\tNULL");
    }
  }

  @Test
  void nestedTypesGoInAndComeOutAsEmbedded() {
    assertSameAsEmbedded(
        shell -> {
          shell.execute(
              """
              CREATE TABLE t (id INT, a ARRAY<DECIMAL(5,2)>, m MAP<INT,ARRAY<DATE>>,
                s STRUCT<`from`:VARCHAR(3),items:ARRAY<STRUCT<n:BIGINT>>>, u UNIONTYPE<INT,STRING>)
              STORED AS ORC\
              """);
          shell
              .insertInto("default", "t")
              .addRow(
                  1,
                  Arrays.asList(1.5, null),
                  Map.of(1, List.of("2024-02-29")),
                  Map.of("from", "a'b", "items", Arrays.asList(Map.of("n", 1), null)),
                  Map.of(1, "one"))
              .addRow(2, List.of(), Map.of(), Map.of("items", List.of()), Map.of(0, 2))
              .addRow(3, null, Map.of(2, List.of()), null, null)
              .commit();
          shell.execute("SET hive.cbo.enable=false; CREATE TABLE d (a ARRAY<DATE>)");
          return List.of(
              everyView(shell, "SELECT * FROM t"),
              shell.query("SELECT id, s, a FROM t ORDER BY id DESC").toString(),
              shell.query("WITH c AS (SELECT a FROM d) SELECT NULL, a FROM c -- end").columns(),
              shell.query("SELECT x.a, y.a FROM d x JOIN d y ON x.a[0] = y.a[0]").columns());
        });
  }

  @Test
  void anyTextComesBackAsItWas() {
    Random random = new Random(3);
    List<String> texts =
        Stream.generate(() -> LiteralsTest.awkwardText(random)).limit(300).toList();
    try (HiveShell shell = CLUSTER.builder().variable("x", "substituted").start()) {
      shell.execute("CREATE TABLE t (s STRING, a ARRAY<STRING>) STORED AS ORC");
      InsertIntoTable insert = shell.insertInto("default", "t");
      texts.forEach(text -> insert.addRow(text, List.of(text)));
      insert.commit();

      List<Object> read = new ArrayList<>();
      shell.executeStatement("SELECT s, a[0] FROM t").forEach(row -> read.add(List.of(row)));
      assertThat(read).isEqualTo(texts.stream().map(text -> List.of(text, text)).toList());
    }
  }

  @Test
  void partitionsAreAsEmbedded() {
    assertSameAsEmbedded(
        shell -> {
          shell.execute("CREATE TABLE t (n INT) PARTITIONED BY (place STRING, day DATE)");
          shell
              .insertInto("DEFAULT", "T")
              .addRow(1, "a/b=c'", "2024-02-29")
              .addRow(2, null, "2024-02-29")
              .commit();
          return List.of(
              shell.executeQuery("SHOW PARTITIONS t"), shell.executeQuery("SELECT * FROM t"));
        });
  }

  @Test
  void aCsvTableHoldsStringsAsEmbedded() {
    assertSameAsEmbedded(
        shell -> {
          shell.execute(
              "CREATE TABLE t (n INT, s STRING) ROW FORMAT SERDE '%s'"
                  .formatted(OpenCSVSerde.class.getName()));
          shell.insertInto("default", "t").addRow("007", "a,\"b").commit();
          return everyView(shell, "SELECT * FROM t");
        });
  }

  @Test
  void aFixtureTooLongForOneStatementIsStillAllOrNothing() {
    try (HiveShell shell = CLUSTER.builder().start()) {
      shell.execute(
          "CREATE TABLE t (n INT NOT NULL ENFORCED, s STRING) STORED AS ORC TBLPROPERTIES"
              + " ('transactional'='true')");
      Function<Integer, InsertIntoTable> endingIn =
          last ->
              shell.insertInto("default", "t").addRow(1, "x".repeat(600_000)).addRow(last, "a\nb");

      assertThatThrownBy(endingIn.apply(null)::commit)
          .hasMessageStartingWith("Cannot insert into t");
      endingIn.apply(2).commit();

      assertThat(shell.executeQuery("SELECT n, length(s) FROM t"))
          .containsExactlyInAnyOrder("1\t600000", "2\t3");
      assertThat(shell.executeQuery("SHOW TABLES")).containsExactly("t");
    }
  }

  @Test
  void refusesWhatATextTableWouldSpoil() {
    try (HiveShell shell = CLUSTER.builder().start()) {
      shell.execute(
          """
          CREATE TABLE t (s STRING, a ARRAY<STRING>)
          ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' COLLECTION ITEMS TERMINATED BY ',';
          CREATE TABLE headed (s STRING) TBLPROPERTIES ('skip.header.line.count'='1');
          CREATE TABLE latin (s STRING) TBLPROPERTIES ('serialization.encoding'='ISO-8859-1');
          CREATE TABLE spaced (s STRING, t STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ' ';
          CREATE VIEW v AS SELECT * FROM t\
          """);

      for (List<?> row :
          List.of(
              List.of("a\nb", List.of()),
              List.of("a\tb", List.of()),
              List.of("a", List.of("b,c")))) {
        assertThatThrownBy(
                () ->
                    shell
                        .insertInto("default", "t")
                        .addRow("a,b", List.of("c"))
                        .addRow(row.toArray())
                        .commit())
            .hasMessageStartingWith("row 2: column")
            .hasMessageContaining("t is stored as");
      }
      assertThat(shell.executeQuery("SELECT * FROM t")).isEmpty();
      // The table's own word for NULL is not spoilt: it gives NULL, as after SQL's INSERT.
      shell.insertInto("default", "t").addRow("\\N", List.of("a")).commit();
      assertThat(shell.executeQuery("SELECT s IS NULL FROM t")).containsExactly("true");
      assertThatThrownBy(
              () -> shell.insertInto("default", "latin").addRow("é").addRow("€").commit())
          .hasMessageStartingWith("row 2: column");
      assertThatThrownBy(() -> shell.insertInto("default", "spaced").addRow("a b", "c").commit())
          .hasMessageContaining("would give it back as \"a\"");
      assertThatThrownBy(() -> shell.insertInto("default", "v")).hasMessageContaining("a view");
      assertThatThrownBy(() -> shell.insertInto("default", "headed"))
          .hasMessageContaining("would hide rows");
      assertThatThrownBy(() -> shell.insertInto("default", "tt"))
          .hasMessageContaining("there is no table 'tt'");
    }
  }
}
