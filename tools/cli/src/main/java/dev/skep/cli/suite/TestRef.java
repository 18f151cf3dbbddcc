package dev.skep.cli.suite;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names a YAML test to a worker, which reads the file for itself.
 *
 * @param hive the version that the test asks for, if it does
 * @param sources the files that it names
 * @param reading the same for all tests that were found by one reading of one file
 */
public record TestRef(
    Path file, String name, @Nullable HiveVersion hive, Set<Path> sources, long reading)
    implements Serializable {

  private static final Map<String, YamlTest> LAST_FILE = new HashMap<>();
  private static long lastReading = -1;

  /** Returns the test. Tests come in the order of their files, so the last file is kept. */
  public YamlTest read() {
    synchronized (LAST_FILE) {
      if (reading != lastReading) {
        lastReading = -1;
        LAST_FILE.clear();
        TestReader.read(file, named -> {}).forEach(test -> LAST_FILE.put(test.name(), test));
        lastReading = reading;
      }
      YamlTest test = LAST_FILE.get(name);
      if (test == null) {
        throw new IllegalStateException(
            TestFiles.nameOf(file) + " has changed during the run, and no longer has this test.");
      }
      return test;
    }
  }
}
