package dev.skep.cli.test;

import dev.skep.cli.options.Percent;
import dev.skep.cli.options.UsageException;
import dev.skep.coverage.report.CoverageRun;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for coverage, and the run that they ask for. */
final class CoverageOptions {

  @Option(
      names = "--coverage",
      paramLabel = "DIR",
      description = "Shows what the tests leave out of each script, and writes reports into DIR.")
  @Nullable Path folder;

  @Option(
      names = "--min-coverage",
      paramLabel = "PERCENT",
      converter = Percent.class,
      description = "Exits with 1 if the coverage is lower.")
  @Nullable BigDecimal minimum;

  private @Nullable CoverageRun run;

  /** Begins the run, if coverage is asked for. */
  void begin(boolean watch) {
    if (folder == null && minimum != null) {
      throw new UsageException("--min-coverage needs --coverage DIR.");
    }
    if (folder != null && watch) {
      throw new UsageException("--watch and --coverage do not go together.");
    }
    try {
      run = folder == null ? null : CoverageRun.begin(folder);
    } catch (UncheckedIOException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  @Nullable CoverageRun run() {
    return run;
  }

  /** Prints and writes the report, and returns whether the coverage is enough. */
  boolean report(List<Path> folders, PrintWriter out) {
    try {
      return run == null || run.finish(folders, minimum, out::println);
    } catch (UncheckedIOException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }
}
