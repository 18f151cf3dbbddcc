package dev.skep.cli.test;

import static java.util.stream.Collectors.joining;

import dev.skep.cli.options.ExitCode;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.JUnitXml;
import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.cli.report.Progress;
import dev.skep.internal.shell.TestPlan;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.TestFiles;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "test",
    description = "Runs the tests in *.skep.yaml files.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:All tests passed.",
      "1:A test failed.",
      "2:Bad usage, a bad file, or no tests found."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TestCommand implements Callable<Integer> {

  @Parameters(
      paramLabel = "PATH",
      defaultValue = ".",
      description = "Test files, or folders to search. By default, this folder.")
  List<Path> paths;

  @Option(
      names = {"-k", "--filter"},
      paramLabel = "TEXT",
      description = "Runs only the tests with TEXT in their name, in any letter case.")
  String filter = "";

  @Option(
      names = {"-w", "--watch"},
      description = "Stays running, and reruns the tests that a saved file affects.")
  boolean watch;

  @Option(names = "--junit-xml", paramLabel = "FILE", description = "Writes a JUnit XML report.")
  @Nullable Path report;

  @Mixin ShellOptions options;
  @Spec CommandSpec spec;

  private final Map<Path, TestFile> files = new LinkedHashMap<>();

  @Override
  public Integer call() throws InterruptedException {
    options.check();
    if (report != null && !report.toString().toLowerCase(Locale.ROOT).endsWith(".xml")) {
      throw new UsageException(
          "--junit-xml would write to %s. Give it a name that ends in .xml.".formatted(report));
    }
    List<Path> found;
    try {
      found = paths.stream().flatMap(path -> TestFiles.find(path).stream()).toList();
    } catch (BadFileException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
    if (watch) {
      watch(found);
    }
    found.forEach(file -> add(file, read -> {}));
    return run(List.copyOf(files.values()), Set.of());
  }

  /** Ends only when it is interrupted. */
  private void watch(List<Path> found) throws InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    TestPlan.warmUp();
    Watcher watcher = new Watcher(this::search);
    found.forEach(file -> add(file, watcher::add));
    run(List.copyOf(files.values()), Set.of());
    out.println("Watching for changes. Ctrl-C stops.");
    while (true) {
      Set<Path> changed = watcher.awaitChanges();
      files.keySet().removeIf(file -> changed.contains(file) && !Files.exists(file));
      changed.stream()
          .filter(file -> TestFiles.isTest(file) && Files.exists(file))
          .forEach(file -> add(file, watcher::add));
      out.println();
      out.println(
          changed.stream().map(TestFiles::nameOf).sorted().collect(joining(", ", "Changed: ", "")));
      run(files.values().stream().filter(file -> file.dependsOn(changed)).toList(), changed);
    }
  }

  private List<Path> search() {
    List<Path> found = new ArrayList<>();
    for (Path path : paths) {
      try {
        found.addAll(TestFiles.find(path));
      } catch (BadFileException ignored) {
        // It was there at the start, and an editor or a checkout may bring it back.
      }
    }
    return found;
  }

  private void add(Path file, Consumer<Path> onFile) {
    files.putIfAbsent(file, new TestFile(file, this::isChosen, options, onFile));
  }

  private boolean isChosen(String name) {
    return name.toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT));
  }

  private int run(List<TestFile> affected, Set<Path> changed) {
    Progress progress =
        new Progress(
            spec.commandLine().getOut(), spec.commandLine().getColorScheme().ansi().enabled());
    affected.forEach(file -> file.run(changed, progress));
    List<Outcome> all = files.values().stream().flatMap(file -> file.outcomes().stream()).toList();
    if (all.isEmpty()) {
      spec.commandLine().getErr().println(nothingFound());
    } else {
      progress.end(all);
    }
    if (report != null) {
      JUnitXml.write(all, report);
    }
    List<Verdict> verdicts = all.stream().map(Outcome::verdict).toList();
    if (all.isEmpty() || verdicts.contains(Verdict.BAD_FILE)) {
      return ExitCode.MISUSED;
    }
    return verdicts.contains(Verdict.FAILED) ? ExitCode.FAILED : ExitCode.PASSED;
  }

  private String nothingFound() {
    if (!files.isEmpty()) {
      return "No tests found: none has '" + filter + "' in its name.";
    }
    return "No tests found: there is no *%s file in %s. 'skep init SCRIPT' writes one."
        .formatted(
            TestFiles.SUFFIX,
            paths.stream()
                .map(path -> path.toAbsolutePath().normalize().toString())
                .collect(joining(", ")));
  }
}
