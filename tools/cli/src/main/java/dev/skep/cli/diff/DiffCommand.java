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
import dev.skep.internal.hive.HiveVersion;
import dev.skep.yaml.internal.format.BadFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi.Style;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    description =
        "Runs the scripts of YAML tests on two Hives, and prints what differs. In a table of"
            + " differences, the rows of --from are the expected ones.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Rows were compared, and nothing differs.",
      "1:Something differs.",
      "2:Bad usage, a bad file, a script that fails on both sides, or nothing to compare."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DiffCommand implements Callable<Integer> {

  private record Entry(Path file, String name, Future<Conclusion> conclusion) {}

  @Option(
      names = "--from",
      paramLabel = "VERSION",
      description = "The Hive to move from. By default 3.1.")
  String from = "3.1";

  @Option(
      names = "--to",
      paramLabel = "VERSION",
      description = "The Hive to move to. By default 4.0.")
  String to = "4.0";

  @Mixin TestSelection selection;
  @Mixin HiveWorkers workers;
  @Mixin ShellOptions options;
  @Spec CommandSpec spec;

  @Override
  public Integer call() {
    // These threads only wait for the workers, and compare what they return.
    ExecutorService comparers =
        Executors.newFixedThreadPool(2 * Runtime.getRuntime().availableProcessors());
    try (Interruption unusedInterruption = new Interruption();
        HiveWorkers unusedWorkers = workers) {
      if (options.hive != null) {
        throw new UsageException("diff runs two Hives. Name them with --from and --to.");
      }
      options.check();
      workers.check();
      HiveVersion first = hive("--from", from);
      HiveVersion second = hive("--to", to);
      if (first.equals(second)) {
        throw new UsageException("--from and --to are both Hive " + first + ". Name two Hives.");
      }
      Terminal terminal = Terminal.of(spec.commandLine());
      List<Entry> entries = start(new HiveDiff(first, second, options, workers), comparers);
      if (entries.isEmpty()) {
        spec.commandLine().getErr().println(selection.whyNone());
        return ExitCode.MISUSED;
      }
      workers.expect(entries.stream().flatMap(entry -> Stream.of(first, second)).toList());
      return print(entries, terminal, "Hive " + first, "Hive " + second);
    } catch (InterruptedException e) {
      return ExitCode.FAILED;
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
    for (Path file : selection.files()) {
      try {
        for (TestRef test : selection.read(file, named -> {})) {
          entries.add(
              new Entry(file, test.name(), comparers.submit(() -> diff.conclude(test::read))));
        }
      } catch (BadFileException e) {
        Conclusion bad = Conclusion.bad(String.valueOf(e.getMessage()));
        entries.add(
            new Entry(file, "none of its tests can run", CompletableFuture.completedFuture(bad)));
      }
    }
    return entries;
  }

  private static int print(List<Entry> entries, Terminal terminal, String first, String second)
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
    } else if (counts.containsKey(Verdict.BAD) || counts.getOrDefault(Verdict.SAME, 0) == 0) {
      exitCode = ExitCode.MISUSED;
    }
    terminal.printSum(
        exitCode == ExitCode.PASSED,
        counts.entrySet().stream().map(sum -> sum.getValue() + " " + sum.getKey().inSum).toList(),
        ", from %s to %s".formatted(first, second)
            + (counts.containsKey(Verdict.DIFFERENT)
                ? "; \"expected\" is what " + first + " gives"
                : ""));
    return exitCode;
  }
}
