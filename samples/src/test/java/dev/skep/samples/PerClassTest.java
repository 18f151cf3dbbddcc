package dev.skep.samples;

import static dev.skep.table.TableAssert.assertThat;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

/** One instance serves all these tests, and each invocation still gets a clean sandbox. */
@ExtendWith(HiveRunnerExtension.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PerClassTest {
  @HiveSQL(files = "readings/schema.hql")
  HiveShell shell;

  @RepeatedTest(2)
  void startsEmptyEachTime() {
    shell.insertInto("raw", "reading").addRow("a", 3).commit();

    assertThat(shell.query("SELECT * FROM raw.reading")).hasRowCount(1);
  }

  /** While it is disabled, this test takes no sandbox. */
  @Test
  @EnabledIfSystemProperty(named = "nightly", matches = "true")
  void hasNoPeaksAtFirst() {
    assertThat(shell.query("SELECT * FROM mart.peak")).isEmpty();
  }
}
