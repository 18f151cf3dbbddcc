package dev.skep.cli.init;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.internal.settings.Secrets;
import dev.skep.internal.settings.Setting;
import dev.skep.script.Script;
import dev.skep.table.internal.value.ValueText;
import dev.skep.yaml.internal.format.TestFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "init",
    description = "Writes a first test for a script. It never overwrites a file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class InitCommand implements Runnable {

  /** Enough that a coin is unlikely to fall the same way in all. */
  private static final int RANDOM_RUNS = 12;

  @Parameters(paramLabel = "SCRIPT", description = "The script to test.")
  Path script;

  @Option(
      names = "--setup",
      paramLabel = "SCRIPT",
      description = "A script that creates its tables. By default, those nearby that do.")
  List<Path> setup = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write. By default, NAME.skep.yaml beside the script.")
  @Nullable Path output;

  @Mixin ShellOptions options;
  @Spec CommandSpec spec;

  @Override
  public void run() {
    options.check();
    Script read = ShellOptions.read(script);
    List<Script> setupScripts = setup.stream().map(ShellOptions::read).toList();
    Path file = target();
    options.settings.putIfAbsent(Setting.CLOCK.key(), ValueText.plain(MadeUpValues.NOW));
    if (!options.settings.getOrDefault(Setting.JDBC_URL.key(), "").isEmpty()) {
      throw new UsageException(
          "'init' runs the script many times on made-up rows, and so takes no cluster.");
    }
    removeLogins(options.variables);
    removeLogins(options.settings);
    Survey survey = Survey.of(read, setupScripts, options);
    PrintWriter out = spec.commandLine().getOut();
    survey.warnings().forEach(out::println);

    RowPlan plan = new RowPlan(survey);
    Rehearsal first = plan.rehearse(true);
    if (first.failure().isPresent()) {
      throw new IllegalStateException(
          first.failure().get()
              + "\nThe script fails on the rows that were made up for it, so no test is written.");
    }
    List<Rehearsal> others =
        Stream.generate(() -> plan.rehearse(false))
            .limit(first.isRandom() ? RANDOM_RUNS : 1)
            .toList();
    RecordedOutput expected = new RecordedOutput(first, others);
    try {
      Files.writeString(
          file, new FirstTest(survey, options, file, plan.groups(), expected).toYaml(), CREATE_NEW);
    } catch (IOException e) {
      throw new UsageException("Cannot write " + file + ": " + e);
    }
    expected.notes().forEach(out::println);
    printSummary(file, plan, first, out);
  }

  private static void printSummary(Path file, RowPlan plan, Rehearsal first, PrintWriter out) {
    plan.firstFailure()
        .map(failure -> "Left out rows on which the script fails, as with:\n" + failure.indent(2))
        .ifPresent(note -> note.lines().forEach(out::println));
    for (String output : first.outputs().keySet()) {
      if (!first.filledOutputs().contains(output)) {
        String name = output.equals(Rehearsal.RESULT) ? "the script's result" : output;
        out.println("Found no rows that come through to " + name + ". Put in your own.");
      }
    }
    int rows = plan.groups().stream().mapToInt(group -> group.rows().size()).sum();
    out.println(
        "Wrote %s. Its made-up rows, %s in all, meet %s of the script's %s rules of coverage."
            .formatted(file, rows, first.met().size(), first.rules().size()));
    out.println(
        "It expects what the script gives today, right or wrong. Review that, and run 'skep test'.");
  }

  private Path target() {
    String stem = String.valueOf(script.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    Path file = output == null ? script.resolveSibling(stem + TestFiles.SUFFIX) : output;
    if (Files.exists(file, NOFOLLOW_LINKS)) {
      throw new UsageException(file + " exists already. Name another file with --output.");
    }
    if (!TestFiles.isTest(file)) {
      throw new UsageException("The name of a test file must end in " + TestFiles.SUFFIX);
    }
    if (!Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
      throw new UsageException("There is no folder " + file.getParent());
    }
    return file;
  }

  /** The test is meant to be committed. A variable that the script needs is then guessed. */
  private static void removeLogins(Map<String, String> given) {
    given
        .entrySet()
        .removeIf(
            one ->
                one.getKey().startsWith("skep.jdbc") || Secrets.isIn(one.getKey(), one.getValue()));
  }
}
