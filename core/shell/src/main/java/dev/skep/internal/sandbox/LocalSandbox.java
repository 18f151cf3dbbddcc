package dev.skep.internal.sandbox;

import dev.skep.internal.sql.HiveStatement;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.jspecify.annotations.Nullable;

/** What only a Hive inside this JVM can offer. */
public interface LocalSandbox extends Sandbox {

  /** Whether nothing has been written to the test's folder since an empty sandbox was leased. */
  boolean isUntouched();

  /**
   * Puts the tables and files of a snapshot in place, in a sandbox that is untouched and has not
   * started. The session then starts with only the test's own settings and variables, and repeats
   * the commands that the recorded session ran, such as {@code SET}.
   */
  void resume(Snapshot snapshot);

  /** The session's live configuration. */
  HiveConf conf();

  /** The database that the session is in. */
  String currentDatabase();

  /** A setting's value with any variables in it, or null. */
  default @Nullable String setting(String key) {
    return conf().getRaw(key);
  }

  /**
   * The local file at which Hive finds {@code location}, a path or a URI such as {@code hdfs://}.
   *
   * @throws IllegalArgumentException if that file is not inside {@link #folder()}
   */
  Path localFile(String location);

  /**
   * Compiles a statement and runs none of it. A statement that creates a table from a query creates
   * the table empty. The result has columns and no rows. Do not pass {@code EXPLAIN ANALYZE}, whose
   * query Hive runs while it compiles.
   *
   * @throws StatementException if Hive refuses the statement
   */
  Result compile(HiveStatement.Sql statement);

  /**
   * Sends all calls during {@code work} to a new session on the same tables and files. It has the
   * settings and variables that the lease started with, and ends with the work. It has nothing that
   * a script has done to this session, not even the set-up of a snapshot.
   */
  <T> T inNewSession(Supplier<T> work);

  /**
   * Makes new sessions start with this one's present database, settings, variables, jars and
   * temporary functions, such as those that a project's schema has defined.
   *
   * @throws IllegalStateException if this session has a temporary table
   */
  void startNewSessionsFromHere();

  /** Gives the present session exactly these {@code hivevar} variables, and no others. */
  void replaceVariables(Map<String, String> variables);

  /** Looks up a table or a view by its names in lower case. */
  Optional<TableDefinition> definition(String database, String table);

  /** Opens a loopback port for JDBC clients until the lease ends, and returns its URL. */
  String jdbcUrl();

  /** Opens a loopback port for metastore clients until the lease ends, and returns its URI. */
  String metastoreUri();

  /** What Hive has logged during this lease. */
  String log();

  /** Makes {@link #close} move the folder aside instead of deleting it, and returns where to. */
  Path keepFolder();

  /**
   * Returns {@code sandbox} as a local one.
   *
   * @throws UnsupportedOperationException if it is on a cluster, naming {@code feature}
   */
  static LocalSandbox require(Sandbox sandbox, String feature, String advice) {
    if (sandbox instanceof LocalSandbox local) {
      return local;
    }
    throw new UnsupportedOperationException(
        "%s cannot work on a cluster, and this test runs on %s. %s."
            .formatted(feature, sandbox, advice));
  }
}
