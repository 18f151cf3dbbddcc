package com.klarna.hiverunner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.klarna.hiverunner.config.HiveRunnerConfig;
import com.klarna.hiverunner.data.InsertIntoTable;
import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.internal.shell.Job;
import dev.skep.internal.shell.JobOutcome;
import dev.skep.internal.shell.StatementListener;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import java.io.File;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.conf.HiveConf;
import org.jspecify.annotations.Nullable;

/**
 * One test's way to Hive. Nothing done through it is visible to the next test.
 *
 * <p>Settings, setup scripts and resources come before {@link #start()}, and statements after it. A
 * call at the wrong time throws {@link IllegalStateException}. A statement that fails throws {@link
 * IllegalArgumentException}, with its file and line. Files are read as UTF-8 unless a charset is
 * given. No argument may be null.
 */
public interface HiveShell extends AutoCloseable {

  /**
   * Describes a shell for use without annotations, beginning from the system properties.
   *
   * <pre>{@code
   * try (HiveShell shell = HiveShell.builder().start()) {
   *   shell.execute("CREATE TABLE reading (site STRING, level INT)");
   * }
   * }</pre>
   */
  static Builder builder() {
    return new ShellBuilder().config(new HiveRunnerConfig());
  }

  /** Sets a Hive setting, which scripts can read as {@code ${hiveconf:key}}. */
  void setHiveConfValue(String key, String value);

  /**
   * Sets a Hive setting.
   *
   * @deprecated use {@link #setHiveConfValue}
   */
  @Deprecated
  void setProperty(String key, String value);

  /** Sets a variable, which scripts can read as {@code ${hivevar:name}} or {@code ${name}}. */
  void setHiveVarValue(String name, String value);

  /** Sets the folder that relative imports are resolved against. */
  void setCwd(Path cwd);

  /** Freezes {@code current_timestamp} and {@code current_date}, before or after the start. */
  void setClock(LocalDateTime now);

  /** Adds a script that defines tables, as {@link Builder#schemaScript} does. */
  void addSchemaScript(Script script);

  /** Adds a script to run before the resources are written and the scripts under test run. */
  void addSetupScript(String script);

  /** Adds setup scripts, and reads them at once. */
  void addSetupScripts(Charset charset, Path... scripts);

  default void addSetupScripts(Charset charset, File... scripts) {
    addSetupScripts(charset, Arrays.stream(scripts).map(File::toPath).toArray(Path[]::new));
  }

  default void addSetupScripts(Path... scripts) {
    addSetupScripts(UTF_8, scripts);
  }

  default void addSetupScripts(File... scripts) {
    addSetupScripts(UTF_8, scripts);
  }

  /**
   * Adds a file to write at the start.
   *
   * @param target below {@code ${hiveconf:hadoop.tmp.dir}}, or a cluster path such as {@code
   *     hdfs:///data/a.csv}; {@link #start()} refuses any other
   */
  void addResource(String target, String text);

  /** Adds a file to copy at the start. */
  void addResource(String target, Path source);

  default void addResource(String target, File source) {
    addResource(target, source.toPath());
  }

  /** Adds a resource that holds what is written to the stream before the start. */
  OutputStream getResourceOutputStream(String target);

  /**
   * Applies settings and variables, runs the setup scripts, writes the resources, and runs the
   * scripts under test, in this order.
   *
   * @throws IllegalArgumentException if a setup script fails or a resource's target is refused
   * @throws IllegalStateException if a script under test fails
   */
  void start();

  /** Runs a whole script. */
  void execute(String script);

  /** Runs a whole script, which may be a class-path resource or a part of another file. */
  void execute(Script script);

  /** Runs a script file. Its imports are read in the same charset. */
  void execute(Charset charset, Path script);

  default void execute(Charset charset, File script) {
    execute(charset, script.toPath());
  }

  default void execute(Path script) {
    execute(UTF_8, script);
  }

  default void execute(File script) {
    execute(UTF_8, script);
  }

  /**
   * Goes through a script and its imports, and runs nothing: {@code action} gets each statement in
   * turn, and may pass it to {@link #query(Statement)}. An import is read when it is reached.
   */
  void forEachStatement(Script script, Consumer<Statement> action);

  /**
   * Runs a shell script, with this test's Hive behind its calls of {@code hive} and {@code
   * beeline}. Tests call this through {@code ShellJob} in {@code skep-jobs}: the two types here may
   * change in any release.
   */
  JobOutcome runJob(Job job);

  /** Runs one statement, and returns its columns and typed rows; none for DDL. */
  Table query(String statement);

  /** Runs a statement that has already been split from its script. */
  Table query(Statement statement);

  /** Runs one statement, and returns its values as HiveServer2's row sets carry them. */
  List<@Nullable Object[]> executeStatement(String statement);

  /**
   * Runs one statement, and returns each row as text, with tabs between values and NULL as such.
   */
  default List<String> executeQuery(String statement) {
    return executeQuery(statement, "\t", "NULL");
  }

  /** Runs one statement, and returns each row as text. */
  List<String> executeQuery(String statement, String delimiter, String nullText);

  /** Runs a file that holds exactly one statement, and returns each row as text. */
  List<String> executeQuery(Charset charset, Path script, String delimiter, String nullText);

