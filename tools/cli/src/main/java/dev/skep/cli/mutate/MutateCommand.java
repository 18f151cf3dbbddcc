package dev.skep.cli.mutate;

import dev.skep.cli.git.GitChanges;
import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.Percent;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.Terminal;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.suite.Interruption;
import dev.skep.cli.suite.TestSelection;
import dev.skep.coverage.Share;
import dev.skep.coverage.mutation.MutationRun;
import dev.skep.coverage.mutation.RepeatableTest;
import dev.skep.yaml.internal.format.BadFileException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
      "1:A test fails with no mistake planted, no mutant counts, or the score is too low.",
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
      description =
          "Mutates only the lines that have changed since this branch, tag or commit, and what the changed tests reach.")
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
    } catch (UncheckedIOException | BadFileException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  private void check() {
    options.check();
    workers.check();
    if (selection.isSharded()) {
      throw new UsageException("A mutant needs all of its tests, so 'mutate' takes no --shard.");
    }
  }

  private List<RepeatableTest> tests() {
    List<RepeatableTest> tests = new ArrayList<>();
    for (Path file : selection.files()) {
      selection.tests(file, named -> {}).stream()
          .filter(test -> test.skip() == null && test.knownFailure() == null)
          .forEach(test -> tests.add(new RepeatedYamlTest(selection.refTo(file, test), options)));
    }
    if (testClasses != null) {
      RepeatedJavaTest.in(testClasses).stream()
          .filter(test -> selection.chooses(test.source() + "." + test.name()))
          .forEach(tests::add);
    }
    if (tests.isEmpty()) {
      throw new UsageException(
          selection.hasMatches()
              ? "Each test has 'skip' or 'knownFailure', so none can kill a mutant."
              : selection.whyNone());
    }
    return tests;
  }

  private int mutate(List<RepeatableTest> tests, Terminal terminal) {
    MutationRun.Changes changes = since == null ? null : changesSince(since, tests);
    Duration timeout = workers.timeout().isZero() ? null : workers.timeout();
    MutationRun run = new MutationRun(folder, new MutationWorkers(workers, terminal), timeout);
    boolean isStopped = false;
    try {
      Map<RepeatableTest, String> failures = run.runUnchanged(tests);
      failures.forEach(
          (test, failure) -> {
            terminal.println("FAIL  " + test.source() + ": " + test.name());
            terminal.printDetail(failure);
          });
      if (!failures.isEmpty()) {
        terminal.println("\nThe tests must pass before mistakes are planted.");
        return ExitCode.FAILED;
      }
      List<Path> places = new ArrayList<>(selection.folders());
      places.addAll(selection.scripts());
      run.tryMutants(places, changes, terminal::println);
    } catch (InterruptedException e) {
      isStopped = true;
    }
    terminal.println("");
    Share score = run.report(terminal::println);
    long missed = score.total() - score.covered();
    List<String> counts = List.of(score.covered() + " killed", missed + " missed");
    terminal.printSum(missed == 0 && !isStopped, counts, isStopped ? ", and stopped" : "");
    return isStopped ? ExitCode.FAILED : verdict(score, terminal);
  }

  private int verdict(Share score, Terminal terminal) {
    if (score.total() == 0 && since != null) {
      terminal.println("No change since %s can affect a mutant that counts.".formatted(since));
      return ExitCode.PASSED;
    }
    Optional<String> shortfall =
        score.total() == 0
            ? Optional.of(
                "No mutant counts, so nothing is known of the tests. Only script files are mutated.")
            : Optional.ofNullable(minimum).flatMap(least -> score.shortfall("score", least));
    shortfall.ifPresent(terminal::println);
    return shortfall.isPresent() ? ExitCode.FAILED : ExitCode.PASSED;
  }

  /** Looks in the repository of the tests, which need not be that of the working folder. */
  private MutationRun.Changes changesSince(String reference, List<RepeatableTest> tests) {
    Path place =
        tests.get(0) instanceof RepeatedYamlTest yaml
            ? yaml.test().file().toAbsolutePath().resolveSibling("")
            : Path.of(".");
    GitChanges git = new GitChanges(reference, place);
    return new MutationRun.Changes(
        git.changedFiles(), (file, line) -> git.touches(file, line, line), git::textAtBase);
  }
}
