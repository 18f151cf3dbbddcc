package com.klarna.hiverunner.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowPackerTest {
  private final RowPacker packer = new RowPacker();

  @Test
  void givesBackValuesOfEveryType() {
    Table table =
        tableOf(
            "boolean | yes",
            "tinyint | 1",
            "smallint | 2",
            "int | 3",
            "bigint | 4",
            "float | 0.1",
            "double | NaN",
            "decimal(5,2) | 1.50",
            "string | Åsa",
            "binary | 0,255",
            "date | 2024-02-29",
            "timestamp | 2024-02-29 10:00:00.123456789",
            "timestamp with local time zone | 2024-02-29 10:00:00 UTC",
            "interval_year_month | 1-6",
            "interval_day_time | 2 10:30:00",
            "array<int> | null",
            "array<int> | []",
            "array<int> | [null, null]",
            "array<array<date>> | [['2024-02-29'], null, []]",
            "map<string,array<int>> | {b: [1], a: null}",
            "array<struct<b:int,a:string>> | [{b: 1}, {a: 'x'}]",
            "uniontype<int,string> | {1: 'x'}");

    List<Object> unpacked = packer.unpack(packer.pack(table.rows().get(0)));

    assertThat(unpacked).containsExactlyElementsOf(table.rows().get(0));
  }

  @Test
  void givesBackRowsWhoseValuesAreAllAlike() {
    for (String cell : List.of("int | 1", "array<int> | null", "array<int> | [1]")) {
      List<Object> row = tableOf(cell, cell).rows().get(0);

      assertThat(packer.unpack(packer.pack(row))).isEqualTo(row);
    }
  }

  /** Makes one row of cells that are each written as a type, a bar and a value. */
  private static Table tableOf(String... cells) {
    List<String[]> parts = List.of(cells).stream().map(cell -> cell.split(" \\| ", 2)).toList();
    return Table.of(
        parts.stream().map(part -> Column.of("c", part[0])).toList(),
        List.of(parts.stream().map(part -> part[1]).toList()));
  }
}
