package dev.skep.cli.init;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.stream.Collectors.joining;

import dev.skep.cli.init.model.ScriptModel;
import dev.skep.cli.init.rows.Example;
import dev.skep.cli.init.rows.MadeUpRows;
import dev.skep.cli.launch.Launcher;
import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.project.ProjectDraft;
import dev.skep.internal.settings.Secrets;
import dev.skep.internal.settings.Setting;
import dev.skep.script.Script;
import dev.skep.sql.internal.text.Printing;
import dev.skep.yaml.internal.format.Project;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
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
    description =
        "Writes first tests for a script, or with no script a skep.yaml. It never overwrites a file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class InitCommand implements Callable<Integer> {

  /** Running every test of a long script in full would take time in the square of its length. */
  private static final int WHOLE_RUNS = 12;

  @Parameters(paramLabel = "SCRIPT", arity = "0..1", description = "The script to test.")
  @Nullable Path script;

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

  private final Set<String> said = new HashSet<>();

  @Override
  public Integer call() {
    options.check();
    if (script != null) {
      writeTests(ShellOptions.read(script), target(script));
      return ExitCode.PASSED;
    } else if (spec.commandLine().getParseResult().matchedOptions().stream()
        .anyMatch(option -> !option.longestName().equals("--hive"))) {
      throw new UsageException(
          "With no script, 'init' writes a skep.yaml and takes none of these options.");
    }
    Launcher.require(options.hiveVersion());
    return ProjectDraft.write(Path.of(""), spec.commandLine().getOut());
  }

  private void writeTests(Script read, Path file) {
    // The file repeats the options, so the project is read as 'skep test' will read it.
    Project project = new Projects().of(file);
    Launcher.require(options.hive == null ? project.hive().orElse(null) : options.hiveVersion());
    YamlTest defaults = project.testOf(read);
    if (Stream.of(options.settings, defaults.settings())
        .anyMatch(settings -> !settings.getOrDefault(Setting.JDBC_URL.key(), "").isEmpty())) {
      throw new UsageException(
          "'init' runs the script many times on made-up rows, and so takes no cluster.");
    }
    removeLogins(options.variables);
    removeLogins(options.settings);
    FileHeader header = new FileHeader(file, read, options, defaults);
    setup.forEach(one -> header.setup.add(ShellOptions.read(one)));
    new SetupFinder(header, this::say).complete();
    List<String> tests = tests(header);
    write(file, header.text() + String.join("\n", tests));
    say(
        "Wrote %s, with %s."
            .formatted(file, tests.size() == 1 ? "1 test" : tests.size() + " tests"));
    say(
        "They expect what the script gives today, right or wrong. Review that, and run 'skep test'.");
  }

  private List<String> tests(FileHeader header) {
    ScriptModel model = new ScriptModel();
    TestRecorder recorder = new TestRecorder(header, model, this::say);
    if (model.outputs().isEmpty()) {
      throw new UsageException(
          header.script.name() + " writes no table and returns no rows to expect.");
    }
    say("Making up rows...");
    MadeUpRows rows = MadeUpRows.of(model);
    List<String> tests = new ArrayList<>();
    List<Example> examples = rows.examples();
    for (int i = 0; i < examples.size(); i++) {
      say("Recording %s of %s: %s".formatted(i + 1, examples.size(), examples.get(i).name()));
      recorder.record(examples.get(i), i < WHOLE_RUNS).ifPresent(tests::add);
    }
    List<String> gaps = new ArrayList<>();
    model
        .notUnderstood()
        .forEach(place -> gaps.add(place + ": cannot make up rows for this statement"));
    List<String> untested =
        model.outputs().stream().filter(one -> !recorder.hasTested(one)).toList();
    if (!untested.isEmpty()) {
      gaps.addAll(rows.obstacles());
      String names =
          untested.stream()
              .map(one -> one.isEmpty() ? "the script's result" : one)
              .collect(joining(", "));
      gaps.add("No made-up row gives a value that a test could expect in " + names + ".");
    }
    if (tests.isEmpty()) {
      throw new IllegalStateException(String.join("\n", gaps) + "\nSo no test is written.");
    }
    gaps.forEach(this::say);
    if (!recorder.emptyColumns().isEmpty()) {
      say("Found no rows that give a value to " + String.join(", ", recorder.emptyColumns()) + ".");
    }
    return tests;
  }

  /** Prints a line at once, and only once. */
  private void say(String line) {
    if (said.add(line)) {
      line.lines().map(Printing::printable).forEach(spec.commandLine().getOut()::println);
      spec.commandLine().getOut().flush();
    }
  }

  private static void write(Path file, String text) {
    try {
      Files.writeString(file, text, CREATE_NEW);
    } catch (IOException e) {
      if (!(e instanceof FileAlreadyExistsException)) {
        boolean unused = file.toFile().delete();
      }
      throw new UsageException("Cannot write " + file + ": " + e);
    }
  }

  private Path target(Path script) {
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
