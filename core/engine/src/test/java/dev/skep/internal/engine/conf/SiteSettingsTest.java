package dev.skep.internal.engine.conf;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteSettingsTest {
  private final Configuration site = new Configuration(false);

  @ParameterizedTest
  @CsvSource({
    "skep.clokc, 2024-01-01, skep.clock",
    "skep.maxRows, many, a whole number",
    "skep.approve, true, Give it as a system property"
  })
  void aKeyThatWouldDoNothingIsAnError(String key, String value, String advice) {
    site.set(key, value);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> SiteSettings.check(site))
        .withMessageContainingAll("A site file sets " + key, advice);
  }

  @Test
  void aKeyThatTheSessionReadsIsAllowed() {
    site.set("skep.jars", "*=classpath");

    assertThatNoException().isThrownBy(() -> SiteSettings.check(site));
  }
}
