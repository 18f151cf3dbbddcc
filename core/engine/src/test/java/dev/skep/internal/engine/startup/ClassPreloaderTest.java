package dev.skep.internal.engine.startup;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledIfSystemProperty(named = "quick", matches = ".*")
class ClassPreloaderTest {
  /** A JVM that cannot write a list only warns, and every first test is then a second slower. */
  @ParameterizedTest
  @ValueSource(strings = {"mr", "tez"})
  void theBuildHasListedTheClassesOfEachEngine(String engine) {
    assertThat(ClassPreloader.class.getResource(ClassPreloader.LISTS + engine + ".classes"))
        .isNotNull();
  }
}
