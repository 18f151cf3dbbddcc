package dev.skep.internal.engine.session;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.conf.PinnedConf;
import dev.skep.internal.engine.conf.SessionConf;
import dev.skep.internal.engine.speedups.TransactionManagerChoice;
import dev.skep.internal.engine.workarounds.AddedClasses;
import dev.skep.internal.engine.workarounds.StaticCaches;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.Classifier;
import dev.skep.internal.sql.HiveStatement;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.VariableSubstitution;
import org.apache.hadoop.hive.ql.exec.mr.ExecMapper;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.service.cli.HiveSQLException;
import org.apache.hive.service.cli.OperationHandle;
import org.apache.hive.service.cli.session.HiveSessionImpl;

/** Runs the statements of one HiveServer2 session: a test's own, or an outside client's. */
public final class Session {

  /** Work that needs Hive's thread-local session. */
  public interface Work<T> {
    T run(HiveConf conf) throws Exception;
  }

  private final Operations operations = new Operations();
  private final SessionHistory history = new SessionHistory();
  private final MacroFunctions macroFunctions = new MacroFunctions(this);
  private final SessionRecipe recipe;
  private final SystemPropertyChanges systemProperties;
  private final HiveSessionImpl hive;
  private final PinnedConf conf;
  private final SessionState state;
  private final TransactionManagerChoice transactions;
  private final AddedClasses addedClasses;

  /** Work that is still counted when the session closes has hung on an abandoned thread. */
  private final AtomicInteger unfinished = new AtomicInteger();

  /**
   * Opens a session with the recipe's settings and variables. Its steps wait for {@link #replay}.
   *
   * @param systemProperties shared by all sessions of one test
   */
  public Session(
      SessionConf layers,
      SessionRecipe recipe,
      Map<String, String> leaseSettings,
      SystemPropertyChanges systemProperties) {
    this.recipe = recipe;
    this.systemProperties = systemProperties;
    this.hive = HiveSessions.open(layers, recipe.settings(), leaseSettings, operations);
    this.state = hive.getSessionState();
    this.conf = (PinnedConf) state.getConf();
    this.transactions = new TransactionManagerChoice(conf, recipe.transactional());
    this.addedClasses = new AddedClasses(conf);
    state.getHiveVariables().putAll(recipe.variables());
  }

  /** Takes the recipe's steps. */
  public void replay() {
    history.repeat(recipe.steps(), this);
  }

  /** Brings back the values that these settings had at the start, and sets these variables. */
  void give(Set<String> settings, Map<String, String> variables) {
    settings.forEach(conf::restore);
    state.getHiveVariables().putAll(variables);
  }

  public HiveConf conf() {
    return conf;
  }

  public HiveSessionImpl hive() {
    return hive;
  }

  public String substitute(String text) {
    return new VariableSubstitution(state::getHiveVariables).substitute(conf, text);
  }

  public HiveStatement classify(String text) {
    return new Classifier(this::substitute, conf).classify(text);
  }

  public Result execute(HiveStatement statement) {
    transactions.prepareFor(statement);
    if (statement instanceof HiveStatement.SetValue set && set.key().startsWith("metaconf:")) {
      // Such a setting lasts until Hive reconnects to the metastore, which it does for another
      // transaction manager. So that comes first.
      transactions.require();
      Hive unused = attached(current -> Hive.get(current));
    }
    // A mapper that reaches a LIMIT sets this static flag, and later readers would find no rows.
    ExecMapper.setDone(false);
    Result result =
        working(() -> statement instanceof HiveStatement.Reset ? reset(statement) : run(statement));
    history.add(statement);
    if (statement instanceof HiveStatement.Sql sql && sql.root().is("TOK_CREATEMACRO")) {
      macroFunctions.noteThoseOf(sql.root());
    }
    addedClasses.after(statement);
    return result;
  }

  /** Has Hive compile a statement and run none of it, as {@link DefinitionsOnly} describes. */
  public Result compile(HiveStatement.Sql statement) {
    transactions.prepareFor(statement);
    try (StatementSettings unused = StatementSettings.forCompiling(statement, conf)) {
      OperationHandle handle = hive.executeStatement(statement.text(), Map.of());
      try {
        return ResultFetcher.withoutRows(operations.getOperation(handle));
      } finally {
        hive.closeOperation(handle);
      }
    } catch (HiveSQLException e) {
      throw HiveErrors.of(e, operations.printedErrors(), "");
    }
  }

  /** Hive goes back to the site files. A test's settings stand for its cluster's, so they count. */
  private Result reset(HiveStatement statement) {
    Set<String> keys = new HashSet<>(state.getOverriddenConfigurations().keySet());
    Result result = run(statement);
    keys.removeAll(state.getOverriddenConfigurations().keySet());
    keys.forEach(conf::restore);
    return result;
  }

  private Result run(HiveStatement statement) {
    String text = JarMapping.apply(statement, conf);
    try (StatementSettings unusedSettings = StatementSettings.apply(statement, conf);
        StandardError unusedErrors = operations.divertErrors(statement);
        Compactor unusedCompactor = new Compactor(statement, conf)) {
      return fetch(hive.executeStatement(text, Map.of()));
    } catch (HiveSQLException e) {
      throw HiveErrors.of(e, operations.printedErrors(), operations.divertedErrors());
    }
  }

  /** Reads the rows of an operation that has run, and closes it. */
  public Result fetch(OperationHandle handle) throws HiveSQLException {
    try {
      return ResultFetcher.fetch(hive, operations.getOperation(handle));
    } finally {
      hive.closeOperation(handle);
    }
  }

  /** For a session that shares its tables with others, whose statements it does not see. */
  public Session useTransactions() {
    transactions.require();
    return this;
  }

  /** Moves to the transactional manager if another session on the same tables has done so. */
  public void shareTransactionsOf(Session other) {
    if (other.transactions.isRequired()) {
      transactions.require();
    }
  }

  /** Runs {@code work} with this session as the thread's current one. */
  public <T> T attached(Work<T> work) {
    transactions.apply();
    SessionState.setCurrentSessionState(state);
    Hive.set(hive.getSessionHive());
    try {
      return working(() -> runAttached(work));
    } finally {
      SessionState.detachSession();
    }
  }

  private <T> T working(Supplier<T> work) {
    unfinished.incrementAndGet();
    try {
      return systemProperties.during(work);
    } finally {
      unfinished.decrementAndGet();
    }
  }

  private <T> T runAttached(Work<T> work) {
    try (StatementSettings unused = StatementSettings.forAnyQuery(conf)) {
      FrozenClock.readTime(state);
      return work.run(conf);
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new StatementException(String.valueOf(e.getMessage()), e);
    }
  }

  /** How to open another session in the state that this one is in. */
  public SessionRecipe recipe() {
    macroFunctions.requireUnchanged();
    return new SessionRecipe(
        recipe.settings(), recipe.variables(), history.steps(state), transactions.isRequired());
  }

  public void close() {
    addedClasses.forget();
    if (unfinished.get() > 0) {
      HiveAdapter.installed().metastore().abandonClient(state);
    }
    try {
      hive.close();
    } catch (HiveSQLException e) {
      throw new IllegalStateException("Hive cannot close the test's session", e);
    } finally {
      StaticCaches.empty();
    }
  }
}
