package dev.skep.sql.internal.query;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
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

/** A listener to the statements of a test, which knows in what file each is written. */
public abstract class WrittenStatements implements StatementListener {
  private final Set<Statement> awaited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Statement> imports = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Script> renderings = Collections.newSetFromMap(new IdentityHashMap<>());
  private UnaryOperator<String> variables = UnaryOperator.identity();
  private boolean isSettingUp = true;

  /** Comes first, and again for each further shell of the test. */
  protected abstract void leased(Sandbox sandbox);

  /**
   * A statement of a file has come to Hive. An import is told when its first statement is.
   *
   * @param isCompiled false if Hive has refused it before any row could come to it
   */
  protected void ran(String file, Statement statement, boolean isCompiled) {}

  /** A file has given text to a rendered template, whose first statement is about to run. */
  protected void rendered(
      String file, Statement first, Script template, List<TemplateBranch> branches) {}

  /** Runs SQL that comes after the setup, be it in a file or in the test's own text. */
  protected abstract Result runUnderTest(ParsedSql sql, Supplier<Result> hive);

  /** Any SQL has run, that of the setup too. */
  protected abstract void succeeded(ParsedSql sql);

  /** Whether the hooks are to be told of this shell's statements. */
  protected boolean isListening() {
    return true;
  }

  protected final boolean isSettingUp() {
    return isSettingUp;
  }

  /** These blocks and all that they read, as far as they are written in files. */
  public static Set<QueryBlock> writtenBlocks(List<QueryBlock> tops) {
    Set<QueryBlock> blocks = new LinkedHashSet<>();
    tops.forEach(top -> blocks.addAll(top.withInputs()));
    blocks.removeIf(block -> ScriptFiles.fileOf(block.sql().script()).isEmpty());
    return blocks;
  }

  @Override
  public final Sandbox lease(Supplier<Sandbox> usual) {
    Sandbox sandbox = usual.get();
    variables = sandbox::substitute;
    isSettingUp = true;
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
    if (!isListening()) {
      return hive.get();
    }
    // A test may run other text at a statement's place, such as a query of one of its CTEs.
    boolean isWritten = awaited.remove(statement);
    if (isWritten && statement.script().isRendered() && renderings.add(statement.script())) {
      TemplateBranch.in(statement.script())
          .forEach(
              (template, branches) ->
                  ScriptFiles.fileOf(template)
                      .ifPresent(file -> rendered(file, statement, template, branches)));
    }
    boolean isCompiled = true;
    try {
      if (!(classified instanceof HiveStatement.Sql parsed)) {
        return hive.get();
      }
      ParsedSql sql = new ParsedSql(statement, parsed, variables);
      Result result = isWritten && !isSettingUp ? runUnderTest(sql, hive) : hive.get();
      succeeded(sql);
      return result;
    } catch (StatementException e) {
      isCompiled = e.phase() == Failure.Phase.RUNNING;
      throw e;
    } finally {
      for (Statement one = statement; isWritten && one != null; one = one.script().importedBy()) {
        Optional<String> file = ScriptFiles.fileOf(one.placeOf(0).script());
        boolean isImport = !one.equals(statement);
        if (file.isPresent() && (!isImport || imports.add(one))) {
          ran(file.get(), one, isImport || isCompiled);
        }
      }
    }
  }
}
