package dev.skep.jobs.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.Variables;
import dev.skep.script.Action;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.script.internal.Interpreter;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** What {@code hive} and {@code beeline} share: they take SQL from the call, and run it. */
abstract class SqlClient implements Client {
  private static final int SQL_SHOWN = 2000;

  final Call call;
  final JobHive hive;
  final Options options;
  final PrintStream out;
  final PrintStream err;
  private final CommandShellEmulator emulator;

  /** The exit code that the last statement calls for. */
  private int status;

  private boolean hasQuit;

  SqlClient(
      Call call,
      JobHive hive,
      Options options,
      CommandShellEmulator emulator,
      PrintStream out,
      PrintStream err) {
    this.call = call;
    this.hive = hive;
    this.options = options;
    this.emulator = emulator;
    this.out = out;
    this.err = err;
  }

  abstract void print(Result result);

  /** Prints a failure of Hive's as the client does, and returns the exit code for it. */
  abstract int report(String reason, SQLException error);

  /** Prints that a script is missing as the client does, and returns the exit code for it. */
  abstract int reportMissing(String file);

  /** Whether the client's options and settings let a script go on after a failure. */
  abstract boolean ignoresErrors();

  /** Obeys a command that only concerns the client, and tells whether the statement was one. */
  abstract boolean obeys(Statement statement);

  /** Returns the statement as Hive is to be given it. */
  Statement prepare(Statement statement) {
    return statement;
  }

  /** Whether SQL is read as if it were typed, so that the client goes on after any failure. */
  boolean isInteractive() {
    return options.all("e", "f").isEmpty();
  }

  @Override
  public Optional<String> input() {
    return isInteractive()
        ? Optional.of(Call.STDIN)
        : options.all("f", "i").stream().filter(Call::isStream).findFirst();
  }

  int runText(String sql) {
    return run(new InlineSql(sql, call.place()).script(), false);
  }

  int use(String database) {
    return runText("USE " + database);
  }

  int runFile(String name) {
    if (Call.isStream(name)) {
      return runText(Script.read(call.input(), UTF_8).text());
    }
    Path file =
        name.matches("\\w+:/.*")
            ? hive.sandbox().localFile(name)
            : call.files().toRead(call.cwd().resolve(name).normalize());
    boolean isUsers = !file.startsWith(hive.sandbox().folder());
    if (isUsers) {
      hive.scripts().noteRead(file);
    }
    if (!Files.isRegularFile(file)) {
      Hint hint = Hint.of("The job is in " + call.cwd() + ". The test's cwd says where it starts.");
      String summary = "%s is given the file %s, which does not exist".formatted(call.name(), name);
      hive.noteFailure(new ScriptException(Failure.reading(call.place(), summary, hint), null));
      return reportMissing(name);
    }
    Script script = Script.read(file, UTF_8);
    // A file that the job has written is gone after the test, so it is treated as inline SQL.
    return isUsers ? run(script.importedBy(callAsStatement()), false) : runText(script.text());
  }

  int runInput() {
    String sql = Script.read(call.input(), UTF_8).text();
    Script script = new InlineSql(sql, call.place()).script();
    // A word is added as a probe. It becomes a statement of its own only if the last one has its
    // semicolon.
    List<Statement> probed = emulator.split(Script.of("", sql + "\nend"));
    if (!probed.get(probed.size() - 1).text().equals("end")) {
      throw new JobRefusedException(
          "The last statement on the standard input of %s has no semicolon".formatted(call.name()),
          "The real client waits for one, and may end without running the statement. Add it.");
    }
    return run(script, true);
  }

  private Statement callAsStatement() {
    Script line = call.place().script().as(Script.Kind.STRING);
    return HiveCliEmulator.INSTANCE.split(line.renderedAs(call.name(), any -> call.place())).get(0);
  }

  private int run(Script script, boolean isTyped) {
    if (hasQuit) {
      return 0;
    }
    status = 0;
    try {
      new Interpreter(
              new WithOwnCommands(), call.cwd(), this::importedFile, hive.scripts()::noteRead)
          .run(
              emulator.split(script),
              statement -> send(hive.scripts().listener().reached(statement)),
              (statement, failure) -> goesOnAfter(statement, failure, isTyped));
    } catch (ScriptException e) {
      if (e.failure().reason() == null) {
        throw e;
      }
    }
    return status;
  }

  private String importedFile(String written) {
    String name = Variables.resolveInScript(written, "this import", hive.sandbox()).strip();
    Path file = call.files().toRead(call.cwd().resolve(name));
    return Files.isRegularFile(file) ? file.toString() : name;
  }

  private void send(Statement statement) {
    try {
      Result result = hive.run(prepare(statement));
      status = 0;
      print(result);
    } catch (ScriptException e) {
      ScriptException failure = withSql(e, statement);
      if (e.getCause() instanceof StatementException cause && e.failure().reason() != null) {
        status = report(cause.reason(), sqlError(cause));
        hive.noteFailure(failure);
      }
      throw failure;
    }
  }

  private boolean goesOnAfter(Statement statement, Failure failure, boolean isTyped) {
    if (hive.scripts().listener().goesOnAfter(statement, failure)) {
      status = 0;
      return true;
    }
    return failure.reason() != null && (isTyped || ignoresErrors());
  }

  /**
   * Adds inline SQL to an error as Hive got it. The quoted line of the shell script shows it
   * without the values of Bash's variables.
   */
  private ScriptException withSql(ScriptException e, Statement statement) {
    if (statement.script().file() != null) {
      return e;
    }
    String sql = statement.text();
    String shown = sql.length() > SQL_SHOWN ? sql.substring(0, SQL_SHOWN) + "..." : sql;
    String hint =
        "%s:%d gave %s this statement:\n%s"
            .formatted(
                call.place().script().name(), call.place().line(), call.name(), shown.indent(2));
    return new ScriptException(e.failure().with(List.of(Hint.of(hint))), e.getCause());
  }

  private static SQLException sqlError(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException error && error.getErrorCode() != 0) {
        return error;
      }
    }
    return new SQLException(null, "08S01", 1);
  }

  /**
   * An emulator that lets the client obey its own commands, such as {@code !echo}. The usual
   * emulator skips them, because only a job can see what they print.
   */
  private final class WithOwnCommands implements CommandShellEmulator {

    @Override
    public String getName() {
      return emulator.getName();
    }

    @Override
    public List<Statement> split(Script script) {
      return emulator.split(script);
    }

    @Override
    public Action actionOf(Statement statement) {
      Action action = obeys(statement) ? new Action.Skip() : emulator.actionOf(statement);
      if (action instanceof Action.Quit) {
        hasQuit = true;
        status = 0;
      }
      return action;
    }
  }
}
