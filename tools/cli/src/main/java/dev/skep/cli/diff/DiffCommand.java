package dev.skep.cli.diff;

import dev.skep.cli.diff.TestDiff.Conclusion;
import dev.skep.cli.diff.TestDiff.Kind;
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
import java.util.Collections;
import java.util.List;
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
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    description =
        "Runs the scripts of YAML tests on Hive 3.1 and 4.0, and prints what differs. In a table of"
            + " differences, 3.1's rows are the expected ones.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Nothing differs.",
      "1:Something differs.",
      "2:Bad usage, a bad file, a script that fails on both, or no tests found."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DiffCommand implements Callable<Integer> {

  private record Entry(Path file, String name, Future<Conclusion> conclusion) {}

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
      check();
      Terminal terminal = Terminal.of(spec.commandLine());
      List<Entry> entries = start(comparers);
      if (entries.isEmpty()) {
        spec.commandLine().getErr().println(selection.whyNone());
        return selection.hasMatches() ? ExitCode.PASSED : ExitCode.MISUSED;
      }
      return print(entries, terminal);
    } catch (InterruptedException e) {
      return ExitCode.FAILED;
    } finally {
      comparers.shutdownNow();
    }
  }

  private void check() {
    if (options.hive != null) {
      throw new UsageException("diff runs both Hives, so it takes no --hive.");
    }
    options.check();
    workers.check();
    if (!Stream.of(HiveVersion.values()).allMatch(workers::has)) {
      throw new UsageException(
          "diff needs both Hives, which only the launcher bin/skep can start.");
    }
  }

  private List<Entry> start(ExecutorService comparers) {
    List<Entry> entries = new ArrayList<>();
    for (Path file : selection.files()) {
      try {
        for (TestRef test : selection.read(file, named -> {})) {
          TestDiff diff = new TestDiff(test, options, workers);
          entries.add(new Entry(file, test.name(), comparers.submit(diff::conclude)));
        }
      } catch (BadFileException e) {
        Conclusion bad = new Conclusion(Kind.BAD, List.of(String.valueOf(e.getMessage())));
        entries.add(
            new Entry(file, "none of its tests can run", CompletableFuture.completedFuture(bad)));
      }
    }
    workers.expect(entries.stream().flatMap(entry -> Stream.of(HiveVersion.values())).toList());
    return entries;
  }

  private static int print(List<Entry> entries, Terminal terminal) throws InterruptedException {
    List<Future<Conclusion>> all = entries.stream().map(Entry::conclusion).toList();
    List<Kind> kinds = new ArrayList<>();
    for (Entry entry : entries) {
      terminal.printFile(entry.file());
      Conclusion conclusion = terminal.await(entry.conclusion(), all);
      kinds.add(conclusion.kind());
      terminal.println(
          switch (conclusion.kind()) {
                case SAME -> terminal.paint(Style.fg_green, "  same  ");
                case DIFFERENT -> terminal.paint(Style.fg_red, "  DIFF  ");
                case BAD -> terminal.paint(Style.fg_red, "  BAD   ");
              }
              + entry.name());
      conclusion.details().forEach(terminal::printDetail);
    }
    int different = Collections.frequency(kinds, Kind.DIFFERENT);
    int bad = Collections.frequency(kinds, Kind.BAD);
    List<String> counts =
        new ArrayList<>(List.of(Collections.frequency(kinds, Kind.SAME) + " the same"));
    if (different > 0) {
      counts.add(different + " different");
    }
    if (bad > 0) {
      counts.add(bad + " bad");
    }
    terminal.printSum(
        different + bad == 0,
        counts,
        different == 0 ? "" : "; \"expected\" is what Hive 3.1 gives");
    if (bad > 0) {
      return ExitCode.MISUSED;
    }
    return different > 0 ? ExitCode.FAILED : ExitCode.PASSED;
  }
}
