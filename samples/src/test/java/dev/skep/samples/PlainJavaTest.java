package dev.skep.samples;

import static dev.skep.table.TableAssert.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.klarna.hiverunner.HiveShell;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No runner, extension or annotation: this code would do under any test framework. */
class PlainJavaTest {

  @Test
  void aShellIsAResource() {
    try (HiveShell shell = HiveShell.builder().variable("site", "a").start()) {
      assertEquals(List.of("A"), shell.executeQuery("SELECT upper('${site}')"));
    }
  }

  @Test
  void runSeesTheWholeTest() {
    HiveShell.builder()
        .script(Path.of("src/test/resources/readings/schema.hql"))
        .timeout(Duration.ofMinutes(2))
        .run(shell -> assertThat(shell.query("SELECT * FROM mart.peak")).isEmpty());
  }

  @Test
  void aFixtureStartsManyShells() {
    try (HiveShell.Fixture readings =
        HiveShell.builder()
            .script(Path.of("src/test/resources/readings/schema.hql"))
            .fixture(shell -> shell.insertInto("raw", "reading").addRow("a", 3).commit())) {
      try (HiveShell shell = readings.start()) {
        shell.execute("DROP TABLE raw.reading");
      }
      try (HiveShell shell = readings.start()) {
        assertThat(shell.query("SELECT * FROM raw.reading")).hasRowCount(1);
      }
    }
  }
}
