package dev.skep.yaml.internal.format;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.script.Script;
import dev.skep.table.internal.read.SourceLine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One test, with what it inherits from its file and its project.
 *
 * @param hive the version that it must run on, or null for any
 * @param files local files, by where they go in the sandbox
 * @param schema the project's DDL scripts, which run before {@code setup}
 * @param error a part of the error that the scripts must end in, or null if they must succeed
 * @param output how the last shell job must end, or null if it only has to exit with 0
 * @param skip why the test is not run, or null if it is
 * @param knownFailure the bug that makes the test fail, or null if it must pass
 * @param sources the files that it and its file name; those of the project are not among them
 */
public record YamlTest(
    String name,
    SourceLine place,
    Project project,
    @Nullable HiveVersion hive,
    @Nullable CommandShellEmulator emulator,
    Path cwd,
    Map<String, String> settings,
    TestVariables variables,
    List<Path> jars,
    Map<String, Path> files,
    List<Script> schema,
    List<Script> setup,
    List<Given> given,
    List<Step> steps,
    List<Check> checks,
    @Nullable ExpectedError error,
    @Nullable ExpectedOutput output,
    @Nullable String skip,
    @Nullable String knownFailure,
    Set<Path> sources) {

  /** Rows to put into a table. */
  public record Given(String table, SourceLine place, Rows rows) {}

  /** Text that the error of a script under test must hold. */
  public record ExpectedError(String text, SourceLine place) {}

  /** Returns this test with other set-up scripts, rows and steps. */
  public YamlTest with(List<Script> newSetup, List<Given> newGiven, List<Step> newSteps) {
    return with(schema, newSetup, newGiven, newSteps);
  }

  /** Returns this test with other DDL scripts. */
  public YamlTest withSchema(List<Script> newSchema) {
    return with(newSchema, setup, given, steps);
  }

  private YamlTest with(
      List<Script> newSchema, List<Script> newSetup, List<Given> newGiven, List<Step> newSteps) {
    return new YamlTest(
        name,
        place,
        project,
        hive,
        emulator,
        cwd,
        settings,
        variables,
        jars,
        files,
        newSchema,
        newSetup,
        newGiven,
        newSteps,
        checks,
        error,
        output,
        skip,
        knownFailure,
        sources);
  }
}
