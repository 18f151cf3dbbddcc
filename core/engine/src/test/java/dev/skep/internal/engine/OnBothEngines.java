package dev.skep.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.klarna.hiverunner.HiveShell;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a subclass's tests on {@code mr} and on {@code tez}. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"mr", "tez"})
abstract class OnBothEngines {
  static final String ENGINE = "hive.execution.engine";

  @Parameter String engine;

  HiveShell.Builder builder() {
    return HiveShell.builder().setting(ENGINE, engine);
  }

  /** Creates {@code default.t (n INT)} with the rows 1, 2 and 3, without a job. */
  static void createNumbers(HiveShell shell) {
    shell.execute("CREATE TABLE t (n INT)");
    shell.insertInto("default", "t").addRow(1).addRow(2).addRow(3).commit();
  }

  /** The rows are in any order, with commas between their values. */
  static void assertRows(HiveShell shell, String query, String... rows) {
    assertThat(shell.executeQuery(query, ",", "NULL")).as(query).containsExactlyInAnyOrder(rows);
  }

  static void assertFails(HiveShell shell, String script, String... messageParts) {
    assertThatIllegalArgumentException()
        .as(script)
        .isThrownBy(() -> shell.execute(script))
        .withMessageContainingAll(messageParts);
  }
}
