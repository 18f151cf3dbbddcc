package dev.skep.internal.engine;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.Lease;
import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.hadoop.internal.log.EngineLog;
import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.session.HiveErrors;
import dev.skep.internal.engine.session.Session;
import dev.skep.internal.engine.session.SessionRecipe;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.TableDefinition;
import dev.skep.internal.sandbox.WritableTable;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.jspecify.annotations.Nullable;

/** A lease on the embedded engine. It hands all work to {@link HiveThread}. */
final class EmbeddedSandbox implements LocalSandbox {
  private final Engine engine;
  private final HiveThread thread;
  private final EngineState storage;
  private final Lease hadoop;
  private final AtomicBoolean closed = new AtomicBoolean();

  private volatile SavedState origin;
  private volatile boolean isResumed;
  private volatile @Nullable Session session;
  private volatile EngineLog.@Nullable Capture log;
  private volatile @Nullable Path kept;
  private volatile SessionRecipe forNewSessions = SessionRecipe.NONE;
  private volatile @Nullable SandboxClients clients;

  EmbeddedSandbox(Engine engine, HiveThread thread, EngineState storage, SavedState origin) {
    this.engine = engine;
    this.thread = thread;
    this.storage = storage;
    this.origin = origin;
    this.hadoop = Lease.open(storage.folders().sandbox());
  }

  @Override
  public Path folder() {
    return storage.folders().sandbox();
  }

  @Override
  public boolean isUntouched() {
    String[] entries = folder().toFile().list();
    return entries != null && entries.length == 0;
  }

  @Override
  public void resume(Snapshot snapshot) {
    requireOpen();
    origin = ((EmbeddedSnapshot) snapshot).state();
    isResumed = true;
    thread.finish(() -> storage.replaceFiles(origin));
  }

  @Override
  public void start(Map<String, String> settings, Map<String, String> variables) {
    requireOpen();
    SessionRecipe own =
        isResumed
            ? origin.session().startingWith(settings, variables)
            : origin.session().with(settings, variables);
    forNewSessions = own.withoutSteps();
    log = EngineLog.capture(Setting.SHOW_LOG.isOnIn(own.settings()::get));
    // Hadoop's own job runner, and the task that builds a hash table, tell only the log what
    // failed.
    log.watch("org.apache.hadoop.mapred.LocalJobRunner", hadoop::recordTaskFailure);
    log.watch("org.apache.hadoop.hive.ql.exec.mr.MapredLocalTask", hadoop::recordTaskFailure);
    for (String logger : HiveAdapter.installed().tezFailureLoggers()) {
      log.watch(
          logger, failure -> hadoop.recordTaskFailure(hadoop.takeTaskFailure().orElse(failure)));
    }
    thread.finish(() -> session = storage.open(origin, own, hadoop.settings()));
  }

  @Override
  public HiveStatement classify(String text) {
    Session current = session();
    // Hive's parser recurses, and that thread has the stack for it.
    return thread.call(() -> current.classify(text));
  }

  @Override
  public Result execute(HiveStatement statement) {
    Session current = session();
    return thread.call(() -> HiveErrors.explained(hadoop, () -> current.execute(statement)));
  }

  @Override
  public Result compile(HiveStatement.Sql statement) {
    Session current = session();
    return thread.call(() -> HiveErrors.explained(hadoop, () -> current.compile(statement)));
  }

  @Override
  public <T> T inNewSession(Supplier<T> work) {
    Session outer = session();
    Session inner = thread.call(() -> storage.openAnother(forNewSessions, hadoop.settings()));
    session = inner;
    try {
      thread.finish(
          () -> {
            inner.shareTransactionsOf(outer);
            inner.replay();
          });
      return work.get();
    } finally {
      session = outer;
      thread.finish(
          () -> {
            outer.shareTransactionsOf(inner);
            inner.close();
          });
    }
  }

  @Override
  public void startNewSessionsFromHere() {
    Session current = session();
    forNewSessions = thread.call(current::recipe);
  }

  @Override
  public void replaceVariables(Map<String, String> variables) {
    Map<String, String> own = session().hive().getSessionState().getHiveVariables();
    own.clear();
    own.putAll(variables);
  }

  @Override
  public Optional<TableDefinition> definition(String database, String table) {
    return EmbeddedDefinition.find(this, database, table);
  }

  @Override
  public WritableTable table(String database, String table) {
    return new EmbeddedTable(this, hadoop, database, table);
  }

  @Override
  public String substitute(String text) {
    return session().substitute(text);
  }

  @Override
  public HiveConf conf() {
    return session().conf();
  }

  @Override
  public String currentDatabase() {
    return session().hive().getSessionState().getCurrentDatabase();
  }

  @Override
  public Path localFile(String location) {
    Path file = LocalHadoop.localFile(conf(), location);
    if (!file.startsWith(folder())) {
      throw new IllegalArgumentException(
          "'%s' is outside the test's folder, %s. Use a path below ${hiveconf:hadoop.tmp.dir}, or a cluster path such as hdfs:///data."
              .formatted(location, folder()));
    }
    return file;
  }

  @Override
  public Connection connection() {
    return clients().connection();
  }

  @Override
  public String jdbcUrl() {
    return clients().jdbcUrl();
  }

  @Override
  public String metastoreUri() {
    return clients().metastoreUri();
  }

  private synchronized SandboxClients clients() {
    Session current = session();
    if (clients == null) {
      clients =
          new SandboxClients(
              thread,
              hadoop,
              current,
              () -> storage.openAnother(forNewSessions, hadoop.settings()));
    }
    return clients;
  }

  @Override
  public Snapshot snapshot() {
    Session current = session();
    return new EmbeddedSnapshot(engine, thread.call(() -> storage.save(current.recipe())));
  }

  @Override
  public String log() {
    EngineLog.Capture capture = log;
    return capture == null ? "" : capture.text();
  }

  @Override
  public synchronized Path keepFolder() {
    Path target = kept;
    if (target == null) {
      try {
        target = Files.createTempDirectory("skep-kept-");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      kept = target;
    }
    return target;
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    try {
      if (clients != null) {
        clients.disconnect();
      }
      thread.cancelAll();
      thread.finish(this::reset);
    } finally {
      EngineLog.Capture capture = log;
      if (capture != null) {
        capture.close();
      }
      engine.endLease();
    }
  }

  private void reset() throws Exception {
    try {
      if (kept != null) {
        Folders.copy(folder(), kept);
      }
      if (clients != null) {
        clients.closeGuests();
      }
      if (session != null) {
        session.close();
      }
    } finally {
      hadoop.close();
      storage.discard();
      // The next test is likely to need the same. If this fails, that test's start says why.
      Future<?> unused = thread.start(() -> storage.restoreMetastore(origin));
    }
  }

  /** Runs {@code work} on Hive's thread, with the session attached to it. */
  <T> T onSession(Session.Work<T> work) {
    Session current = session();
    return thread.call(() -> current.attached(work));
  }

  private Session session() {
    requireOpen();
    Session current = session;
    if (current == null) {
      throw new IllegalStateException("The sandbox has not been started");
    }
    return current;
  }

  private void requireOpen() {
    if (closed.get()) {
      throw new IllegalStateException("This shell's test has ended, and its sandbox is gone");
    }
  }
}
