package dev.skep.internal.engine;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import dev.skep.annotations.ClassFixture;
import dev.skep.testing.OnDefaultHiveOnly;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.platform.testkit.engine.EngineTestKit;

@OnDefaultHiveOnly
class ParallelTest {
  private static final String PARALLEL = "junit.jupiter.execution.parallel.";

  @Test
  void testsThatRunInParallelEachSeeTheirOwnRows() {
    EngineTestKit.engine("junit-jupiter")
        .configurationParameter(PARALLEL + "enabled", "true")
        .configurationParameter(PARALLEL + "mode.default", "concurrent")
        .configurationParameter(PARALLEL + "config.strategy", "fixed")
        .configurationParameter(PARALLEL + "config.fixed.parallelism", "4")
        .selectors(selectClass(FromNothing.class), selectClass(FromAFixture.class))
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.succeeded(12).failed(0));
  }

  private static void addOwnRow(HiveShell shell, int n) {
    shell.execute("SET hive.execution.engine=" + (n % 2 == 0 ? "mr" : "tez"));
    shell.insertInto("default", "t").addRow(n).commit();
    OnBothEngines.assertRows(shell, "SELECT sum(n) FROM t", Integer.toString(6 + n));
  }

  @ExtendWith(HiveRunnerExtension.class)
  static class FromNothing {
    @RepeatedTest(6)
    void sums(HiveShell shell, RepetitionInfo repetition) {
      OnBothEngines.createNumbers(shell);
      addOwnRow(shell, repetition.getCurrentRepetition());
    }
  }

  @ExtendWith(HiveRunnerExtension.class)
  static class FromAFixture {
    @ClassFixture
    static void tables(HiveShell shell) {
      OnBothEngines.createNumbers(shell);
    }

    @RepeatedTest(6)
    void sums(HiveShell shell, RepetitionInfo repetition) {
      addOwnRow(shell, -repetition.getCurrentRepetition());
    }
  }
}
