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
    return () -> rows.in(read());
  }
}
