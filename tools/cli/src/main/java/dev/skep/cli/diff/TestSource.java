package dev.skep.cli.diff;

import dev.skep.cli.options.ShellOptions;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.Serializable;
import java.nio.file.Path;

/** Makes a test in a worker. */
interface TestSource extends Serializable {
  YamlTest read();

  /** The test that runs a script with its project's defaults, and gives it no rows. */
  static TestSource ofScript(Path script, ShellOptions options) {
    return () -> options.projects().of(script).testOf(ShellOptions.read(script));
  }

  /** This test with other rows in place of its own. */
  default TestSource with(GivenTables rows) {
    return new WithOtherRows(this, rows);
  }

  /** A test whose expectations need not hold, as they were written for its own rows. */
  record WithOtherRows(TestSource test, GivenTables rows) implements TestSource {
    @Override
    public YamlTest read() {
      return rows.in(test.read());
    }
  }
}
