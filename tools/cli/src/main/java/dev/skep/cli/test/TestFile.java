package dev.skep.cli.test;

import dev.skep.cli.launch.Launcher;
import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Outcome.Problem;
import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.suite.TestSelection;
import dev.skep.cli.worker.JobResult;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Remembers how each of one file's tests ended, and which files it depends on. */
final class TestFile {

  private record Known(Outcome outcome, Set<Path> dependencies) {}

  /** Stands for the file itself, if it cannot be read. No test has an empty name. */
  private static final String WHOLE_FILE = "";

  private final Path file;
  private final List<Path> jars;
  private final Watcher watcher;
  private final Map<String, Set<Path>> sources = new HashMap<>();
  private Map<String, Known> tests = Map.of();

  /** Describes a file that has not been read yet, whose tests all use these jars. */
  TestFile(Path file, List<Path> jars, Watcher watcher) {
    this.file = file;
    this.jars = jars;
    this.watcher = watcher;
  }

  /** The latest outcome of each test. */
  List<Outcome> outcomes() {
    return tests.values().stream().map(Known::outcome).toList();
  }

  /** The latest outcome of one of the tests that {@link #read} returned. */
  Outcome outcome(TestRef test) {
    return Objects.requireNonNull(tests.get(test.name())).outcome();
  }

  static HiveVersion hiveOf(TestRef test) {
    return test.hive() == null ? Launcher.defaultHive() : test.hive();
  }

  /** Why the file could not be read the last time. */
  Optional<Outcome> fault() {
    return Optional.ofNullable(tests.get(WHOLE_FILE)).map(Known::outcome);
  }

  boolean dependsOn(Set<Path> changed) {
    return changed.contains(file)
        || tests.values().stream().anyMatch(known -> isStale(known, changed));
  }

  /** Reads the file, and returns the tests that have not run yet or depend on a changed file. */
  List<TestRef> read(TestSelection selection, Set<Path> changed) {
    Map<String, Known> earlier = tests;
    tests = new LinkedHashMap<>();
    Set<Path> named = watched(List.of(file));
    List<TestRef> due = new ArrayList<>();
    try {
      for (YamlTest test : selection.tests(file, path -> named.addAll(watched(List.of(path))))) {
        Known known = earlier.get(test.name());
        if (known == null || isStale(known, changed)) {
          TestRef ref = selection.refTo(file, test);
          sources.put(test.name(), test.sources());
          // A worker that is lost cannot say what it has read, so the earlier files stay for now.
          Set<Path> dependencies = dependenciesOf(ref);
          dependencies.addAll(known == null ? Set.of() : known.dependencies());
          String skip = test.skip();
          known =
              new Known(
                  skip == null
                      ? Outcome.notFinished(file, test.name(), hiveOf(ref))
                      : Outcome.skipped(file, test.name(), skip, hiveOf(ref)),
                  dependencies);
          due.add(ref);
        }
        tests.put(test.name(), known);
      }
    } catch (BadFileException e) {
      tests.put(WHOLE_FILE, new Known(Outcome.badFile(file, e), named));
    }
    return due;
  }

  /** Takes the result of one of the tests that {@link #read} returned. */
  Outcome finish(TestRef test, JobResult<TestJob.Answer> result) {
    Set<Path> dependencies = dependenciesOf(test);
    Problem problem;
    if (result instanceof JobResult.Done<TestJob.Answer> done) {
      problem = done.value().problem();
      done.value().filesRead().forEach(watcher::add);
      dependencies.addAll(done.value().filesRead().keySet());
    } else {
      JobResult.Lost<?> lost = (JobResult.Lost<?>) result;
      problem =
          new Problem(Verdict.FAILED, lost.timedOut() ? "timeout" : "crash", false, lost.cause());
      Optional.ofNullable(tests.get(test.name()))
          .map(Known::dependencies)
          .ifPresent(dependencies::addAll);
    }
    Outcome outcome =
        new Outcome(file, test.name(), result.time(), problem, result.output(), hiveOf(test));
    tests.put(test.name(), new Known(outcome, dependencies));
    return outcome;
  }

  private Set<Path> dependenciesOf(TestRef test) {
    Set<Path> dependencies = watched(sources.getOrDefault(test.name(), Set.of()));
    dependencies.addAll(watched(jars));
    dependencies.add(file);
    return dependencies;
  }

  private Set<Path> watched(Collection<Path> files) {
    Set<Path> absolute = new HashSet<>();
    files.forEach(path -> absolute.add(path.toAbsolutePath().normalize()));
    absolute.forEach(watcher::add);
    return absolute;
  }

  private static boolean isStale(Known known, Set<Path> changed) {
    return !Collections.disjoint(known.dependencies(), changed);
  }
}
