package dev.skep.coverage.internal.sql;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A listener to the statements of one shell, which knows in what file each is written. */
public abstract class WrittenStatements implements StatementListener {
  private final ScriptFiles files = new ScriptFiles();
  private final Set<Statement> awaited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Statement> imports = Collections.newSetFromMap(new IdentityHashMap<>());
  private UnaryOperator<String> variables = UnaryOperator.identity();
  private boolean isSettingUp = true;

  /** Comes first. */
  protected abstract void leased(Sandbox sandbox);

  /** A statement of a file is about to run. An import is told when its first statement is. */
  protected abstract void begins(String file, Statement statement);

  /** Runs SQL that comes after the setup, be it in a file or in the test's own text. */
  protected abstract Result runUnderTest(ParsedSql sql, Supplier<Result> hive);

  /** Any SQL has run, that of the setup too. */
  protected abstract void succeeded(ParsedSql sql);

  protected final boolean isSettingUp() {
    return isSettingUp;
  }

  protected final Optional<String> fileOf(ParsedSql sql) {
    return fileOf(sql.script());
  }

  protected final Optional<String> fileOf(Script script) {
    return files.pathOf(script);
  }

  @Override
  public final Sandbox lease(Supplier<Sandbox> usual) {
    Sandbox sandbox = usual.get();
    variables = sandbox::substitute;
    leased(sandbox);
    return sandbox;
  }

  @Override
  public final synchronized void setUpEnded() {
    isSettingUp = false;
  }

  @Override
  public final synchronized Statement reached(Statement statement) {
    awaited.add(statement);
    return statement;
  }

  @Override
  public final synchronized Result run(
      Statement statement, HiveStatement classified, Supplier<Result> hive) {
    // A test may run other text at a statement's place, such as a query of one of its CTEs.
    boolean isWritten = awaited.remove(statement);
    for (Statement one = statement; isWritten && one != null; one = one.script().importedBy()) {
      Optional<String> file = files.pathOf(one.placeOf(0).script());
      if (file.isPresent() && (one.equals(statement) || imports.add(one))) {
        begins(file.get(), one);
      }
    }
    if (!(classified instanceof HiveStatement.Sql parsed)) {
      return hive.get();
    }
    ParsedSql sql = new ParsedSql(statement, parsed, variables);
    Result result = isWritten && !isSettingUp ? runUnderTest(sql, hive) : hive.get();
    succeeded(sql);
    return result;
  }
}
