package dev.skep.samples;

import static dev.skep.table.TableAssert.assertThat;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The ways to put rows into a table. */
@ExtendWith(HiveRunnerExtension.class)
class FixtureTest {
  @HiveSQL(files = "shop/schema.hql")
  HiveShell shell;

  record Item(String name, int amount) {}

  @Test
  void rowsFromCode() {
    shell
        .insertInto("shop", "purchase")
        .addRow(1, "Ann", List.of(new Item("wax", 3)), LocalDate.of(2024, 2, 29))
        .copyRow()
        .set("id", 2)
        .withColumns("id", "day")
        .addRow(3, "2024-03-01")
        .commit();

    assertThat(shell.query("SELECT id, items[0].name AS item, day FROM shop.purchase"))
        .hasRows(
            """
            id | item | day
            1  | wax  | 2024-02-29
            2  | wax  | 2024-02-29
            3  | NULL | 2024-03-01
            """);
  }

  @Test
  void rowsFromFiles() {
    shell
        .insertInto("shop", "purchase")
        .addRowsFromCsv("shop/purchases.csv")
        .addRowsFromJson("shop/purchases.json")
        .commit();

    assertThat(shell.query("SELECT * FROM shop.purchase"))
        .hasRows(
            """
            id | customer  | items                       | day
            1  | Berg; Åsa | NULL                        | 2024-02-29
            2  | NULL      | [{"name":"wax","amount":3}] | 2024-03-01
            """);
  }
}
