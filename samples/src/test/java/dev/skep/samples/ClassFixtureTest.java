package dev.skep.samples;

import static dev.skep.table.TableAssert.assertThat;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.annotations.HiveSetupScript;
import dev.skep.annotations.ClassFixture;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Set-up that runs once. Whatever the order of these tests, each starts from the same rows. */
@ExtendWith(HiveRunnerExtension.class)
class ClassFixtureTest {
  @HiveSQL HiveShell shell;

  @ClassFixture(files = "readings/schema.hql")
  static void readings(HiveShell shell) {
    shell.insertInto("raw", "reading").addRowsFromTsv("readings/readings.tsv").commit();
  }

  @Test
  void addsAReading() {
    shell.insertInto("raw", "reading").addRow("d", 9).commit();

    assertThat(shell.query("SELECT * FROM raw.reading")).hasRowCount(6);
  }

  @Nested
  class WithAView {
    @HiveSetupScript String view = "CREATE VIEW high AS SELECT * FROM raw.reading WHERE level > 4";

    @Test
    void seesTheFixtureAlone() {
      assertThat(shell.query("SELECT * FROM high")).hasRows("site | level \n b | 5");
    }
  }
}
