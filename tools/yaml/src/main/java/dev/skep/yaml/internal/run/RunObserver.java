package dev.skep.yaml.internal.run;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import java.util.Set;

/**
 * Watches a {@link TestRun}. The commands differ in their observers: {@code test} compares with
 * {@code expect}, {@code diff} records what happened, and so on. By default, each method does
 * nothing.
 *
 * <p>To change a statement, or what Hive does with it, pass a {@link
 * dev.skep.internal.shell.StatementListener} to the shell's builder instead.
 */
public interface RunObserver {

  /**
   * A statement of the run.
   *
   * @param isSetUp whether it is from a setup script, and not from a script under test
   */
  record Step(TestRun run, Statement statement, HiveStatement classified, boolean isSetUp) {}

  /**
   * Whether this observer is told of the setup scripts' statements too. They then run again for
   * each test, and cannot be shared with other tests.
   */
  default boolean watchesSetUp() {
    return false;
  }

  /** The names of CTEs and subqueries that this observer will ask {@link TestRun#named} for. */
  default Set<String> wantedQueries() {
    return Set.of();
  }

  /** The setup has run and the given rows are written. The scripts under test come next. */
  default void started(TestRun run) {}

  /** A statement is about to run. */
  default void before(Step step) {}

  /** A statement has run. Its result has no columns if it returns no rows. */
  default void after(Step step, Table result) {}

  /** A statement has failed. Returns true to make the script go on with the next statement. */
  default boolean failed(Step step, ScriptException failure) {
    return false;
  }

  /** The scripts have stopped at an error that the test does not expect. The run ends with it. */
  default void stopped(TestRun run, ScriptException failure) {}

  /** The scripts have run to their end, or to an error in a test that expects one. */
  default void finished(TestRun run) {}
}
