package dev.skep.sql.internal.query;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A listener to the statements of a test, which knows in what file each is written, and what those
 * before it have defined.
 */
public abstract class WrittenStatements implements StatementListener {

  /** What was defined before each shared set-up or fixture, for the shells that start from it. */
  private static final Map<Snapshot, Definitions> OF_SNAPSHOTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Set<Statement> awaited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Statement> imports = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Script> renderings = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean isSettingUp = true;
  private Definitions definitions = Definitions.withoutSession();
  private @Nullable TestPlan plan;
  private @Nullable Sandbox sandbox;

  /** Comes first, and again for each further shell of the test. */
  protected void leased() {}

  /**
   * A statement of a file has come to Hive. An import is told when its first statement is.
   *
   * @param isCompiled false if Hive has refused it before any row could come to it
   */
  protected void ran(String file, Statement statement, boolean isCompiled) {}

  /** A file has given text to a rendered template, whose first statement is about to run. */
  protected void rendered(
      String file, Statement first, Script template, List<TemplateBranch> branches) {}

  /**
   * SQL that comes after the setup is about to run.
   *
   * @return what to do afterwards, unless Hive refuses it before any row can come to it
   */
  protected abstract Runnable beforeUnderTest(ParsedSql sql);

  /** Any SQL has run, that of the setup too. */
  protected void succeeded(ParsedSql sql) {}

  /** Whether the hooks are to be told of this shell's statements. */
  protected boolean isListening() {
    return true;
  }

  protected final boolean isSettingUp() {
    return isSettingUp;
  }

  protected final TestPlan plan() {
    return requireNonNull(plan);
  }

  protected final Sandbox sandbox() {
    return requireNonNull(sandbox);
  }

  protected final Definitions definitions() {
    return definitions;
  }

  /** These blocks and all that they read, as far as they are written in files. */
  public static Set<QueryBlock> writtenBlocks(List<QueryBlock> tops) {
    Set<QueryBlock> blocks = QueryBlock.withInputs(tops);
    blocks.removeIf(block -> ScriptFiles.fileOf(block.sql().script()).isEmpty());
    return blocks;
  }

  @Override
  public void planned(TestPlan next) {
    plan = next;
  }

  @Override
  public final Sandbox lease(Supplier<Sandbox> usual) {
    sandbox = usual.get();
    isSettingUp = true;
    definitions = Definitions.of(sandbox);
    Optional.ofNullable(plan().origin()).map(OF_SNAPSHOTS::get).ifPresent(definitions::inherit);
    leased();
    return sandbox;
  }

  @Override
  public final boolean sharesSetUp() {
    return true;
  }

  @Override
  public boolean startsFrom(Snapshot setUp) {
    Definitions earlier = OF_SNAPSHOTS.get(setUp);
    if (earlier != null) {
      definitions.inherit(earlier);
    }
    return earlier != null;
  }

  @Override
  public void recorded(Snapshot snapshot) {
    if (isListening()) {
      Definitions copy = Definitions.withoutSession();
      copy.inherit(definitions);
      OF_SNAPSHOTS.put(snapshot, copy);
    }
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
    Runnable ifCompiled = () -> {};
    try {
      if (!(classified instanceof HiveStatement.Sql parsed)) {
        return hive.get();
      }
      ParsedSql sql = new ParsedSql(statement, parsed, sandbox()::substitute);
      if (isWritten && !isSettingUp) {
        ifCompiled = beforeUnderTest(sql);
      }
      Result result = hive.get();
      definitions.add(sql);
      succeeded(sql);
      return result;
    } catch (StatementException e) {
      isCompiled = e.phase() == Failure.Phase.RUNNING;
      throw e;
    } finally {
      if (isCompiled) {
        ifCompiled.run();
      }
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
