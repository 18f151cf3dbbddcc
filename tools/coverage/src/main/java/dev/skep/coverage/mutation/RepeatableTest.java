package dev.skep.coverage.mutation;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.shell.StatementListener;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A test, in YAML or in Java, that a worker can run any number of times. Copies are equal. */
public interface RepeatableTest extends Serializable {

  /** The file or class that has it. */
  String source();

  String name();

  /** The Hive that it asks for, or null for the command's own. */
  default @Nullable HiveVersion hive() {
    return null;
  }

  /** Whether a change of these files, given by their real paths, may change what the test does. */
  default boolean dependsOn(Set<Path> files) {
    return false;
  }

  /** Runs it with a listener to each of its shells, and returns why it failed, if it did. */
  Optional<String> run(StatementListener listener);
}
