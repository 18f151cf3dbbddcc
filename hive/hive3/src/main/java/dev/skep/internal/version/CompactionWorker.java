package dev.skep.internal.version;

import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ShowCompactRequest;
import org.apache.hadoop.hive.metastore.txn.TxnStore;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.txn.compactor.Worker;

/** Hive's compaction worker, run one request at a time on the caller's thread. */
public final class CompactionWorker extends Worker implements AutoCloseable {

  public CompactionWorker(HiveConf settings) throws Exception {
    setConf(settings);
    // A worker that has been told to stop still takes one request.
    init(new AtomicBoolean(true), new AtomicBoolean());
  }

  /** Carries out the oldest request, if there is one. */
  @SuppressWarnings("DoNotCall") // This is the thread to run it on.
  public void serveNext() throws MetaException {
    // With nothing queued, such a worker would log a NullPointerException.
    if (txnHandler.showCompact(new ShowCompactRequest()).getCompacts().stream()
        .anyMatch(request -> request.getState().equals(TxnStore.INITIATED_RESPONSE))) {
      run();
    }
  }

  @Override
  public void close() {
    rs.shutdown();
    Hive.closeCurrent();
  }
}
