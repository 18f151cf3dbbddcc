package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Statement;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows the statements of one test. By default, each method changes nothing. Skep's tools pass
 * their listeners to the shell's builder.
 */
public interface StatementListener {

  /** A service that listens to the tests whose builder is made by JUnit, and not by a tool. */
  interface Provider {
    Optional<StatementListener> listenTo(TestPlan plan);
  }

  /**
   * A shell is about to be leased for this plan. Called first, and again for each shell that starts
   * from a fixture of this one.
   */
  default void planned(TestPlan plan) {}

  /** Returns the test's sandbox, which {@code usual} leases. */
  default Sandbox lease(Supplier<Sandbox> usual) {
    return usual.get();
  }

  /** Returns how long the test may take, where null is as long as it likes. */
  default @Nullable Duration limit(@Nullable Duration usual) {
    return usual;
  }

  /** The session is open, and no script has run yet. */
  default void started(TestSession session) {}

  /** The setup scripts have run, so the scripts that follow are under test. */
  default void setUpEnded() {}

  /** A script has come to this statement. Returns the statement to go on with. */
  default Statement reached(Statement statement) {
    return statement;
  }

  /** Runs a statement by calling {@code hive}. It need not be one that a script has reached. */
  default Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
    return hive.get();
  }

  /** A statement or an import in a script has failed. Returns true to make the script go on. */
  default boolean goesOnAfter(Statement statement, Failure failure) {
    return false;
  }

  /**
   * Whether this listener lets the test start from the state that the same set-up left in an
   * earlier test. It is then not told of that set-up's statements, and must not change them.
   */
  default boolean sharesSetUp() {
    return false;
  }

  /**
   * Whether later tests may start from the state that this test's set-up leaves. A listener that
   * shares set-up, but changes the statements that still run or their settings, returns false.
   */
  default boolean recordsSetUp() {
    return true;
  }

  /**
   * The test is about to start from the state of an earlier test's set-up, which was {@link
   * #recorded} then. Returns false to be offered an earlier state, or to have the set-up run.
   */
  default boolean startsFrom(Snapshot setUp) {
    return true;
  }

  /** Later tests may start from the state that this one has now. */
  default void recorded(Snapshot snapshot) {}

  /** The test is over, whatever its verdict, and its sandbox is closed. */
  default void ended() {}

  /** The test has ended and passed. A listener may run it again, and fails it by throwing. */
  default void passed(Rerun test) {}
}
