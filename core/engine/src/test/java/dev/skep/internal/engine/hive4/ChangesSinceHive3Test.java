package dev.skep.internal.engine.hive4;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import dev.skep.testing.OnlyOnHive4;
import org.junit.jupiter.api.Test;

@OnlyOnHive4("Hive 3 runs these statements")
class ChangesSinceHive3Test {

  @Test
  void blamesHive4OnlyForWhatItHasChanged() {
    try (HiveShell shell = HiveShell.builder().start()) {
      assertThatThrownBy(() -> shell.execute("SELECT trim(LEADING 'x' FROM a) AS Qualify FROM t"))
          .hasMessageContaining(
              "a reserved word of 'qualify', unlike Hive 3. As a name, write `qualify`.");
      assertThatThrownBy(() -> shell.execute("CREATE TABLE t ( some STRING, real INT)"))
          .hasMessageContaining("reserved words of 'real' and 'some'");
      assertThatThrownBy(() -> shell.execute("SET hive.optimize.sort.dynamic.partition=true"))
          .hasMessageContaining("Hive 4 has removed this setting");
      assertThatThrownBy(() -> shell.execute("SET hiveconf:hive.merge.sparkfiles=true"))
          .hasMessageContaining("Hive 4 has removed this setting");
      assertThatThrownBy(() -> shell.execute("SELECT 'some' AS time"))
          .hasMessageNotContaining("Hive 3");
      assertThatThrownBy(() -> shell.execute("SET hive.never.was=1"))
          .hasMessageNotContaining("Hive 3");
    }
  }
}
