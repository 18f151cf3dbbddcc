package dev.skep.internal.engine.hive4;

import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import dev.skep.testing.OnlyOnHive4;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnlyOnHive4("Hive 3 cannot partition a temporary table")
class TemporaryPartitionFiltersTest {

  private static final List<String> FILTERS =
      List.of(
          "a = 'x'",
          "b = '2'",
          "c = 'q'",
          "a <> 'x' AND c <> 'q'",
          "b > '1'",
          "'2' >= b",
          "a < 'y' OR c = 'r'",
          "a IN ('x', 'z')",
          "b BETWEEN '10' AND '2'",
          "a LIKE 'y%'",
          "a = 'y y'",
          "a = 'none'");

  @Test
  void aTemporaryTableGivesTheRowsOfAPermanentOne() {
    try (HiveShell shell = HiveShell.builder().start()) {
      for (String table : List.of("TABLE permanent", "TEMPORARY TABLE passing")) {
        shell.execute(
            "CREATE %s (n INT) PARTITIONED BY (a STRING, b STRING, c STRING)".formatted(table));
      }
      shell.execute(
          """
          FROM (SELECT stack(4, 1,'x','1','p', 2,'x','2','q', 3,'y y','10','q', 4,'z','3','r')) s
          INSERT INTO permanent PARTITION (a, b, c) SELECT *
          INSERT INTO passing PARTITION (a, b, c) SELECT *
          """);

      assertThat(shell.executeQuery("SELECT n FROM passing WHERE a = 'x'"))
          .containsExactlyInAnyOrder("1", "2");
      for (String filter : FILTERS) {
        assertThat(shell.executeQuery("SELECT n FROM passing WHERE " + filter))
            .as(filter)
            .containsExactlyInAnyOrderElementsOf(
                shell.executeQuery("SELECT n FROM permanent WHERE " + filter));
      }
    }
  }
}
