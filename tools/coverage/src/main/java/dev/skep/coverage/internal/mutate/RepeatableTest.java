package dev.skep.coverage.internal.mutate;

import dev.skep.sql.internal.query.Listening;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.KeptStates;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.Function;

/** A test, in YAML or in Java, that a worker can run any number of times. Copies are equal. */
public interface RepeatableTest extends Serializable {

  /** The file or class that has it. */
  String source();

  String name();

  /** Runs it, and returns why it failed, if it did. */
  Optional<String> run();

  /** Runs it with a listener for each of its shells. */
  default Optional<String> run(Function<TestPlan, StatementListener> listeners) {
    // The JUnit 4 rule would keep a class fixture that was made with another mutant, or none.
    KeptStates.release();
    return Listening.during(
        plan -> {
          if (!Setting.JDBC_URL.in(plan.settings()::get).isEmpty()) {
            throw new IllegalStateException(
                "Mutation testing runs wrong SQL on purpose, so it refuses a real cluster. Leave out %s."
                    .formatted(Setting.JDBC_URL));
          }
          return listeners.apply(plan);
        },
        this::run);
  }
}
