package dev.skep.internal.engine.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.adapter.MetastoreAdapter.CompactionWorker;
import dev.skep.internal.engine.conf.PinnedConf;
import dev.skep.internal.engine.conf.SessionConf;
import dev.skep.internal.engine.metastore.CompactionQueue;
import dev.skep.internal.engine.startup.Background;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.HiveStatement;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.jspecify.annotations.Nullable;

/**
 * Runs Hive's compaction worker beside a statement that waits for a compaction, and would wait for
 * ever without one. If the worker fails or cannot finish a request, the statement fails. At other
 * times requests stay queued, so that no test depends on timing.
 */
final class Compactor implements AutoCloseable {
  private static final long PAUSE_MILLIS = 100;

  /** A request that is still open after this many turns of the worker will never be finished. */
  private static final int TURNS = 20;

  private final CountDownLatch statementEnded = new CountDownLatch(1);
  private final @Nullable Future<Boolean> worker;
  private volatile @Nullable Throwable failure;

  Compactor(HiveStatement statement, HiveConf session) {
    if (!(statement instanceof HiveStatement.Sql sql) || !waits(sql)) {
      worker = null;
      return;
    }
    HiveConf conf = new HiveConf(session);
    // The worker opens and closes sessions of its own, which have no Tez.
    conf.set(PinnedConf.ENGINE, "mr");
    SessionConf.ownResourceFolder(conf).forEach(conf::set);

    worker = Background.start("compactor", () -> serveOrFail(conf));
  }

  private static boolean waits(HiveStatement.Sql statement) {
    return !statement.root().is("TOK_QUERY", "TOK_EXPLAIN")
        && !statement
            .root()
            .find("TOK_BLOCKING", "TOK_ALTERTABLE_MERGEFILES", "TOK_ALTERPARTITION_MERGEFILES")
            .isEmpty();
  }

  private boolean serveOrFail(HiveConf conf) throws InterruptedException, SQLException {
    try {
      serve(conf);
    } catch (Exception | LinkageError | AssertionError e) {
      // Hive stops waiting for a request that has failed, and reports success.
      while (statementGoesOn()) {
        if (CompactionQueue.oldest() != 0) {
          failure = e;
          CompactionQueue.failAll();
        }
      }
    }
    return true;
  }

  private void serve(HiveConf conf) throws Exception {
    try (CompactionWorker compactions =
        HiveAdapter.installed().metastore().compactionWorker(conf)) {
      long last = 0;
      int turns = 0;
      while (statementGoesOn()) {
        compactions.serveNext();
        long oldest = CompactionQueue.oldest();
        turns = oldest != 0 && oldest == last ? turns + 1 : 0;
        last = oldest;
        if (turns == TURNS) {
          throw new IllegalStateException("It does not finish compaction " + oldest);
        }
      }
    }
  }

  private boolean statementGoesOn() throws InterruptedException {
    return !statementEnded.await(PAUSE_MILLIS, MILLISECONDS);
  }

  @Override
  public void close() {
    if (worker == null) {
      return;
    }
    statementEnded.countDown();
    try {
      // It must not work on in the next statement, or the next test.
      worker.get();
    } catch (ExecutionException e) {
      failure = e.getCause();
    } catch (InterruptedException e) {
      worker.cancel(true);
      Thread.currentThread().interrupt();
    }
    Throwable cause = failure;
    if (cause != null) {
      throw new StatementException(
          "Hive's compaction worker has failed: " + ExceptionUtils.getRootCauseMessage(cause),
          cause);
    }
  }
}
