package dev.skep.coverage.internal.mutate;

import java.io.Serializable;
import java.util.Optional;

/** A test, in YAML or in Java, that a worker can run any number of times. Copies are equal. */
public interface RepeatableTest extends Serializable {

  /** The file or class that has it. */
  String source();

  String name();

  /** Runs it, and returns why it failed, if it did. */
  Optional<String> run();
}
