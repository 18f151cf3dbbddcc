package dev.skep.coverage.report;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.shell.KnownFailure;
import org.junit.jupiter.api.Test;

class CoverageProviderTest {

  /** The provider refuses this value as soon as it begins to measure a test. */
  @Test
  void aKnownFailureIsNotMeasured() {
    System.setProperty("skep.coverage", "true");
    try {
      assertThatNoException()
          .isThrownBy(() -> HiveShell.builder().listener(KnownFailure.MARK).run(shell -> {}));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> HiveShell.builder().run(shell -> {}))
          .withMessageContaining("names the folder for the report");
    } finally {
      System.clearProperty("skep.coverage");
    }
  }
}
