package dev.skep.cli.suite;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveWorkersTest {

  @ParameterizedTest(name = "{0} tests, {1} cores, {2} GB: {3}")
  @CsvSource({
    "1, 16, 64, 1",
    "40, 16, 64, 4",
    "160, 16, 64, 8",
    "49, 2, 8, 1",
    "50, 2, 8, 2",
    "9000, 16, 64, 16",
    "9000, 16, 4, 2",
    "9000, 1, 1, 1"
  })
  void choosesWorkersByTestsCoresAndMemory(int tests, int cores, long gigabytes, int workers) {
    assertThat(HiveWorkers.worthwhile(tests, cores, gigabytes << 30)).isEqualTo(workers);
  }
}
