package dev.skep.cli.mutate;

import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.Percent;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.Terminal;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.suite.Interruption;
import dev.skep.cli.suite.TestSelection;
import dev.skep.coverage.internal.mutate.MutationFiles;
import dev.skep.coverage.internal.mutate.MutationReport;
import dev.skep.coverage.internal.mutate.MutationText;
import dev.skep.coverage.internal.mutate.RepeatableTest;
import dev.skep.coverage.internal.report.Share;
import dev.skep.yaml.internal.format.BadFileException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "mutate",
    description =
        "Plants one mistake at a time in the scripts, and shows those that no test notices.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:All mutants were tried.",
      "1:A test fails with no mistake planted, or the score is too low.",
      "2:Bad usage, a bad file, or no tests found."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class MutateCommand implements Callable<Integer> {

  @Mixin TestSelection selection;

  @Option(
      names = "--report",
      paramLabel = "DIR",
      description = "Where to write the reports. By default, skep-report.")
  Path folder = Path.of("skep-report");

  @Option(
      names = "--min-score",
      paramLabel = "PERCENT",
      converter = Percent.class,
      description = "Exits with 1 if the tests notice a smaller share of the mistakes.")
  @Nullable BigDecimal minimum;

  @Option(
      names = "--since",
      paramLabel = "GIT-REF",
      description = "Mutates only the lines that have changed since this branch, tag or commit.")
  @Nullable String since;

  /** The Maven plugin gives this, and puts the project's classes on the class path. */
  @Option(names = "--test-classes", hidden = true)
  @Nullable Path testClasses;

  @Mixin HiveWorkers workers;
  @Mixin ShellOptions options;
  @Spec CommandSpec spec;

  @Override
  public Integer call() {
    try (Interruption unusedInterruption = new Interruption();
        HiveWorkers unusedWorkers = workers) {
      check();
      return mutate(tests(), Terminal.of(spec.commandLine()));
    } catch (InterruptedException e) {
      spec.commandLine().getErr().println("Stopped. No report was written.");
      return ExitCode.FAILED;
    }
  }

  private void check() {
    options.check();
    workers.check();
    if (selection.isSharded()) {
      throw new UsageException("A mutant needs all of its tests, so 'mutate' takes no --shard.");
    }
    if (Files.exists(folder) && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
      throw new UsageException("--report needs a folder to write to, and " + folder + " is none.");
    }
  }

  private List<RepeatableTest> tests() {
    List<RepeatableTest> tests = new ArrayList<>();
    try {
      for (Path file : selection.files()) {
        selection
            .read(file, named -> {})
            .forEach(test -> tests.add(new RepeatedYamlTest(test, options)));
      }
    } catch (BadFileException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
    if (testClasses != null) {
      RepeatedJavaTest.in(testClasses).stream()
          .filter(test -> selection.chooses(test.source() + "." + test.name()))
          .forEach(tests::add);
    }
    if (tests.isEmpty()) {
      throw new UsageException(selection.whyNone());
    }
    return tests;
  }

  private int mutate(List<RepeatableTest> tests, Terminal terminal) throws InterruptedException {
    Path project = selection.folders().stream().findFirst().orElse(Path.of("."));
    ChangedLines changes = since == null ? null : new ChangedLines(since, project);
    MutationRun run = new MutationRun(workers, terminal);
    if (!run.passes(tests)) {
      terminal.println("\nThe tests must pass before mistakes are planted.");
      return ExitCode.FAILED;
    }
    run.addUnrun(selection.folders(), options);
    if (changes != null) {
      run.keepOnly(changes);
    }
    MutationReport report = run.finish();
    terminal.println("");
    new MutationText(report).text().lines().forEach(terminal::println);
    try {
      terminal.println("Report: " + new MutationFiles(report).write(folder));
    } catch (IOException e) {
      throw new UsageException("Cannot write the report into " + folder + ": " + e);
    }
    Share score = report.score();
    long missed = score.total() - score.covered();
    terminal.printSum(missed == 0, List.of(score.covered() + " killed", missed + " missed"), "");

    // A change with nothing to mutate has nothing to miss.
    Optional<String> shortfall =
        Optional.ofNullable(minimum)
            .filter(any -> changes == null || score.total() > 0)
            .flatMap(least -> score.shortfall("score", least));
    shortfall.ifPresent(terminal::println);
    return shortfall.isPresent() ? ExitCode.FAILED : ExitCode.PASSED;
  }
}
