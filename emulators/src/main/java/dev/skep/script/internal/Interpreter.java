package dev.skep.script.internal;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.script.Action;
import dev.skep.script.Failure;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Goes through statements as a command shell does, and follows their imports.
 *
 * @param cwd the folder that relative imports are resolved against
 * @param variables substitutes the variables in an import's path when it is reached, or refuses it
 * @param onImport is told each imported file before it is read, even one that is missing
 */
public record Interpreter(
    CommandShellEmulator emulator,
    Path cwd,
    UnaryOperator<String> variables,
    Consumer<Path> onImport) {

  /** How many imports may lead to one script. */
  public static final int MAX_IMPORT_DEPTH = 100;

  /** Hands {@code hive} each statement that is meant for it, in order, until one fails. */
  public void run(List<Statement> statements, Consumer<Statement> hive) {
    run(statements, hive, (statement, failure) -> false);
  }

  /**
   * Hands {@code hive} each statement that is meant for it, in order.
   *
   * @param goesOn decides whether to go on after a statement or an import has failed
   */
  public void run(
      List<Statement> statements,
      Consumer<Statement> hive,
      BiPredicate<Statement, Failure> goesOn) {
    Deque<Statement> pending = new ArrayDeque<>(statements);
    while (!pending.isEmpty()) {
      Statement statement = pending.pop();
      try {
        Action action = emulator.actionOf(statement);
        if (action instanceof Action.Send send) {
          hive.accept(send.statement());
        } else if (action instanceof Action.Import imported) {
          List<Statement> inner = emulator.split(read(statement, imported.path()));
          for (int i = inner.size() - 1; i >= 0; i--) {
            pending.push(inner.get(i));
          }
        } else if (action instanceof Action.Quit) {
          return;
        }
      } catch (ScriptException e) {
        if (!goesOn.test(statement, e.failure())) {
          throw e;
        }
      }
    }
  }

  private Script read(Statement statement, String path) {
    try {
      Path file = resolve(variables.apply(path).strip());
      Script script = Script.read(file, statement.script().charset());
      refuseEndlessImport(statement, script, file);
      return script.importedBy(statement);
    } catch (ScriptException e) {
      Failure unread = e.failure();
      throw new ScriptException(
          Failure.reading(statement.placeOf(0), unread.summary()).with(unread.hints()),
          e.getCause());
    } catch (IllegalArgumentException | IOException e) {
      throw new ScriptException(
          Failure.reading(statement.placeOf(0), String.valueOf(e.getMessage())), e);
    }
  }

  private Path resolve(String path) {
    if (path.isEmpty()) {
      throw new IllegalArgumentException("This import names no file");
    }
    Path file = cwd.resolve(path).toAbsolutePath();
    onImport.accept(file.normalize());
    if (!Path.of(path).isAbsolute() && !Files.exists(file)) {
      throw new IllegalArgumentException(
          "The script %s does not exist in %s. Relative imports start there; the test's cwd names another folder"
              .formatted(path, cwd.toAbsolutePath()));
    }
    return file;
  }

  private static void refuseEndlessImport(Statement statement, Script script, Path file)
      throws IOException {
    Deque<String> chain = new ArrayDeque<>(List.of(script.name()));
    for (Statement by = statement; by != null; by = by.script().importedBy()) {
      chain.push(by.script().name());
      Path importer = by.script().file();
      if (importer != null && Files.isSameFile(importer, file)) {
        throw new IllegalArgumentException(
            "These imports form a cycle: " + String.join(" -> ", chain));
      }
    }
    if (chain.size() - 1 > MAX_IMPORT_DEPTH) {
      throw new IllegalArgumentException(
          "Imports nest deeper than the limit of " + MAX_IMPORT_DEPTH + " here");
    }
  }
}
