package dev.skep.internal.engine.tez;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.Lease;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.dag.api.client.DAGClient;
import org.apache.tez.dag.api.client.DAGStatus;
import org.apache.tez.dag.api.client.DAGStatusBuilder;
import org.apache.tez.dag.api.client.StatusGetOpts;
import org.apache.tez.dag.api.client.VertexStatus;
import org.apache.tez.dag.app.dag.DAG;
import org.apache.tez.dag.app.dag.DAGState;
import org.apache.tez.dag.app.dag.DAGTerminationCause;
import org.apache.tez.dag.app.dag.event.DAGEventTerminateDag;
import org.jspecify.annotations.Nullable;

/** A submitted DAG: what its tasks share, and Hive's view of it. */
final class RunningDag extends DAGClient {
  /** How long a killed DAG gets to end before its application master is given up. */
  private static final Duration GRACE = Duration.ofMillis(500);

  private final AppMaster master;
  private final DAG dag;
  private final Configuration settings;
  private final Path folder;
  private final Closeable addedFiles;
  private final Lease lease;
  private final Runnable killer = this::tryKillDAG;
  private final CountDownLatch ended = new CountDownLatch(1);

  private volatile @Nullable RunningTask lastAttempt;
  private volatile @Nullable Throwable failure;
  private volatile boolean crashed;

  RunningDag(AppMaster master, DAG dag, Configuration settings) throws IOException {
    this.master = master;
    this.dag = dag;
    this.settings = settings;
    // While the folder stays the same, Hadoop keeps the file system of the first test that used it.
    this.folder =
        Files.createDirectories(
            Path.of(settings.get(TezConfiguration.TEZ_AM_STAGING_DIR), getDagIdentifierString()));
    this.addedFiles = AddedFiles.link(settings, folder.resolve("cache"));
    this.lease = Lease.of(settings);
    lease.addJob(killer);
  }

  Configuration settings() {
    return settings;
  }

  /** Where tasks leave their output for the next vertex. */
  Path folder() {
    return folder;
  }

  void start(RunningTask attempt) {
    attempt.startAfter(lastAttempt);
    lastAttempt = attempt;
  }

  void recordFailure(Throwable thrown) {
    failure = thrown;
    lease.recordTaskFailure(thrown);
  }

  /** Ends the DAG for a fault in the application master, which may never finish it. */
  void crash(Throwable thrown) {
    if (ended.getCount() > 0) {
      recordFailure(thrown);
      crashed = true;
      end();
    }
  }

  void end() {
    ended.countDown();
  }

  @Override
  public DAGStatus getDAGStatus(@Nullable Set<StatusGetOpts> options, long timeoutMillis)
      throws IOException {
    try {
      // Until the master has cleaned up, it cannot take the next DAG.
      if (ended.await(timeoutMillis, MILLISECONDS)) {
        return getDAGStatus(options);
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Interrupted while waiting for Tez");
    }
    DAGStatusBuilder status = getDAGStatus(options);
    status.setState(DAGState.RUNNING);
    return status;
  }

  @Override
  public DAGStatusBuilder getDAGStatus(@Nullable Set<StatusGetOpts> options) {
    DAGStatusBuilder status = dag.getDAGStatus(Objects.requireNonNullElse(options, Set.of()));
    if (crashed) {
      status.setState(DAGState.ERROR);
    }
    if (status.isCompleted() && status.getState() != DAGStatus.State.SUCCEEDED) {
      status.setDiagnostics(List.of(DagFailureText.shorten(status.getDiagnostics(), failure)));
    }
    return status;
  }

  @Override
  public VertexStatus getVertexStatus(String vertex, @Nullable Set<StatusGetOpts> options) {
    return dag.getVertexStatus(vertex, Objects.requireNonNullElse(options, Set.of()));
  }

  @Override
  public void tryKillDAG() {
    if (!dag.isComplete()) {
      master.send(
          new DAGEventTerminateDag(
              dag.getID(), DAGTerminationCause.DAG_KILL, "The statement was cancelled"));
    }
  }

  @Override
  public DAGStatus waitForCompletion() throws InterruptedException {
    return waitForCompletionWithStatusUpdates(null);
  }

  @Override
  public DAGStatus waitForCompletionWithStatusUpdates(@Nullable Set<StatusGetOpts> options)
      throws InterruptedException {
    ended.await();
    return getDAGStatus(options);
  }

  @Override
  public void close() throws IOException {
    tryKillDAG();
    // A master that is still busy after this is replaced when the next DAG comes.
    boolean unused = Uninterruptibles.awaitUninterruptibly(ended, GRACE);
    RunningTask last = lastAttempt;
    if (last != null) {
      last.stop();
      last.awaitOrAbandon();
    }
    lease.removeJob(killer);
    TezPayloads.forget(settings);
    addedFiles.close();
    Folders.delete(folder);
  }

  @Override
  public String getDagIdentifierString() {
    return dag.getID().toString();
  }

  @Override
  public String getSessionIdentifierString() {
    return master.getAppID().toString();
  }

  @Override
  public String getExecutionContext() {
    return "Executing in this JVM";
  }

  @Override
  protected @Nullable ApplicationReport getApplicationReportInternal() {
    return null;
  }

  @Override
  public @Nullable String getWebUIAddress() {
    return null;
  }
}
