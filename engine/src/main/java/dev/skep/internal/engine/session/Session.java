package dev.skep.internal.engine.session;

import dev.skep.hadoop.internal.Lease;
import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.internal.engine.conf.SessionConf;
import dev.skep.internal.engine.reflect.HivePrivates;
import dev.skep.internal.engine.reflect.PlannerHandlers;
import dev.skep.internal.engine.speedups.SessionLoader;
import dev.skep.internal.engine.speedups.TransactionManagerChoice;
import dev.skep.internal.engine.startup.ClassPreloader;
import dev.skep.internal.engine.tez.LocalTezSession;
import dev.skep.internal.engine.workarounds.MrWorkarounds;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.Classifier;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.version.HiveCalls;
import dev.skep.table.internal.SqlNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.conf.VariableSubstitution;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.mr.ExecMapper;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.common.util.HiveStringUtils;
import org.apache.hive.service.cli.HiveSQLException;
import org.apache.hive.service.cli.OperationHandle;
import org.apache.hive.service.cli.session.HiveSessionImpl;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;

/** One test's HiveServer2 session, with no server around it. */
public final class Session {
  /** Statements whose whole effect is on the session. */
  private static final Pattern SESSION_ONLY =
      Pattern.compile(
          "(?i)(set(?!\\s+role\\b)|reset|add|delete\\s+(jar|file|archive)s?|(create|drop)\\s+temporary\\s+(function|macro))\\b");

  /** Work that needs Hive's thread-local session. */
  public interface Work<T> {
    T run(HiveConf conf) throws Exception;
  }

  private final HiveSessionImpl hive;
  private final Operations operations;
  private final HiveConf conf;
  private final SessionState state;
  private final SessionRecipe recipe;
  private final Map<String, String> pinned;
  private final List<String> sessionStatements = new ArrayList<>();
  private final SystemPropertyChanges systemProperties = new SystemPropertyChanges();
  private boolean transactional;

  private Session(HiveConf initial, SessionRecipe recipe, Map<String, String> pinned)
      throws HiveSQLException, HiveException {
    this.recipe = recipe;
    this.transactional = recipe.transactional();
    this.pinned = pinned;
    this.operations = new Operations();
    this.hive =
        new HiveSessionImpl(
            null,
            TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V11,
            System.getProperty("user.name"),
            null,
            initial,
            null,
            null);
    hive.setOperationManager(operations);
    hive.open(null);

    this.conf = hive.getSessionConf();
    this.state = hive.getSessionState();
    HivePrivates.fixScratchPath(state);
    SessionLoader.install(conf);
    state.getHiveVariables().putAll(recipe.variables());
    if (!Setting.STOCK_HADOOP.isOnIn(conf::get)) {
      LocalTezSession.attachTo(state);
    }
    // What HiveServer2 does once, when it starts.
    state.applyAuthorizationPolicy();
    FunctionRegistry.setupPermissionsForBuiltinUDFs(
        conf.getVar(ConfVars.HIVE_SERVER2_BUILTIN_UDF_WHITELIST),
        conf.getVar(ConfVars.HIVE_SERVER2_BUILTIN_UDF_BLACKLIST));
  }

  /** Opens a session with the recipe's settings and variables. Its statements are not run. */
  public static Session open(
      SessionConf layers, SessionRecipe recipe, Map<String, String> leaseSettings) {
    HiveConf conf = layers.with(recipe.settings());
    ClassPreloader.start(normalizeEngine(conf));
    Map<String, String> pinned = layers.pinned(Setting.STOCK_HADOOP.isOnIn(conf::get));
    pinned.putAll(leaseSettings);
    pinned.forEach(conf::set);
    try {
      return new Session(conf, recipe, pinned);
    } catch (HiveSQLException | HiveException | RuntimeException e) {
      Hive.closeCurrent();
      SessionState.detachSession();
      throw new IllegalStateException(
          "Hive cannot open a session with these settings: " + ExceptionUtils.getRootCause(e), e);
    }
  }

