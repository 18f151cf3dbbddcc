package dev.skep.pig;

import static dev.skep.pig.Scripts.overNumbers;
import static dev.skep.pig.Scripts.rows;
import static dev.skep.pig.Scripts.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.table.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PigTablesTest {

  private static Table table(String schema, String... rows) throws Exception {
    PigTest test = script("a = LOAD 'x' " + schema + ";");
    test.mockAlias("a", rows);
    return test.getTable("a");
  }

  @Test
  void givesEachOfPigsTypesItsJavaClass() throws Exception {
    Table table =
        table(
            "AS (i:int, l:long, f:float, d:double, yes:boolean, s:chararray, raw, big:biginteger,"
                + " exact:bigdecimal, at:datetime, t:(x:int, y), b:{(x:long)}, m:map[int])",
            "1\t2\t0.5\t0.25\ttrue\tNULL\té\t12345678901234567890\t1.250\t2024-02-29T10:00:00+01:00"
                + "\t(1,z)\t{(3),(4)}\t[k#5]",
            "");
    assertThat(table.name()).hasValue("a");
    assertThat(table.rows().get(0))
        .containsExactly(
            1,
            2L,
            0.5f,
            0.25,
            true,
            "NULL",
            "é",
            new BigDecimal("12345678901234567890"),
            new BigDecimal("1.250"),
            Instant.parse("2024-02-29T09:00:00Z"),
            Map.of("x", 1, "y", "z"),
            List.of(Map.of("x", 3L), Map.of("x", 4L)),
            Map.of("k", 5));
    assertThat(table.rows().get(1)).hasSize(13).containsOnlyNulls();
  }

  @Test
  void hasTheSchemasTypesWithoutRows() throws Exception {
    assertThat(table("AS (n:long, b:{(s:chararray)})").columns())
        .map(Object::toString)
        .containsExactly("n bigint", "b array<struct<s:string>>");
  }

  @Test
  void numbersAndPadsFieldsWithoutASchema() throws Exception {
    Table table = table("", "a", "b\tc");
    assertThat(table.columnNames()).containsExactly("$0", "$1");
    assertThat(table.column("$1")).containsExactly(null, "c");
  }

  @Test
  void keepsAPrefixOnlyWhereItIsNeeded() throws Exception {
    Table table =
        overNumbers(
                "b = FOREACH a GENERATE n, n * 2 AS twice:long; j = JOIN a BY n, b BY n; STORE j"
                    + " INTO 'x';")
            .getTable();
    assertThat(table.name()).hasValue("j");
    assertThat(table.columns())
        .map(Object::toString)
        .containsExactly("a::n int", "b::n int", "twice bigint");
  }
}
