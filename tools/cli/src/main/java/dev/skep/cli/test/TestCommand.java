package dev.skep.cli.test;

import static java.util.stream.Collectors.joining;

import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.JUnitXml;
import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.cli.report.Progress;
import dev.skep.cli.report.Terminal;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.suite.Interruption;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.suite.TestSelection;
import dev.skep.yaml.internal.format.TestFiles;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "test",
    description = "Runs the tests in *.skep.yaml files.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:All tests ran, and passed.",
      "1:A test failed, or the coverage is too low.",
      "2:Bad usage, a bad file, or no tests found."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TestCommand implements Callable<Integer> {

  @Mixin TestSelection selection;

  @Option(
      names = {"-w", "--watch"},
      description = "Stays running, and reruns the tests that a saved file affects.")
  boolean watch;

  @Option(names = "--junit-xml", paramLabel = "FILE", description = "Writes a JUnit XML report.")
  @Nullable Path report;

  @Mixin CoverageOptions coverage;
  @Mixin HiveWorkers workers;
  @Mixin ShellOptions options;
  @Spec CommandSpec spec;

  private final Map<Path, TestFile> files = new LinkedHashMap<>();
  private final Watcher watcher = new Watcher(() -> selection.presentFiles());

  @Override
  public Integer call() {
    try (Interruption unusedInterruption = new Interruption();
        HiveWorkers unusedWorkers = workers) {
      check();
      selection.files().forEach(this::add);
      coverage.begin(watch);
      run(List.copyOf(files.values()), Set.of());
      if (watch) {
        watch();
      }
      boolean isCovered =
          !selection.hasMatches()
              || coverage.report(selection.folders(), spec.commandLine().getOut());
      return Math.max(exitCode(), isCovered ? ExitCode.PASSED : ExitCode.FAILED);
    } catch (InterruptedException e) {
      return ExitCode.FAILED;
    }
  }

  private void check() {
    options.check();
    workers.check();
    if (report != null && !report.toString().toLowerCase(Locale.ROOT).endsWith(".xml")) {
      throw new UsageException(
          "--junit-xml would write to %s. Give it a name that ends in .xml.".formatted(report));
    }
    if (watch && selection.isSharded()) {
      throw new UsageException("--watch and --shard do not go together.");
    }
  }

  /** Ends only when it is interrupted. */
  private void watch() throws InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    out.println("Watching for changes. Ctrl-C stops.");
    while (true) {
      Set<Path> changed = watcher.awaitChanges();
      files.keySet().removeIf(file -> changed.contains(file) && !Files.exists(file));
      changed.stream()
          .filter(file -> TestFiles.isTest(file) && Files.exists(file))
          .forEach(this::add);
      out.println();
      out.println(
          changed.stream().map(TestFiles::nameOf).sorted().collect(joining(", ", "Changed: ", "")));
      run(files.values().stream().filter(file -> file.dependsOn(changed)).toList(), changed);
    }
  }

  private void add(Path file) {
    files.putIfAbsent(file, new TestFile(file, options.jars, watcher));
  }

  private void run(List<TestFile> affected, Set<Path> changed) throws InterruptedException {
    Terminal terminal = Terminal.of(spec.commandLine());
    Map<TestFile, List<TestRef>> due = new LinkedHashMap<>();
    affected.forEach(file -> due.put(file, file.read(selection, changed)));
    TestRound round = new TestRound(due, options, coverage.run(), workers);
    // If this JVM is killed outright, a CI server must not find the green report of an earlier run.
    writeReport();
    Progress progress = new Progress(terminal);
    boolean finished = round.finish(terminal, progress);
    if (outcomes().isEmpty()) {
      spec.commandLine().getErr().println(selection.whyNone());
    } else {
      progress.end(outcomes());
    }
    writeReport();
    if (!finished) {
      throw new InterruptedException();
    }
  }

  private List<Outcome> outcomes() {
    return files.values().stream().flatMap(file -> file.outcomes().stream()).toList();
  }

  private void writeReport() {
    if (report != null) {
      JUnitXml.write(outcomes(), report);
    }
  }

  private int exitCode() {
    List<Verdict> verdicts = outcomes().stream().map(Outcome::verdict).toList();
    if (!selection.hasMatches() || verdicts.contains(Verdict.BAD_FILE)) {
      return ExitCode.MISUSED;
    }
    return verdicts.stream().allMatch(Verdict.PASSED::equals) ? ExitCode.PASSED : ExitCode.FAILED;
  }
}
