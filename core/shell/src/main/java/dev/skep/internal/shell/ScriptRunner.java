package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.script.Failure;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.script.internal.Interpreter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes one test's scripts to statements: it renders them, splits them and follows their imports.
 *
 * @param hive runs a statement, within the test's time limit
 */
public record ScriptRunner(
    TestPlan plan,
    Sandbox sandbox,
    StatementRunner runner,
    StatementListener listener,
    Function<Statement, Result> hive) {

  public Result run(Statement statement) {
    return hive.apply(statement);
  }

  /** Goes through a whole script, which may have asked to go on after an error. */
  public void interpret(Script script, Consumer<Statement> action) {
    interpreter(path -> {}, file -> {})
        .run(split(script), one -> action.accept(listener.reached(one)), this::goesOnAfter);
  }

  /** Follows the imports among the statements, and hands on those that are meant for Hive. */
  public void interpret(List<Statement> statements, Consumer<Statement> action) {
    interpreter(path -> {}, file -> {})
        .run(statements, one -> action.accept(listener.reached(one)));
  }

  public List<Statement> split(Script script) {
    noteRead(script.file());
    return plan.emulator().split(render(script));
  }

  public Script render(Script script) {
    return Templates.render(script, plan, sandbox, this::noteRead, runner::suspect);
  }

  /** Whether a script goes on after one of its statements or imports has failed. */
  public boolean goesOnAfter(Statement statement, Failure failure) {
    return listener.goesOnAfter(statement, failure) || runner.ignores(failure, plan.emulator());
  }

  /** Returns an interpreter that also reports each import: its path as written, and its file. */
  public Interpreter interpreter(Consumer<String> onPath, Consumer<Path> onImport) {
    return new Interpreter(
        plan.emulator(),
        plan.cwd(),
        path -> {
          onPath.accept(path);
          return Variables.resolveInScript(path, "this import", sandbox);
        },
        onImport.andThen(this::noteRead));
  }

  /** Reports a file that the test depends on. */
  public void noteRead(@Nullable Path file) {
    if (file != null) {
      plan.onFileRead().accept(file.toAbsolutePath().normalize());
    }
  }
}
