package dev.skep.internal.engine.tez;

import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.internal.engine.reflect.TezPrivates;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.conf.Configuration;
import org.apache.tez.dag.api.DAG;
import org.apache.tez.dag.api.client.DAGClient;
import org.jspecify.annotations.Nullable;

/** Keeps this JVM's one application master, and replaces it if a DAG leaves it unfit for more. */
final class AppMasters {
  private static @Nullable FutureTask<AppMaster> current;

  private AppMasters() {}

  /** Loads Tez while the test is still creating its tables. */
  static void startInBackground(Configuration hive) {
    FutureTask<AppMaster> unused = current(hive);
  }

  static DAGClient submit(DAG dag, Configuration hive) throws IOException {
    AppMaster master = started(hive);
    if (!master.isIdle()) {
      forget();
      daemon(master::stop).start();
      master = started(hive);
    }
    return master.submit(dag, DagSettings.of(hive));
  }

  private static AppMaster started(Configuration hive) throws IOException {
    try {
      return current(hive).get();
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Interrupted while Tez was starting");
    } catch (ExecutionException e) {
      forget();
      throw new IOException("Tez did not start: " + e.getCause(), e.getCause());
    }
  }

  private static synchronized FutureTask<AppMaster> current(Configuration hive) {
    if (current == null) {
      Path folder = Path.of(hive.get(LocalHadoop.OWN_FOLDER), "tez");
      current =
          new FutureTask<>(
              () -> {
                TezPrivates.findClassesThroughThreads();
                TaskPlans.install();
                return AppMaster.start(folder);
              });
      daemon(current).start();
    }
    return current;
  }

  private static synchronized void forget() {
    current = null;
  }

  /** The threads that Tez starts from this one are daemons too, and join its group. */
  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(AppMaster.THREADS, work, "skep-tez", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(AppMasters.class.getClassLoader());
    return thread;
  }
}
