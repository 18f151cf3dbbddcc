package com.klarna.hiverunner.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.klarna.hiverunner.sql.cli.beeline.BeelineEmulator;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveRunnerConfigTest {

  private static HiveRunnerConfig config(Map<String, String> values) {
    Properties defaults = new Properties();
    defaults.putAll(values);
    return new HiveRunnerConfig(new Properties(defaults));
  }

  @Test
  void blankPropertiesLeaveTheDefaults() {
    HiveRunnerConfig config = config(Map.of("timeoutSeconds", "", "enableTimeout", " "));
    assertThat(config.getCommandShellEmulator()).isSameAs(HiveCliEmulator.INSTANCE);
    assertThat(config.isTimeoutEnabled()).isFalse();
    assertThat(config.getTimeoutSeconds()).isEqualTo(30);
    assertThat(config.getTimeoutRetries()).isEqualTo(2);
    assertThat(config.getHiveExecutionEngine()).isEqualTo("tez");
  }

  @Test
  void hiveAndSkepPropertiesBecomeSettings() {
    assertThat(
            config(Map.of("hiveconf_a.b", "1", "skep.showLog", "true", "other", "x"))
                .getHiveConfSystemOverride())
        .isEqualTo(Map.of("a.b", "1", "skep.showLog", "true"));
  }

  @Test
  void overrideTakesOnlyWhatIsStated() {
    HiveRunnerConfig config =
        config(
            Map.of(
                "commandShellEmulator",
                "beeline",
                "enableTimeout",
                "TRUE",
                "timeoutSeconds",
                "5",
                "hiveconf_a",
                "1"));
    config.override(
        config(Map.of("enableTimeout", "false", "hiveconf_hive.execution.engine", "tez")));
    assertThat(config.getCommandShellEmulator()).isSameAs(BeelineEmulator.INSTANCE);
    assertThat(config.isTimeoutEnabled()).isFalse();
    assertThat(config.getTimeoutSeconds()).isEqualTo(5);
    assertThat(config.getHiveExecutionEngine()).isEqualTo("tez");
    assertThat(config.getHiveConfSystemOverride()).containsEntry("a", "1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          enableTimeout  | yes | true or false
          timeoutSeconds | 30s | a whole number, 1 or more
          timeoutSeconds | 0   | a whole number, 1 or more
          timeoutRetries | -1  | a whole number, 0 or more
          """)
  void aBadValueSaysWhatWouldDo(String name, String value, String wanted) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> config(Map.of(name, value)))
        .withMessage("%s is '%s'. Set it to %s.", name, value, wanted);
  }
}
