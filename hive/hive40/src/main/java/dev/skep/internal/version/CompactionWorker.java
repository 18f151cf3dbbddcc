package dev.skep.internal.version;

import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.txn.compactor.Worker;

/** Hive's compaction worker, run one request at a time on the caller's thread. */
public final class CompactionWorker extends Worker implements AutoCloseable {

  public CompactionWorker(HiveConf settings) throws Exception {
    setConf(settings);
    init(new AtomicBoolean());
  }

  /** Carries out the oldest request, if there is one. */
  public void serveNext() {
    findNextCompactionAndExecute(false, false);
  }

  @Override
  public void close() {
    msc.close();
    Hive.closeCurrent();
  }
}
