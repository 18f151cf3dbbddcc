package dev.skep.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.config.HiveRunnerConfig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {

  @ParameterizedTest
  @CsvSource({
    "skep.jdbcPassword, s3cret",
    "skep.jdbcPasword, s3cret",
    "hiveconf_skep.jdbcPassword, s3cret",
    "skep.jdbcUrl, jdbc:hive2://host/default;user=ann;password=s3cret",
    "skep.jdbcUrl, jdbc:hive2://host/;ssl=true;trustStorePassword=s3cret;user=ann",
    "skep.jdbcUrl, jdbc:hive2://host/;http.header.Authorization=s3cret",
    "skep.jdbcUrl, jdbc:hive2://ann:s3cret@host/"
  })
  void aSystemPropertyWithASecretIsOverwrittenAndFailsEveryTest(String name, String value) {
    System.setProperty(name, value);
    try {
      for (int test = 0; test < 2; test++) {
        assertThatThrownBy(HiveRunnerConfig::new)
            .hasMessageContainingAll(name, "SKEP_JDBC_PASSWORD")
            .hasMessageNotContaining("s3cret");
        assertThat(System.getProperty(name)).isEqualTo("***");
      }
    } finally {
      System.clearProperty(name);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "skep.jdbcPasswordFile, /run/secrets/hive",
    "skep.jdbcPassword, ''",
    "skep.jdbcUrl, jdbc:hive2://host:10000/;principal=hive/_HOST@EXAMPLE.COM;auth=delegationToken",
    "skep.jdbcUrl, jdbc:hive2://host/;trustStorePassword=${env:TRUST};storePasswordPath=stores"
  })
  void theseAreNoSecrets(String name, String value) {
    assertThat(Secrets.isIn(name, value)).isFalse();
  }
}
