package dev.skep.yaml.internal.format;

import dev.skep.script.Script;
import dev.skep.table.internal.read.SourceLine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One of the things that a test runs. */
public sealed interface Step {

  /** A Hive script. */
  record Sql(Script script) implements Step {}

  /**
   * A shell script that calls Hive's clients.
   *
   * @param script an absolute path
   * @param standIns for each program that the test replaces, the text of a shell script
   * @param place where the YAML file names the job
   */
  record Shell(
      Path script,
      List<String> args,
      Map<String, String> env,
      Map<String, String> standIns,
      SourceLine place)
      implements Step {}
}
