package dev.skep.internal.engine.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.skep.internal.engine.startup.Background;
import dev.skep.internal.version.CompactionWorker;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;

/**
 * Runs Hive's compaction worker beside a statement that waits for a compaction, and would wait for
 * ever without one. At other times requests stay queued, so that no test depends on timing.
 */
final class Compactor implements AutoCloseable {
  private static final Pattern WAITS =
      Pattern.compile("(?is)alter\\s+table\\s.*\\b(and\\s+wait|concatenate)\\b");

  private final CountDownLatch statementEnded = new CountDownLatch(1);

  Compactor(String statement, HiveConf session) {
    if (WAITS.matcher(statement).lookingAt()) {
      HiveConf conf = new HiveConf(session);
      // The worker opens sessions of its own, which have no Tez.
      conf.setVar(ConfVars.HIVE_EXECUTION_ENGINE, "mr");
      Future<?> unused = Background.start("compactor", () -> serve(conf));
    }
  }

  @Override
  public void close() {
    statementEnded.countDown();
  }

  private boolean serve(HiveConf settings) throws Exception {
    try (CompactionWorker worker = new CompactionWorker(settings)) {
      while (!statementEnded.await(200, MILLISECONDS)) {
        worker.serveNext();
      }
      return true;
    }
  }
}
