package dev.skep.cli.test;

import static java.util.stream.Collectors.joining;

import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.JUnitXml;
import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.cli.report.Terminal;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.suite.Interruption;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.suite.TestSelection;
import dev.skep.internal.settings.Setting;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.TestFiles;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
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
      "0:No test failed, and at least one ran.",
      "1:A test failed, or the coverage is too low.",
      "2:Bad usage, a bad file, or no test to run."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TestCommand implements Callable<Integer> {

  @Mixin TestSelection selection;

  @Option(
      names = "--since",
      paramLabel = "GIT-REF",
      description = "Runs only the tests that the changes since this commit or branch affect.")
  @Nullable String since;

  @Option(
      names = "--allow-no-tests",
      description = "Exits with 0 if the scripts, the filter or the shard leave no test to run.")
  boolean allowsNone;

  @Option(
      names = "--show",
      paramLabel = "NAME",
      description = "Prints this table, view, CTE or aliased subquery as each test saw it.")
  List<String> show = new ArrayList<>();

  @Option(
      names = "--approve",
      description = "Writes the actual rows into the failing checks, and shows what it changed.")
  boolean approve;

  @Option(
      names = "--vary",
      description = "Also runs each test in ways that must not change its result.")
  boolean vary;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Repeats the variations of an earlier run.")
  @Nullable Long seed;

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
  private final Watcher watcher = new Watcher(this::presentFiles);

  /** The files that the projects name. A change to one of them concerns every test. */
  private final Set<Path> projectFiles = new HashSet<>();

  private Set<String> notShown = Set.of();

  @Override
  public Integer call() {
    try (Interruption unusedInterruption = new Interruption();
        HiveWorkers unusedWorkers = workers) {
      JUnitXml.clear(report);
      check();
      if (since != null) {
        selection.limitToChangesSince(since);
      }
      readProjectsAgain();
      selection.files().forEach(this::add);
      coverage.begin(watch);
      TestRound round = run(List.copyOf(files.values()), Set.of());
      if (approve) {
        runAgain(round.approve(selection.projects()));
      }
      if (watch) {
        watch();
      }
      boolean isCovered =
          (!selection.hasMatches() && !mayRunNone()) || coverage.report(selection.folders(), out());
      return Math.max(exitCode(), isCovered ? ExitCode.PASSED : ExitCode.FAILED);
    } catch (InterruptedException e) {
      return ExitCode.FAILED;
    }
  }

  private void check() {
    if (vary) {
      options.settings.put(Setting.VARY.key(), "true");
    }
    if (seed != null) {
      options.settings.put(Setting.VARY_SEED.key(), seed.toString());
    }
    options.check();
    workers.check();
    if (report != null && !JUnitXml.hasXmlName(report)) {
      throw new UsageException(
          "--junit-xml would write to %s. Give it a name that ends in .xml.".formatted(report));
    }
    refuseIf(watch && selection.isSharded(), "--watch and --shard");
    refuseIf(watch && since != null, "--watch and --since");
    refuseIf(approve && watch, "--approve and --watch");
    refuseIf(approve && selection.isSharded(), "--approve and --shard");
  }

  private static void refuseIf(boolean clash, String options) {
    if (clash) {
      throw new UsageException(options + " do not go together.");
    }
  }

  /** Runs the approved files again, because a check with a random value still fails. */
  private void runAgain(Set<Path> approved) throws InterruptedException {
    if (!approved.isEmpty()) {
      out().println();
      readProjectsAgain();
      run(files.values().stream().filter(file -> file.dependsOn(approved)).toList(), approved);
    }
  }

  /** Ends only when it is interrupted. */
  private void watch() throws InterruptedException {
    out().println("Watching for changes. Ctrl-C stops.");
    while (true) {
      Set<Path> changed = new HashSet<>(watcher.awaitChanges());
      out().println();
      out()
          .println(
              changed.stream()
                  .map(TestFiles::nameOf)
                  .sorted()
                  .collect(joining(", ", "Changed: ", "")));
      files.keySet().removeIf(file -> changed.contains(file) && !Files.exists(file));
      changed.stream()
          .filter(file -> TestFiles.isTest(file) && Files.exists(file))
          .forEach(this::add);
      if (!Collections.disjoint(changed, projectFiles)) {
        changed.addAll(files.keySet());
      }
      readProjectsAgain();
      run(files.values().stream().filter(file -> file.dependsOn(changed)).toList(), changed);
    }
  }

  private void readProjectsAgain() {
    selection.readAgain(
        file -> {
          if (watch && projectFiles.add(file.normalize())) {
            watcher.add(file.normalize());
          }
        });
  }

  /** The test files that exist now, with their project files and the files of their schemas. */
  private List<Path> presentFiles() {
    List<Path> present = new ArrayList<>(selection.presentFiles());
    Set<Path> ofProjects = new HashSet<>();
    for (Path test : present) {
      try {
        if (Projects.fileFor(test).filter(ofProjects::add).isPresent()) {
          Project project = selection.projects().of(test);
          project.presentSchemaFiles().stream()
              .filter(file -> !project.ignores(file))
              .forEach(ofProjects::add);
        }
      } catch (IllegalArgumentException ignored) {
        // The tests of this project report its mistake.
      }
    }
    projectFiles.addAll(ofProjects);
    present.addAll(ofProjects);
    return present;
  }

  private void add(Path file) {
    files.putIfAbsent(file, new TestFile(file, options.jars, watcher));
  }

  private TestRound run(List<TestFile> affected, Set<Path> changed) throws InterruptedException {
    Terminal terminal = Terminal.of(spec.commandLine());
    Map<TestFile, List<TestRef>> due = new LinkedHashMap<>();
    affected.forEach(file -> due.put(file, file.read(selection, changed)));
    TestJob.Request request =
        new TestJob.Request(options, coverage.run(), show, approve && changed.isEmpty(), watch);
    TestRound round = new TestRound(due, request, workers, terminal);
    // If this JVM is killed outright, the report has each test as unfinished.
    writeReport();
    boolean finished = round.finish();
    PrintWriter err = spec.commandLine().getErr();
    if (outcomes().isEmpty()) {
      err.println(selection.whyNone());
    } else {
      round.end(outcomes());
      if (outcomes().stream().noneMatch(outcome -> outcome.verdict() == Verdict.BAD_FILE)) {
        selection
            .unusedScripts()
            .forEach(script -> err.println("No test uses " + TestFiles.nameOf(script) + "."));
      }
      if (!hasRun()) {
        err.println("No test ran: each of them has 'skip'.");
      }
    }
    if (changed.isEmpty()) {
      notShown = round.notShown();
      notShown.forEach(name -> err.println("No test could show " + name + "."));
    }
    writeReport();
    if (!finished) {
      throw new InterruptedException();
    }
    return round;
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }

  private List<Outcome> outcomes() {
    return files.values().stream().flatMap(file -> file.outcomes().stream()).toList();
  }

  private void writeReport() {
    if (report != null) {
      JUnitXml.write(outcomes(), report);
    }
  }

  private boolean hasRun() {
    return outcomes().stream().anyMatch(outcome -> outcome.verdict() != Verdict.SKIPPED);
  }

  /** Many commits affect no test, and must be able to pass CI. */
  private boolean mayRunNone() {
    return allowsNone || selection.isLimitedByChanges();
  }

  private int exitCode() {
    List<Verdict> verdicts = outcomes().stream().map(Outcome::verdict).toList();
    if (verdicts.contains(Verdict.BAD_FILE) || (!hasRun() && !mayRunNone())) {
      return ExitCode.MISUSED;
    }
    if (verdicts.stream().anyMatch(Verdict::fails)) {
      return ExitCode.FAILED;
    }
    return notShown.isEmpty() ? ExitCode.PASSED : ExitCode.MISUSED;
  }
}
