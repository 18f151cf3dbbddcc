package dev.skep.cli.diff;

import dev.skep.cli.diff.Conclusion.Verdict;
import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.Terminal;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.suite.Interruption;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.suite.TestSelection;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.script.Script;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.Step;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi.Style;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    description = {
      "Runs scripts on two Hives, or with --against in their old and their new version, and prints what differs.",
      "In a table of differences, the rows of --from or of the old version are the expected ones."
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Rows were compared, and nothing differs.",
      "1:Something differs.",
      "2:Bad usage, a bad file, a script that fails on both sides, or nothing to compare."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DiffCommand implements Callable<Integer> {

  @Option(
      names = "--from",
      paramLabel = "VERSION",
      description = "The Hive to move from. By default 3.1.")
  @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "VERSION",
      description = "The Hive to move to. By default 4.0.")
  @Nullable String to;

  @Option(
      names = "--made-up",
      description =
          "Also compares the Hives on made-up rows, with awkward dates, times and decimals. A script that is named as a PATH always gets them.")
  boolean madeUp;

  @Option(
      names = "--against",
      paramLabel = "GIT-REF",
      description = "Compares each changed script with its version in that commit, on one Hive.")
  @Nullable String against;

  @Mixin TestSelection selection;
  @Mixin HiveWorkers workers;
  @Mixin ShellOptions options;
  @Spec CommandSpec spec;

  @Override
  public Integer call() {
    try (Interruption unusedInterruption = new Interruption();
        HiveWorkers unusedWorkers = workers) {
      options.check();
      workers.check();
      Terminal terminal = Terminal.of(spec.commandLine());
      return against == null ? compareHives(terminal) : compareVersions(against, terminal);
    } catch (InterruptedException e) {
      return ExitCode.FAILED;
    }
  }

  private int compareVersions(String reference, Terminal terminal) throws InterruptedException {
    if (from != null || to != null) {
      throw new UsageException(
          "--against runs on one Hive. Name it with --hive, not with --from or --to.");
    }
    try (ChangedScripts changed = new ChangedScripts(reference, selection, options, workers)) {
      List<Entry> entries = changed.start();
      if (entries.isEmpty()) {
        throw new UsageException(
            "No script has changed since %s, so nothing was compared.".formatted(reference));
      }
      return print(entries, terminal, ", " + changed.describe(), VersionDiff.OLD);
    }
  }

  private int compareHives(Terminal terminal) throws InterruptedException {
    if (options.hive != null) {
      throw new UsageException("diff runs two Hives. Name them with --from and --to.");
    }
    HiveVersion first = hive("--from", from == null ? "3.1" : from);
    HiveVersion second = hive("--to", to == null ? "4.0" : to);
    if (first.equals(second)) {
      throw new UsageException("--from and --to are both Hive " + first + ". Name two Hives.");
    }
    // These threads only wait for the workers, and compare what they return.
    ExecutorService comparers =
        Executors.newFixedThreadPool(2 * Runtime.getRuntime().availableProcessors());
    try {
      List<Entry> entries = start(new HiveDiff(first, second, options, workers), comparers);
      if (entries.isEmpty()) {
        throw new UsageException(selection.whyNone());
      }
      workers.expect(entries.stream().flatMap(entry -> Stream.of(first, second)).toList());
      return print(
          entries, terminal, ", from Hive %s to Hive %s".formatted(first, second), "Hive " + first);
    } finally {
      comparers.shutdownNow();
    }
  }

  private HiveVersion hive(String option, String name) {
    HiveVersion hive;
    try {
      hive = HiveVersion.named(name);
    } catch (IllegalArgumentException e) {
      throw new UsageException("%s cannot be '%s': %s.".formatted(option, name, e.getMessage()));
    }
    workers.require(hive);
    return hive;
  }

  private List<Entry> start(HiveDiff diff, ExecutorService comparers) {
    List<Entry> entries = new ArrayList<>();
    Set<Path> untested = new LinkedHashSet<>();
    selection.scripts().forEach(script -> untested.add(ProjectFiles.real(script)));
    boolean makesUp = madeUp || !untested.isEmpty();
    for (Path folder : madeUp && !selection.isSharded() ? selection.folders() : List.<Path>of()) {
      selection.projects().of(folder).scripts().stream()
          .map(ProjectFiles::real)
          .filter(
              script ->
                  script.startsWith(ProjectFiles.real(folder))
                      && selection.chooses(script.toString()))
          .forEach(untested::add);
    }
    // Tests that run the same scripts would get the same made-up rows.
    Set<List<Object>> madeUpFor = new HashSet<>();
    for (Path file : selection.files()) {
      try {
        for (YamlTest test : selection.tests(file, named -> {})) {
          TestRef ref = selection.refTo(file, test);
          if (test.skip() != null) {
            entries.add(
                Entry.of(file, test.name(), new Conclusion(Verdict.SKIPPED, List.of(test.skip()))));
            continue;
          }
          entries.add(
              new Entry(file, test.name(), comparers.submit(() -> diff.conclude(ref::read))));
          List<Script> scripts =
              test.steps().stream()
                  .filter(Step.Sql.class::isInstance)
                  .map(step -> ((Step.Sql) step).script())
                  .toList();
          if (makesUp
              && test.error() == null
              && madeUpFor.add(test.steps().stream().map(DiffCommand::withoutPlace).toList())) {
            scripts.stream()
                .map(Script::file)
                .filter(Objects::nonNull)
                .map(ProjectFiles::real)
                .forEach(untested::remove);
            entries.add(
                new Entry(
                    file,
                    test.name() + ", on made-up rows",
                    comparers.submit(() -> diff.concludeOnMadeUpRows(ref::read))));
          }
        }
      } catch (BadFileException e) {
        entries.add(Entry.ofBadFile(file, e));
      }
    }
    for (Path script : untested) {
      TestSource test = TestSource.ofScript(script, options);
      entries.add(
          new Entry(
              script, "made-up rows", comparers.submit(() -> diff.concludeOnMadeUpRows(test))));
    }
    return entries;
  }

  private int print(List<Entry> entries, Terminal terminal, String sides, String first)
      throws InterruptedException {
    List<Future<Conclusion>> all = entries.stream().map(Entry::conclusion).toList();
    Map<Verdict, Integer> counts = new EnumMap<>(Map.of(Verdict.SAME, 0));
    for (Entry entry : entries) {
      terminal.printFile(entry.file());
      Conclusion conclusion = terminal.await(entry.conclusion(), all);
      counts.merge(conclusion.verdict(), 1, Integer::sum);
      Style colour =
          switch (conclusion.verdict()) {
            case SAME -> Style.fg_green;
            case NOT_COMPARED, SKIPPED -> Style.fg_yellow;
            case DIFFERENT, BAD -> Style.fg_red;
          };
      terminal.println(
          terminal.paint(colour, "  %-6s".formatted(conclusion.verdict().label)) + entry.name());
      conclusion.details().forEach(terminal::printDetail);
    }
    int exitCode = ExitCode.PASSED;
    if (counts.containsKey(Verdict.DIFFERENT) && !counts.containsKey(Verdict.BAD)) {
      exitCode = ExitCode.FAILED;
    } else if (counts.containsKey(Verdict.BAD)
        || counts.getOrDefault(Verdict.SAME, 0) == 0
        // One script's rows say nothing of an edit to another.
        || (against != null && counts.containsKey(Verdict.NOT_COMPARED))) {
      exitCode = ExitCode.MISUSED;
    }
    terminal.printSum(
        exitCode == ExitCode.PASSED,
        counts.entrySet().stream().map(sum -> sum.getValue() + " " + sum.getKey().inSum).toList(),
        sides
            + (counts.containsKey(Verdict.DIFFERENT)
                ? "; \"expected\" is what " + first + " gives"
                : ""));
    return exitCode;
  }

  /** What a step runs, wherever a test names it. */
  private static Object withoutPlace(Step step) {
    return step instanceof Step.Shell job
        ? List.of(job.script(), job.args(), job.env(), job.standIns())
        : ((Step.Sql) step).script().text();
  }
}
