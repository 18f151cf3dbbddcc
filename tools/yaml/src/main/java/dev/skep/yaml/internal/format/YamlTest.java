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
 * One test, with what it inherits from its file.
 *
 * @param hive the version that it must run on, or null for any
 * @param files local files, by where they go in the sandbox
 * @param error a part of the error that the scripts must end in, or null if they must succeed
 * @param sources the files that it names
 */
public record YamlTest(
    String name,
    SourceLine place,
    @Nullable HiveVersion hive,
    @Nullable CommandShellEmulator emulator,
    Path cwd,
    Map<String, String> settings,
    TestVariables variables,
    List<Path> jars,
    Map<String, Path> files,
    List<Script> setup,
    List<Given> given,
    List<Script> run,
    List<Check> checks,
    @Nullable ExpectedError error,
    Set<Path> sources) {

  /** Rows to put into a table. */
  public record Given(String table, SourceLine place, Rows rows) {}

  /** Text that the error of a script under test must hold. */
  public record ExpectedError(String text, SourceLine place) {}
}
