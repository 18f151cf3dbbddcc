package dev.skep.samples;

import static dev.skep.table.TableAssert.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import dev.skep.annotations.ClassFixture;
import dev.skep.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Expected rows in files, what counts as equal, and what a failure looks like. */
@ExtendWith(HiveRunnerExtension.class)
class AssertionsTest {
  @HiveSQL HiveShell shell;

  @ClassFixture(files = "readings/schema.hql")
  static void readings(HiveShell shell) {
    shell.insertInto("raw", "reading").addRowsFromTsv("readings/readings.tsv").commit();
  }

  @Test
  void expectedRowsMayStandInAFile() {
    assertThat(shell.query("SELECT * FROM raw.reading"))
        .hasRowsFromResource("readings/readings.tsv");
  }

  @Test
  void nullIsNeitherItsNameNorEmptyText() {
    Table texts = shell.query("SELECT CAST(NULL AS STRING) AS a, 'NULL' AS b, '' AS c");

    assertThat(texts)
        .hasRows(
            """
            a    | b      | c
            NULL | "NULL" | ""
            """);
    assertThrows(AssertionError.class, () -> assertThat(texts).hasRows("b \n NULL"));
    assertThrows(AssertionError.class, () -> assertThat(texts).hasRows("c \n NULL"));
  }

  @Test
  void aFailureMarksTheCells() {
    Table high = shell.query("SELECT * FROM raw.reading WHERE level > 3").named("high");

    AssertionError failure =
        assertThrows(
            AssertionError.class, () -> assertThat(high).hasRows("site | level \n a | 4 \n b | 6"));

    assertEquals(
        """
        high: 1 row differs, 1 matches
            | site | level
          ~ | b    | 5 (expected 6)\
        """,
        failure.getMessage());
  }

  @Test
  void eachTableHasAnApprovedFile() {
    assertThat(shell.query("SELECT * FROM raw.reading WHERE site = 'a'")).matchesApproved("a");
    assertThat(shell.query("SELECT * FROM raw.reading WHERE site > 'a'")).matchesApproved("rest");
  }
}
