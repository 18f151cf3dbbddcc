package dev.skep.cli.suite;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.yaml.internal.format.Overrides;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Names a YAML test to a worker, which reads the file for itself.
 *
 * @param hive the version that the test asks for, if it does
 */
public record TestRef(Path file, String name, @Nullable HiveVersion hive, Reading reading)
    implements Serializable {

  /**
   * Counts the times that the command has read the test files, as it does anew in watch mode. A
   * worker keeps the projects that it has read until the number changes.
   *
   * @param overrides what the command line gives
   */
  public record Reading(long number, Overrides overrides) implements Serializable {
    private static final AtomicLong COUNT = new AtomicLong();

    public static Reading next(Overrides overrides) {
      return new Reading(COUNT.incrementAndGet(), overrides);
    }
  }

  private static final Map<String, YamlTest> LAST_TESTS = new HashMap<>();
  private static Projects projects = new Projects();
  private static @Nullable Reading lastReading;
  private static @Nullable Path lastFile;

  /** Returns the test. Tests come in the order of their files, so the last file is kept. */
  public YamlTest read() {
    synchronized (LAST_TESTS) {
      if (!reading.equals(lastReading)) {
        projects = new Projects(reading.overrides(), named -> {});
        lastReading = reading;
        lastFile = null;
      }
      if (!file.equals(lastFile)) {
        lastFile = null;
        LAST_TESTS.clear();
        TestReader.read(file, projects.of(file), named -> {})
            .forEach(test -> LAST_TESTS.put(test.name(), test));
        lastFile = file;
      }
      YamlTest test = LAST_TESTS.get(name);
      if (test == null) {
        throw new IllegalStateException(
            TestFiles.nameOf(file) + " has changed during the run, and no longer has this test.");
      }
      return test;
    }
  }
}
