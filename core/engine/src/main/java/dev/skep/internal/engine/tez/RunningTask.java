package dev.skep.internal.engine.tez;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.tez.dag.api.TezException;
import org.apache.tez.dag.records.TezTaskAttemptID;
import org.apache.tez.runtime.api.Event;
import org.apache.tez.runtime.api.TaskFailureType;
import org.apache.tez.runtime.api.events.TaskAttemptCompletedEvent;
import org.apache.tez.runtime.api.events.TaskAttemptFailedEvent;
import org.apache.tez.runtime.api.events.TaskAttemptKilledEvent;
import org.apache.tez.runtime.api.events.TaskStatusUpdateEvent;
import org.apache.tez.runtime.api.impl.EventMetaData;
import org.apache.tez.runtime.api.impl.EventMetaData.EventProducerConsumerType;
import org.apache.tez.runtime.api.impl.TaskSpec;
import org.apache.tez.runtime.api.impl.TezEvent;
import org.apache.tez.runtime.api.impl.TezUmbilical;
import org.apache.tez.serviceplugins.api.TaskCommunicatorContext;
import org.apache.tez.serviceplugins.api.TaskHeartbeatRequest;
import org.apache.tez.serviceplugins.api.TaskHeartbeatResponse;
import org.jspecify.annotations.Nullable;

/** One attempt at a task: its thread, and what passes between it and the application master. */
final class RunningTask implements TezUmbilical {
  /** How long a stopped task gets to end before it is abandoned. */
  private static final Duration GRACE = Duration.ofMillis(400);

  private final TaskCommunicatorContext master;
  private final ContainerId container;
  private final TaskSpec spec;
  private final RunningDag dag;
  private final AtomicBoolean ended = new AtomicBoolean();

  private volatile @Nullable Thread thread;
  private volatile @Nullable SilentTask task;
  private volatile boolean abandoned;

  RunningTask(
      TaskCommunicatorContext master, ContainerId container, TaskSpec spec, RunningDag dag) {
    this.master = master;
    this.container = container;
    this.spec = spec;
    this.dag = dag;
  }

  TezTaskAttemptID id() {
    return spec.getTaskAttemptID();
  }

  void startAfter(@Nullable RunningTask previous) {
    Runnable work =
        () -> {
          if (previous != null) {
            previous.awaitOrAbandon();
          }
          run();
        };
    // Hive recurses over expressions. Outside the master's group, it keeps its own DAG's classes.
    Thread started =
        new Thread(
            AppMaster.THREADS.getParent(), work, "skep-tez " + spec.getVertexName(), 64 << 20);
    started.setDaemon(true);
    started.setContextClassLoader(dag.settings().getClassLoader());
    thread = started;
    started.start();
  }

  private void run() {
    TaskPlans.isolateThisThread(new ConcurrentHashMap<>());
    try {
      SilentTask running = SilentTask.create(spec, this, dag, master.getAMCredentials());
      task = running;
      try {
        running.initialize();
        poll();
        if (!ended.get()) {
          running.run();
        }
        if (!ended.get()) {
          running.close();
        }
      } finally {
        // Closing Hive's processor would shut down a static pool that a later task now uses.
        if (!abandoned) {
          running.release();
        }
      }
      end(status(running), new TaskAttemptCompletedEvent());
    } catch (Throwable e) {
      signalFailure(id(), TaskFailureType.NON_FATAL, e, null, null);
    } finally {
      task = null;
    }
  }

  /** Aborts the task, unless it has ended. */
  void stop() {
    if (!ended.getAndSet(true)) {
      abort();
    }
  }

  private void abort() {
    SilentTask running = task;
    Thread worker = thread;
    if (worker != null && !worker.equals(Thread.currentThread())) {
      worker.interrupt();
      if (running != null) {
        running.abortTask();
      }
    }
  }

  void awaitOrAbandon() {
    Thread worker = thread;
    if (worker != null) {
      Uninterruptibles.joinUninterruptibly(worker, GRACE);
      abandoned = worker.isAlive();
    }
  }

  /** Fetches the events that the application master has for this task. */
  void poll() {
    if (!ended.get()) {
      exchange(List.of());
    }
  }

  @Override
  public void addEvents(Collection<TezEvent> events) {
    if (!ended.get()) {
      exchange(List.copyOf(events));
    }
  }

  @Override
  public void signalFailure(
      TezTaskAttemptID id,
      TaskFailureType type,
      @Nullable Throwable thrown,
      @Nullable String message,
      @Nullable EventMetaData source) {
    if (!ended.get()) {
      Throwable failure = thrown == null ? new IOException(message) : thrown;
      dag.recordFailure(failure);
      end(new TaskAttemptFailedEvent(ExceptionUtils.getRootCause(failure).toString(), type));
      abort();
    }
  }

  @Override
  public void signalKillSelf(
      TezTaskAttemptID id, @Nullable Throwable thrown, String message, EventMetaData source) {
    end(new TaskAttemptKilledEvent(message));
    abort();
  }

  @Override
  public boolean canCommit(TezTaskAttemptID id) throws IOException {
    return !ended.get() && master.canCommit(id);
  }

  private static Event status(SilentTask done) {
    return new TaskStatusUpdateEvent(done.getCounters(), 1, done.getTaskStatistics(), true);
  }

  private void end(Event... outcome) {
    EventMetaData source =
        new EventMetaData(EventProducerConsumerType.SYSTEM, spec.getVertexName(), "", id());
    if (!ended.getAndSet(true)) {
      exchange(Stream.of(outcome).map(event -> new TezEvent(event, source)).toList());
    }
  }

  private synchronized void exchange(List<TezEvent> events) {
    SilentTask running = task;
    try {
      TaskHeartbeatResponse response =
          master.heartbeat(
              new TaskHeartbeatRequest(
                  container.toString(),
                  id(),
                  events,
                  running == null ? 0 : running.getNextFromEventId(),
                  running == null ? 0 : running.getNextPreRoutedEventId(),
                  running == null ? 0 : running.getMaxEventsToHandle()));
      if (running != null && !response.isShouldDie()) {
        running.setNextFromEventId(response.getNextFromEventId());
        running.setNextPreRoutedEventId(response.getNextPreRoutedEventId());
        running.handleEvents(response.getEvents());
      }
    } catch (IOException | TezException | RuntimeException e) {
      dag.crash(e);
    }
  }
}
