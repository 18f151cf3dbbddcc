package dev.skep.internal.engine.tez;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.tez.dag.api.event.VertexStateUpdate;
import org.apache.tez.dag.records.TezTaskAttemptID;
import org.apache.tez.runtime.api.impl.TaskSpec;
import org.apache.tez.serviceplugins.api.ContainerEndReason;
import org.apache.tez.serviceplugins.api.TaskAttemptEndReason;
import org.apache.tez.serviceplugins.api.TaskCommunicator;
import org.apache.tez.serviceplugins.api.TaskCommunicatorContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs each task on a new thread. Tez's local scheduler hands out one at a time, as it must: Hive
 * keeps a container's operators and position in the input in static fields.
 */
public final class TaskThreads extends TaskCommunicator {
  /**
   * Most of a task's events are waiting when it starts. It asks this often for those that come
   * late.
   */
  private static final long POLL_MILLIS = 10;

  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "skep-tez-heartbeat"));
  private volatile @Nullable RunningDag dag;
  private @Nullable RunningTask attempt;
  private @Nullable Future<?> heartbeats;

  /** Called by Tez. */
  public TaskThreads(TaskCommunicatorContext master) {
    super(master);
  }

  void serve(RunningDag next) {
    dag = next;
  }

  @Override
  public void registerRunningTaskAttempt(
      ContainerId container,
      TaskSpec spec,
      Map<String, LocalResource> resources,
      Credentials credentials,
      boolean credentialsChanged,
      int priority) {
    stopAttempt();
    getContext().taskSubmitted(spec.getTaskAttemptID(), container);
    getContext().taskStartedRemotely(spec.getTaskAttemptID());
    RunningDag owner = requireNonNull(dag);
    attempt = new RunningTask(getContext(), container, spec, owner);
    heartbeats =
        clock.scheduleWithFixedDelay(attempt::poll, POLL_MILLIS, POLL_MILLIS, MILLISECONDS);
    owner.start(attempt);
  }

  @Override
  public void unregisterRunningTaskAttempt(
      TezTaskAttemptID id, TaskAttemptEndReason reason, @Nullable String diagnostics) {
    if (attempt != null && attempt.id().equals(id)) {
      stopAttempt();
    }
  }

  @Override
  public void dagComplete(int id) {
    stopAttempt();
    dag = null;
  }

  private void stopAttempt() {
    if (attempt != null) {
      requireNonNull(heartbeats).cancel(false);
      attempt.stop();
      attempt = null;
    }
  }

  @Override
  public void shutdown() {
    clock.shutdownNow();
  }

  /** Goes into a command line that nothing runs. */
  @Override
  public InetSocketAddress getAddress() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  @Override
  public Object getMetaInfo() {
    return getAddress();
  }

  @Override
  public void registerRunningContainer(ContainerId container, String host, int port) {}

  @Override
  public void registerContainerEnd(
      ContainerId container, ContainerEndReason reason, @Nullable String diagnostics) {}

  @Override
  public void onVertexStateUpdated(VertexStateUpdate update) {}
}
