package dev.skep.cli.test;

import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Progress;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs one file's tests, and remembers how each ended and which files it depends on. */
final class TestFile {

  private record Run(Outcome outcome, Set<Path> dependencies) {}

  private final Path file;
  private final Predicate<String> filter;
  private final ShellOptions options;
  private final Consumer<Path> onFile;
  private Map<String, Run> runs = Map.of();

  /**
   * Describes a file that has not been read yet.
   *
   * @param filter chooses tests by their name
   * @param onFile is told each file that a test depends on, before it is read
   */
  TestFile(Path file, Predicate<String> filter, ShellOptions options, Consumer<Path> onFile) {
    this.file = file;
    this.filter = filter;
    this.options = options;
    this.onFile = onFile;
  }

  /** The latest outcome of each test. */
  List<Outcome> outcomes() {
    return runs.values().stream().map(Run::outcome).toList();
  }

  boolean dependsOn(Set<Path> changed) {
    return changed.contains(file) || runs.values().stream().anyMatch(run -> isStale(run, changed));
  }

  /** Reads the file, and runs the tests that have not run yet or depend on a changed file. */
  void run(Set<Path> changed, Progress progress) {
    Map<String, Run> earlier = runs;
    runs = new LinkedHashMap<>();
    for (YamlTest test : read(progress)) {
      if (filter.test(test.name())) {
        Run run = earlier.get(test.name());
        if (run == null || isStale(run, changed)) {
          progress.begin(file);
          run = run(test);
          progress.add(run.outcome());
        }
        runs.put(test.name(), run);
      }
    }
  }

  private List<YamlTest> read(Progress progress) {
    Set<Path> named = new HashSet<>();
    try {
      return TestReader.read(file, collector(named));
    } catch (BadFileException e) {
      Outcome outcome = new Outcome(file, TestFiles.nameOf(file), Duration.ZERO, e);
      // No test has an empty name.
      runs.put("", new Run(outcome, named));
      progress.add(outcome);
      return List.of();
    }
  }

  private Run run(YamlTest test) {
    Set<Path> dependencies = Collections.synchronizedSet(new HashSet<>());
    Consumer<Path> collector = collector(dependencies);
    test.sources().forEach(collector);
    options.jars.forEach(collector);
    long start = System.nanoTime();
    Throwable failure = null;
    try {
      TestRun.run(test, options.builderWithoutJars().onFileRead(collector), options.jars);
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      failure = e;
    }
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    return new Run(new Outcome(file, test.name(), time, failure), dependencies);
  }

  /** Everything depends on the test file itself. */
  private Consumer<Path> collector(Set<Path> dependencies) {
    Consumer<Path> both = onFile.andThen(dependencies::add);
    both.accept(file);
    return path -> both.accept(path.toAbsolutePath().normalize());
  }

  private static boolean isStale(Run run, Set<Path> changed) {
    return !Collections.disjoint(run.dependencies(), changed);
  }
}
