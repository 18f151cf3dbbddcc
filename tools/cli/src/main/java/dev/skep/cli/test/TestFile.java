package dev.skep.cli.test;

import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Outcome.Problem;
import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.suite.TestSelection;
import dev.skep.cli.worker.JobResult;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Remembers how each of one file's tests ended, and which files it depends on. */
final class TestFile {

  /**
   * The latest outcome of a test, and the files that it depends on.
   *
   * @param named those that its file and the command line name
   * @param read those that a worker has read for it, such as imports
   */
  private record TestState(Outcome outcome, Set<Path> named, Set<Path> read) {
    boolean dependsOn(Set<Path> changed) {
      return !Collections.disjoint(named, changed) || !Collections.disjoint(read, changed);
    }
  }

  /** Stands for the file itself, if it cannot be read. No test has an empty name. */
  private static final String WHOLE_FILE = "";

  private final Path file;
  private final List<Path> jars;
  private final Watcher watcher;

  private Map<String, TestState> tests = Map.of();

  /** Describes a file that has not been read yet, whose tests all use these jars. */
  TestFile(Path file, List<Path> jars, Watcher watcher) {
    this.file = file;
    this.jars = jars;
    this.watcher = watcher;
  }

  /** The latest outcome of each test. */
  List<Outcome> outcomes() {
    return tests.values().stream().map(TestState::outcome).toList();
  }

  /** The latest outcome of one of the tests that {@link #read} returned. */
  Outcome outcome(TestRef test) {
    return stateOf(test).outcome();
  }

  /** Why the file could not be read the last time. */
  Optional<Outcome> fault() {
    return Optional.ofNullable(tests.get(WHOLE_FILE)).map(TestState::outcome);
  }

  boolean dependsOn(Set<Path> changed) {
    return changed.contains(file)
        || tests.values().stream().anyMatch(state -> state.dependsOn(changed));
  }

  /** Reads the file, and returns the tests that have not run yet or depend on a changed file. */
  List<TestRef> read(TestSelection selection, Set<Path> changed) {
    Map<String, TestState> earlier = tests;
    tests = new LinkedHashMap<>();
    Set<Path> named = watched(List.of(file));
    List<TestRef> due = new ArrayList<>();
    try {
      for (YamlTest test : selection.tests(file, path -> named.addAll(watched(List.of(path))))) {
        TestState state = earlier.get(test.name());
        if (state == null || state.dependsOn(changed)) {
          Set<Path> files = watched(List.of(file));
          files.addAll(watched(jars));
          files.addAll(watched(test.sources()));
          // A worker that is lost cannot say what it has read, so the earlier files stay for now.
          Set<Path> read = state == null ? Set.of() : state.read();
          state = new TestState(Outcome.notRun(file, test), files, read);
          due.add(selection.refTo(file, test));
        }
        tests.put(test.name(), state);
      }
    } catch (BadFileException e) {
      tests.put(WHOLE_FILE, new TestState(Outcome.badFile(file, e), named, Set.of()));
    }
    return due;
  }

  /** Takes the result of one of the tests that {@link #read} returned. */
  Outcome finish(TestRef test, JobResult<TestJob.Answer> result) {
    TestState before = stateOf(test);
    Set<Path> read = before.read();
    Problem problem;
    String hive = "";
    if (result instanceof JobResult.Done<TestJob.Answer> done) {
      problem = done.value().problem();
      hive = done.value().hive();
      done.value().filesRead().forEach(watcher::add);
      read = done.value().filesRead().keySet();
    } else {
      JobResult.Lost<?> lost = (JobResult.Lost<?>) result;
      problem =
          new Problem(Verdict.FAILED, lost.timedOut() ? "timeout" : "crash", false, lost.cause());
    }
    Outcome outcome = new Outcome(file, test.name(), result.time(), problem, result.output(), hive);
    tests.put(test.name(), new TestState(outcome, before.named(), read));
    return outcome;
  }

  private TestState stateOf(TestRef test) {
    return Objects.requireNonNull(tests.get(test.name()));
  }

  private Set<Path> watched(Collection<Path> files) {
    Set<Path> absolute = new HashSet<>();
    files.forEach(path -> absolute.add(path.toAbsolutePath().normalize()));
    absolute.forEach(watcher::add);
    return absolute;
  }
}
