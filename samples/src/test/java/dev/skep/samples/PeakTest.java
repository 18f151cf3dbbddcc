package dev.skep.samples;

import static dev.skep.table.TableAssert.assertThat;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A Jupiter test with table assertions. */
@ExtendWith(HiveRunnerExtension.class)
class PeakTest {
  @HiveSQL(files = "readings/schema.hql")
  HiveShell shell;

  @Test
  void keepsTheHighestLevelOfEachSite() {
    shell.insertInto("raw", "reading").addRow("a", 3).addRow("a", 4).addRow("b", null).commit();

    shell.execute(Path.of("src/test/resources/readings/peak.hql"));

    assertThat(shell.query("SELECT * FROM mart.peak"))
        .hasRows(
            """
            site | level
            a    | 4
            b    | NULL
            """);
  }
}