  /** Hive checks the name only in SET, and runs on mr for any name but exactly "tez". */
  private static String normalizeEngine(HiveConf conf) {
    String given = conf.getVar(ConfVars.HIVE_EXECUTION_ENGINE);
    String engine = given.strip().toLowerCase(Locale.ROOT);
    if (!engine.equals("mr") && !engine.equals("tez")) {
      throw new IllegalArgumentException(
          "hive.execution.engine is '%s'. Set it to mr or tez.".formatted(given));
    }
    if (!engine.equals(given)) {
      conf.setVar(ConfVars.HIVE_EXECUTION_ENGINE, engine);
    }
    return engine;
  }

  public HiveConf conf() {
    return conf;
  }

  public String substitute(String text) {
    return new VariableSubstitution(state::getHiveVariables).substitute(conf, text);
  }

  public HiveStatement classify(String text) {
    return new Classifier(this::substitute, conf).classify(text);
  }

  public Result execute(HiveStatement classified) {
    String statement = classified.text();
    String bare = HiveStringUtils.removeComments(statement).strip();
    boolean sessionOnly = SESSION_ONLY.matcher(bare).lookingAt();
    systemProperties.before(bare);
    if (!sessionOnly) {
      FrozenClock.install(conf);
    }
    String substituted = substitute(bare);
    transactional = transactional || TransactionManagerChoice.mayNeedTransactions(substituted);
    TransactionManagerChoice.apply(conf, transactional);
    // A mapper that reaches a LIMIT sets this static flag, and later readers would find no rows.
    ExecMapper.setDone(false);
    try (StandardError unusedErrors = operations.divertErrors(bare);
        Compactor unusedCompactor = new Compactor(substituted, conf)) {
      OperationHandle handle =
          hive.executeStatement(
              JarMapping.apply(statement, conf, this::substitute),
              MrWorkarounds.overlay(substituted, conf));
      if (sessionOnly) {
        sessionStatements.add(statement);
      }
      return fetch(handle);
    } catch (HiveSQLException e) {
      throw HiveErrors.of(e, operations.printedErrors());
    } finally {
      if (sessionOnly) {
        pinned.forEach(conf::set);
        // The metastore deletes files too, and has its own copy of the settings.
        Lease.of(conf).allowWrites(conf.get(LocalHadoop.WRITABLE_PATHS, ""));
      }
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

  public HiveSessionImpl hive() {
    return hive;
  }

  /** For a session that shares its tables with others, whose statements it does not see. */
  public Session useTransactions() {
    transactional = true;
    return this;
  }

  /** Runs {@code work} with this session as the thread's current one. */
  public <T> T attached(Work<T> work) {
    TransactionManagerChoice.apply(conf, transactional);
    SessionState.setCurrentSessionState(state);
    Hive.set(hive.getSessionHive());
    try {
      return work.run(conf);
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new StatementException(String.valueOf(e.getMessage()), e);
    } finally {
      SessionState.detachSession();
    }
  }

  /** How to open another session in the state that this one is in. */
  public SessionRecipe recipe() {
    if (!state.getTempTables().values().stream().allMatch(Map::isEmpty)) {
      throw new IllegalStateException(
          "A temporary table ends with its session, so tests cannot start from one. Drop it at the"
              + " end of the class fixture, or create it without TEMPORARY.");
    }
    List<String> statements = new ArrayList<>(sessionStatements);
    if (!state.getCurrentDatabase().equals("default")) {
      statements.add("USE " + SqlNames.quote(state.getCurrentDatabase()));
    }
    return new SessionRecipe(recipe.settings(), recipe.variables(), statements, transactional);
  }

  public void close() {
    if (!state.list_resource(SessionState.ResourceType.JAR, null).isEmpty()) {
      HiveCalls.forgetSerializedClasses();
    }
    try {
      hive.close();
    } catch (HiveSQLException e) {
      throw new IllegalStateException("Hive cannot close the test's session", e);
    } finally {
      systemProperties.undo();
      IOContextMap.clear();
      PlannerHandlers.forgetQueries();
    }
  }
}
