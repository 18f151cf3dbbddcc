package dev.skep.internal.sandbox;

import dev.skep.internal.sql.HiveStatement;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;

/**
 * One test's lease on Hive. Nothing done through it is visible to the next lease.
 *
 * <p>Any thread may call it. A caller that is interrupted while it waits for Hive gets an unchecked
 * exception with its interrupt flag set, and the work is cancelled.
 */
public interface Sandbox extends AutoCloseable {

  /** The test's own folder, which exists from the start of the lease. */
  Path folder();

  /**
   * Opens the session. Called at most once, and before every method below except {@link #close}. A
   * sandbox that starts from a snapshot is given only what the test adds, which wins over the
   * snapshot.
   *
   * @param settings Hive's settings and Skep's own ({@code skep.*}), stored unexpanded
   * @param variables the {@code hivevar} variables
   */
  void start(Map<String, String> settings, Map<String, String> variables);

  /** Decides what a statement with no closing semicolon is, by the session's present settings. */
  HiveStatement classify(String text);

  /**
   * Runs one statement, and fetches its rows.
   *
   * @throws StatementException if Hive refuses the statement or fails to run it
   */
  Result execute(HiveStatement statement);

  /**
   * Finds a table to write to. The names may be in any letter case.
   *
   * @throws IllegalArgumentException if there is no such table, or it cannot take rows
   */
  WritableTable table(String database, String table);

  /** Replaces the variables that the session knows now, and leaves the others as they are. */
  String substitute(String text);

  /** A new JDBC connection onto this session, which is closed with the lease at the latest. */
  Connection connection();

  /**
   * Records tables, files and session state as they are now, for later leases to start from.
   *
   * @throws IllegalStateException if no other session can be brought to this one's state
   */
  Snapshot snapshot();

  /** Ends the lease, cancelling whatever still runs. Closing again does nothing. */
  @Override
  void close();
}
