package dev.skep.sql.internal.query;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A listener to the statements of one shell, which knows in what file each is written. */
public abstract class WrittenStatements implements StatementListener {
  private final Set<Statement> awaited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Statement> imports = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Script> renderings = Collections.newSetFromMap(new IdentityHashMap<>());
  private UnaryOperator<String> variables = UnaryOperator.identity();
  private boolean isSettingUp = true;

  /** Comes first. */
  protected abstract void leased(Sandbox sandbox);

  /** A statement of a file is about to run. An import is told when its first statement is. */
  protected void begins(String file, Statement statement) {}

  /** A file has given text to a rendered template, whose first statement is about to run. */
  protected void rendered(String file, Script template, List<TemplateBranch> branches) {}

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
    return ScriptFiles.fileOf(script);
  }

  /** These blocks and all that they read, as far as they are written in files. */
  protected final Set<QueryBlock> writtenBlocks(List<QueryBlock> tops) {
    Set<QueryBlock> blocks = new LinkedHashSet<>();
    tops.forEach(top -> blocks.addAll(top.withInputs()));
    blocks.removeIf(block -> fileOf(block.sql()).isEmpty());
    return blocks;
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
    if (isWritten && statement.script().isRendered() && renderings.add(statement.script())) {
      TemplateBranch.in(statement.script())
          .forEach(
              (template, branches) ->
                  fileOf(template).ifPresent(file -> rendered(file, template, branches)));
    }
    for (Statement one = statement; isWritten && one != null; one = one.script().importedBy()) {
      Optional<String> file = ScriptFiles.fileOf(one.placeOf(0).script());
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
