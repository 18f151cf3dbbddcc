package dev.skep.cli.diff;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.skep.cli.diff.Conclusion.Verdict;
import dev.skep.cli.git.GitChanges;
import dev.skep.cli.launch.Launcher;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.suite.AffectedTests;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.suite.TestSelection;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Step;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the scripts that have changed since a commit, and starts a {@link VersionDiff} for each.
 */
final class ChangedScripts implements AutoCloseable {
  private final TestSelection selection;
  private final ShellOptions options;
  private final HiveWorkers workers;
  private final List<Path> paths;
  private final GitChanges git;
  private final Set<Path> changed;
  private final OldTree oldTree;
  private final Map<TestRef, YamlTest> tests = new LinkedHashMap<>();
  private final List<HiveVersion> hives = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();

  ChangedScripts(
      String reference, TestSelection selection, ShellOptions options, HiveWorkers workers) {
    this.selection = selection;
    this.options = options;
    this.workers = workers;
    List<Path> files = selection.files();
    files.forEach(this::readTests);
    paths =
        Stream.concat(selection.folders().stream(), selection.scripts().stream())
            .map(ProjectFiles::real)
            .toList();
    Path any = paths.isEmpty() ? ProjectFiles.real(files.get(0)) : paths.get(0);
    git = new GitChanges(reference, Files.isDirectory(any) ? any : any.resolveSibling(""));
    Set<Path> named =
        tests.values().stream()
            .flatMap(ChangedScripts::scriptsOf)
            .collect(toCollection(TreeSet::new));
    changed =
        git.changedFiles().stream()
            .filter(file -> OldTree.isCode(file) || named.contains(file))
            .collect(toCollection(TreeSet::new));
    oldTree = new OldTree(git, changed);
  }

  private void readTests(Path file) {
    try {
      selection.tests(file, named -> {}).stream()
          .filter(test -> test.skip() == null)
          .forEach(test -> tests.put(selection.refTo(file, test), test));
    } catch (BadFileException e) {
      entries.add(Entry.ofBadFile(file, e));
    }
  }

  /** A script that a test names may have any ending. */
  private static Stream<Path> scriptsOf(YamlTest test) {
    return test.steps().stream()
        .map(
            step ->
                step instanceof Step.Sql sql ? sql.script().file() : ((Step.Shell) step).script())
        .filter(Objects::nonNull)
        .map(ProjectFiles::real);
  }

  /** Returns an entry for each changed script that the paths hold, or that their tests use. */
  List<Entry> start() {
    for (Path script : changed) {
      AffectedTests affected = new AffectedTests(List.of(script));
      List<TestRef> users =
          tests.entrySet().stream()
              .filter(test -> affected.affect(test.getKey().file(), test.getValue()))
              .map(Map.Entry::getKey)
              .toList();
      Project project = selection.projects().of(script);
      boolean isHeld =
          paths.stream().anyMatch(script::startsWith)
              && !project.ignores(script)
              && (ScriptFiles.isScriptName(script.toString())
                  || project.jobs().stream()
                      .anyMatch(job -> ProjectFiles.real(job.script()).equals(script)));
      if (isHeld || (!users.isEmpty() && selection.scripts().isEmpty())) {
        entries.add(start(script, users, project));
      }
    }
    workers.expect(hives);
    return entries;
  }

  private Entry start(Path script, List<TestRef> users, Project project) {
    if (!Files.isRegularFile(script) || git.textAtBase(script).isEmpty()) {
      String what = Files.exists(script) ? "is new" : "is deleted";
      return Entry.of(script, what, new Conclusion(Verdict.SKIPPED, List.of()));
    }
    HiveVersion hive =
        Optional.ofNullable(options.hiveVersion())
            .or(() -> users.stream().map(TestRef::hive).filter(Objects::nonNull).findFirst())
            .or(project::hive)
            .orElseGet(Launcher::defaultHive);
    workers.require(hive);
    hives.add(hive);
    BitSet lines = new BitSet();
    IntStream.rangeClosed(1, (int) ShellOptions.read(script).text().lines().count())
        .filter(line -> git.touches(script, line, line))
        .forEach(lines::set);
    var request =
        new VersionDiff.Request(
            script, lines, git.root(), oldTree.root(), users, options, workers.timeout());
    // The job has many runs, and limits each of them itself.
    var job = workers.pool(hive).submit(request, Duration.ZERO);
    return new Entry(
        script,
        lines.cardinality() + (lines.cardinality() == 1 ? " changed line" : " changed lines"),
        CompletableFuture.supplyAsync(
            () -> Jobs.await(job, Conclusion::bad), wait -> new Thread(wait).start()));
  }

  /** Names the commit and the Hives, for the last line of the report. */
  String describe() {
    String on = hives.stream().distinct().map(hive -> "Hive " + hive).collect(joining(" and "));
    return "against " + git.base().substring(0, 7) + (on.isEmpty() ? "" : " on " + on);
  }

  @Override
  public void close() {
    oldTree.close();
  }
}
