package dev.skep.internal.engine.tez;

import org.apache.tez.serviceplugins.api.ContainerLaunchRequest;
import org.apache.tez.serviceplugins.api.ContainerLauncher;
import org.apache.tez.serviceplugins.api.ContainerLauncherContext;
import org.apache.tez.serviceplugins.api.ContainerStopRequest;
import org.apache.tez.serviceplugins.api.TaskAttemptEndReason;

/**
 * Containers that start and stop at once, since {@link TaskThreads} runs the tasks. So a task that
 * will not stop cannot keep its DAG from ending.
 */
public final class EmptyContainers extends ContainerLauncher {

  /** Called by Tez. */
  public EmptyContainers(ContainerLauncherContext master) {
    super(master);
  }

  @Override
  public void launchContainer(ContainerLaunchRequest request) {
    getContext().containerLaunched(request.getContainerId());
  }

  @Override
  public void stopContainer(ContainerStopRequest request) {
    getContext().containerStopRequested(request.getContainerId());
    getContext()
        .containerCompleted(
            request.getContainerId(), 0, null, TaskAttemptEndReason.CONTAINER_EXITED);
  }
}
