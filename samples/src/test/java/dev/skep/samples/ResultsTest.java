package dev.skep.samples;

import static dev.skep.table.TableAssert.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import dev.skep.annotations.ClassFixture;
import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Typed results, table assertions and approved results. */
@ExtendWith(HiveRunnerExtension.class)
class ResultsTest {
  @HiveSQL HiveShell shell;

  @ClassFixture
  static void sales(HiveShell shell) {
    shell.execute("CREATE TABLE sale (id INT, day DATE, price DECIMAL(5,2), tags ARRAY<STRING>)");
    shell
        .insertInto("default", "sale")
        .addRows(
            """
            id | day        | price | tags
            1  | 2024-02-29 | 9.50  | ["new"]
            2  | 2024-03-01 | NULL  | ["new","gift"]
            """)
        .commit();
  }

  @Test
  void valuesHaveJavaTypes() {
    Table sale = shell.query("SELECT * FROM sale WHERE id = 1");

    assertEquals(LocalDate.of(2024, 2, 29), sale.value(0, "day"));
    assertEquals(new BigDecimal("9.50"), sale.value(0, "price"));
    assertEquals(List.of("new"), sale.value(0, "tags"));
  }

  @Test
  void onlyTheNamedColumnsAreCompared() {
    assertThat(shell.query("SELECT * FROM sale ORDER BY id DESC"))
        .hasRowsInOrder(
            """
            id | price
            2  | NULL
            1  | 9.50
            """);
  }

  @Test
  void floatingPointHasATolerance() {
    assertThat(shell.query("SELECT sqrt(id) AS root FROM sale"))
        .hasColumns(Column.of("root", "double"))
        .withTolerance(0.001)
        .hasRows("root \n 1 \n 1.414");
  }

  @Test
  void matchesTheApprovedFile() {
    assertThat(shell.query("SELECT * FROM sale")).matchesApproved();
  }
}
