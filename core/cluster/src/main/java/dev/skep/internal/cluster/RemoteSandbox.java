package dev.skep.internal.cluster;

import dev.skep.internal.jdbc.Connections;
import dev.skep.internal.jdbc.SqlSession;
import dev.skep.internal.sandbox.FixtureRow;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sandbox.WritableTable;
import dev.skep.internal.sql.Classifier;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.table.schema.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/** A lease on a cluster: one session, and the databases that it creates. */
final class RemoteSandbox implements Sandbox {
  /** How long the end of a test waits for a cancelled statement to let go of the connection. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  private record Started(
      ServerSession server, RemoteSettings settings, Databases databases, GuardedSession session) {}

  private final ClusterLogin cluster;
  private final SandboxHistory origin;
  private final Path folder;
  private final Lock sessionLock = new ReentrantLock();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Connections connections = new Connections(new Client());
  private final List<Consumer<RemoteSandbox>> steps = new ArrayList<>();

  /** The cluster outlives this JVM, so a run that is stopped must still clean up. */
  private final Thread onExit = new Thread(this::end, "skep-clean-up");

  private volatile @Nullable Started started;
  private volatile SandboxHistory beginning = SandboxHistory.EMPTY;

  RemoteSandbox(ClusterLogin cluster, SandboxHistory origin) {
    this.cluster = cluster;
    this.origin = origin;
    try {
      this.folder = Files.createTempDirectory("skep-remote-");
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create Skep's folder in java.io.tmpdir", e);
    }
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  @Override
  public Path folder() {
    return folder;
  }

  @Override
  public void start(Map<String, String> settings, Map<String, String> variables) {
    ServerSession server = new ServerSession(cluster);
    RemoteSettings session = new RemoteSettings(server);
    Databases databases = new Databases(server, session.allowedChanges());
    started =
        new Started(
            server,
            session,
            databases,
            new GuardedSession(server, session, databases, this::isCancelled));
    beginning =
        origin.equals(SandboxHistory.EMPTY)
            ? new SandboxHistory(settings, variables, List.of())
            : origin;
    doLocked(
        unused -> {
          databases.createHome();
          session.setScratchFolder(databases.locations().scratch());
          session.apply(origin.settings(), origin.variables());
          origin.steps().forEach(step -> step.accept(this));
          session.apply(settings, variables);
          if (beginning.equals(origin)) {
            steps.add(next -> next.doLocked(now -> now.settings().apply(settings, variables)));
          }
        });
  }

  @Override
  public HiveStatement classify(String text) {
    return locked(
        now ->
            new Classifier(now.settings()::substitute, now.settings().forParser()).classify(text));
  }

  @Override
  public Result execute(HiveStatement statement) {
    return locked(
        now -> {
          Result result = now.session().execute(statement);
          if (result.names().isEmpty()) {
            steps.add(next -> next.execute(next.classify(statement.text())));
          }
          return result;
        });
  }

  @Override
  public WritableTable table(String database, String table) {
    List<Column> columns = locked(now -> find(now, database, table).columns());
    return new WritableTable() {
      @Override
      public List<Column> columns() {
        return columns;
      }

      @Override
      public ZoneId timeZone() {
        return sessionZone();
      }

      @Override
      public void insert(List<FixtureRow> rows) {
        insertFirst(database, table, columns, rows);
      }
    };
  }

  private void insertFirst(
      String database, String table, List<Column> columns, List<FixtureRow> rows) {
    doLocked(
        now -> {
          RemoteTable target = find(now, database, table);
          if (!target.columns().equals(columns)) {
            throw new IllegalArgumentException(
                "Cannot insert into %s.%s: its columns have changed since insertInto was called"
                    .formatted(database, table));
          }
          RemoteInsert insert = RemoteInsert.of(target, rows);
          insert.into(target, now.server(), this::isCancelled);
          steps.add(next -> next.insertAgain(database, table, insert));
        });
  }

  private void insertAgain(String database, String table, RemoteInsert insert) {
    doLocked(now -> insert.into(find(now, database, table), now.server(), this::isCancelled));
  }

  private static RemoteTable find(Started now, String database, String table) {
    return RemoteTable.find(now.server(), now.databases(), database, table);
  }

  @Override
  public String substitute(String text) {
    return locked(now -> now.settings().substitute(text));
  }

  /** The setting may just say LOCAL, but such a time is printed with its zone. */
  private ZoneId sessionZone() {
    String query = "SELECT CAST('2000-01-01' AS TIMESTAMP WITH LOCAL TIME ZONE)";
    String time = locked(now -> now.server().list(query).get(0));
    return ZoneId.of(time.substring(time.lastIndexOf(' ') + 1));
  }

  @Override
  public Connection connection() {
    return locked(unused -> connections.open());
  }

  @Override
  public String toString() {
    return cluster.toString();
  }

  @Override
  public Snapshot snapshot() {
    SandboxHistory history =
        locked(
            unused ->
                new SandboxHistory(
                    beginning.settings(), beginning.variables(), List.copyOf(steps)));
    return new Snapshot() {
      @Override
      public Sandbox lease(String holder) {
        return new RemoteSandbox(cluster, history);
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void close() {
    try {
      end();
    } finally {
      forgetHook();
    }
  }

  private void forgetHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook has started, and finds nothing left to do.
    }
  }

  private void end() {
    if (closed.getAndSet(true)) {
      return;
    }
    boolean idle = Uninterruptibles.tryLockUninterruptibly(sessionLock, GRACE);
    try {
      connections.close();
      Started now = started;
      if (now != null && !(idle && dropsAll(now))) {
        dropInNewSession(now.databases());
      }
    } finally {
      if (idle) {
        sessionLock.unlock();
      }
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private static boolean dropsAll(Started now) {
    try (ServerSession server = now.server()) {
      now.databases().dropAll(server);
      return true;
    } catch (StatementException | IllegalStateException e) {
      // The connection is lost, or the session's locks or settings are in the way.
      return now.databases().remaining().isEmpty();
    }
  }

  private void dropInNewSession(Databases databases) {
    try (ServerSession server = new ServerSession(cluster)) {
      databases.dropAll(server);
    } catch (StatementException | IllegalStateException e) {
      throw new IllegalStateException(
          "The test's databases %s are left on %s. Drop them by hand. %s"
              .formatted(databases.remaining(), cluster, e.getMessage()),
          e);
    }
  }

  private boolean isCancelled() {
    return closed.get() || Thread.currentThread().isInterrupted();
  }

  private void doLocked(Consumer<Started> work) {
    Started unused =
        locked(
            now -> {
              work.accept(now);
              return now;
            });
  }

  /** Runs {@code work} with the session to itself. */
  private <T> T locked(Function<Started, T> work) {
    try {
      sessionLock.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for " + cluster, e);
    }
    try {
      Started now = started;
      if (closed.get() || now == null) {
        throw new IllegalStateException("This shell's test is not running");
      }
      return work.apply(now);
    } finally {
      sessionLock.unlock();
    }
  }

  private final class Client implements SqlSession {
    @Override
    public Result execute(String statement) {
      return RemoteSandbox.this.execute(classify(statement));
    }

    @Override
    public Result catalog(TBase<?, ?> request) {
      return locked(now -> now.server().catalog(request, now.databases().aliases()));
    }

    @Override
    public TGetInfoValue info(TGetInfoType type) {
      return locked(now -> now.server().info(type));
    }

    @Override
    public void release() {}
  }
}