  default List<String> executeQuery(
      Charset charset, File script, String delimiter, String nullText) {
    return executeQuery(charset, script.toPath(), delimiter, nullText);
  }

  default List<String> executeQuery(Path script, String delimiter, String nullText) {
    return executeQuery(UTF_8, script, delimiter, nullText);
  }

  default List<String> executeQuery(File script, String delimiter, String nullText) {
    return executeQuery(UTF_8, script, delimiter, nullText);
  }

  default List<String> executeQuery(Charset charset, Path script) {
    return executeQuery(charset, script, "\t", "NULL");
  }

  default List<String> executeQuery(Charset charset, File script) {
    return executeQuery(charset, script.toPath());
  }

  default List<String> executeQuery(Path script) {
    return executeQuery(UTF_8, script);
  }

  default List<String> executeQuery(File script) {
    return executeQuery(UTF_8, script);
  }

  /**
   * Begins a fixture for a table; both names may hold variables. Rows that are added and never
   * committed fail the test.
   */
  InsertIntoTable insertInto(String database, String table);

  /** Replaces the variables that are set now, and leaves the others as they are. */
  String expandVariableSubstitutes(String text);

  /** Returns the session's live configuration. */
  HiveConf getHiveConf();

  /**
   * Returns a new connection of Hive's JDBC driver onto this shell's own session: the two share
   * their current database, variables, settings and temporary tables. It opens no port. Closing it
   * leaves the shell as it is, and the end of the test closes it.
   */
  Connection connection();

  /**
   * Returns a URL at which JDBC clients on this machine find the test's tables, each in a session
   * of its own. The first call opens a loopback port, until the test ends. It takes only the
   * password in this URL, which is made for this test.
   *
   * @throws UnsupportedOperationException if the test runs on a cluster
   */
  String jdbcUrl();

  /**
   * Returns a {@code thrift://} URI at which clients on this machine find the test's metastore. The
   * first call opens a loopback port, until the test ends.
   *
   * @throws UnsupportedOperationException if the test runs on a cluster
   */
  String metastoreUri();

  /** Returns the test's own folder, at any time. It is emptied when the test ends. */
  Path getBaseDir();

  /** Returns the folder that relative imports are resolved against; by default, the JVM's. */
  Path getCwd();

  /**
   * Ends the test and frees the engine. The JUnit adapters do this themselves.
   *
   * @throws IllegalStateException if rows were added and never committed
   */
  @Override
  void close();

  /**
   * Describes a shell. Later calls win over earlier ones, and it can start any number of shells.
   */
  interface Builder {

    /** Names the test in messages. */
    Builder name(String name);

    /** Takes the emulator, the timeout and the settings of {@code config}. */
    Builder config(HiveRunnerConfig config);

    Builder emulator(CommandShellEmulator emulator);

    /** Sets one of Hive's settings, or one of Skep's. */
    Builder setting(String key, String value);

    /** Sets a {@code hivevar} variable. */
    Builder variable(String name, String value);

    /**
     * Gives templates a value with a type: a string, a number, a boolean, or a list or map of
     * these. It wins over a variable of its name, and Hive does not see it.
     */
    Builder templateValue(String name, Object value);

    /** Sets the folder that relative imports are resolved against. */
    Builder cwd(Path cwd);

    /** Freezes {@code current_timestamp} and {@code current_date}. */
    Builder clock(LocalDateTime now);

    /** Limits the time from the start of the shell to the end of its last step. */
    Builder timeout(Duration limit);

    /**
     * Adds a script that defines tables, views or functions. These scripts run before all others,
     * in whatever order they depend on each other. Their {@code USE} and {@code SET} do not last.
     */
    Builder schemaScript(Script script);

    /** Adds a script to run after the schema, and before the scripts under test. */
    Builder setupScript(Script script);

    Builder setupScript(String script);

    /** Adds a file to write after the setup scripts, as {@link HiveShell#addResource} does. */
    Builder resource(String target, String text);

    Builder resource(String target, Path source);

    /** Adds a script under test, to run last. */
    Builder script(Script script);

    Builder script(Path script);

    /** Tells {@code listener} each script, import and resource file that the shell uses. */
    Builder onFileRead(Consumer<Path> listener);

    /**
     * Adds a listener that follows every statement. This is for Skep's own tools: the listener's
     * type may change in any release.
     */
    Builder listener(StatementListener listener);

    /** Returns a started shell, which holds the engine until it is closed. */
    HiveShell start();

    /**
     * Runs {@code test} on a started shell, and closes it. Unlike {@link #start()}, this sees the
     * test fail: it can attach Hive's log, keep the folder, and time out code that never returns.
     */
    <E extends Exception> void run(Body<E> test) throws E;

    /** Runs {@code setUp} on a started shell, and records the state that it leaves. */
    <E extends Exception> Fixture fixture(Body<E> setUp) throws E;
  }

  /** Code that uses a started shell. */
  interface Body<E extends Exception> {
    void run(HiveShell shell) throws E;
  }

  /** A state that any number of shells start from. It does not hold the engine. */
  interface Fixture extends AutoCloseable {

    /** Describes a shell like the one that made this state, less its scripts and resources. */
    Builder builder();

    /** Returns a started shell in this state. */
    default HiveShell start() {
      return builder().start();
    }

    /** Frees the state. */
    @Override
    void close();
  }
}
