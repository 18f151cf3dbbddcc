package dev.skep.internal.engine.tez;

import dev.skep.internal.engine.adapter.HiveAdapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.util.RackResolver;
import org.apache.hadoop.yarn.util.SystemClock;
import org.apache.tez.common.AsyncDispatcher;
import org.apache.tez.common.counters.Limits;
import org.apache.tez.common.security.JobTokenIdentifier;
import org.apache.tez.common.security.TokenCache;
import org.apache.tez.dag.api.DAG;
import org.apache.tez.dag.api.NamedEntityDescriptor;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.dag.api.TezConstants;
import org.apache.tez.dag.api.TezException;
import org.apache.tez.dag.app.AppContext;
import org.apache.tez.dag.app.ContainerHeartbeatHandler;
import org.apache.tez.dag.app.DAGAppMasterState;
import org.apache.tez.dag.app.LocalDAGAppMaster;
import org.apache.tez.dag.app.TaskCommunicatorManagerInterface;
import org.apache.tez.dag.app.TaskHeartbeatHandler;
import org.apache.tez.dag.app.TezDagVersionInfo;
import org.apache.tez.dag.app.dag.DAGState;
import org.apache.tez.dag.app.dag.event.DAGAppMasterEvent;
import org.apache.tez.dag.app.dag.event.DAGAppMasterEventDagCleanup;
import org.apache.tez.dag.app.dag.event.DAGAppMasterEventType;
import org.apache.tez.dag.app.dag.event.DAGEvent;
import org.apache.tez.dag.app.dag.event.DAGEventStartDag;
import org.apache.tez.dag.app.dag.event.DAGEventType;
import org.apache.tez.dag.app.dag.impl.DAGImpl;
import org.apache.tez.dag.app.launcher.ContainerLauncherManager;
import org.apache.tez.dag.history.DAGHistoryEvent;
import org.apache.tez.dag.history.HistoryEventHandler;
import org.apache.tez.dag.records.TezDAGID;
import org.apache.tez.serviceplugins.api.ServicePluginsDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Tez's application master. It has no settings or classes of any test: each DAG brings its own.
 *
 * <p>It starts and ends DAGs itself, because the inherited steps print to the console.
 */
final class AppMaster extends LocalDAGAppMaster {
  static final String HOST = "localhost";
  static final ThreadGroup THREADS = new ThreadGroup("skep-tez");

  private final Credentials credentials;
  private final Map<org.apache.hadoop.fs.Path, BaseWork> plans = new ConcurrentHashMap<>();
  private @Nullable TaskHeartbeatHandler heartbeats;
  private volatile @Nullable RunningDag running;
  private volatile boolean broken;
  private int dags;

  private AppMaster(ApplicationAttemptId id, String folder, Credentials credentials)
      throws IOException {
    super(
        id,
        ContainerId.newContainerId(id, 1),
        HOST,
        0,
        0,
        SystemClock.getInstance(),
        System.currentTimeMillis(),
        true,
        folder,
        new String[] {folder},
        new String[] {folder},
        new TezDagVersionInfo().getVersion(),
        credentials,
        UserGroupInformation.getCurrentUser().getShortUserName(),
        null);
    this.credentials = credentials;
  }

  static AppMaster start(Path folder) throws IOException, InterruptedException {
    Files.createDirectories(folder);
    // A length-prefixed, empty list of the files that the session brought.
    Files.write(folder.resolve(TezConstants.TEZ_AM_LOCAL_RESOURCES_PB_FILE_NAME), new byte[1]);
    Configuration conf = new Configuration(false);
    conf.setBoolean(TezConfiguration.TEZ_LOCAL_MODE, true);
    conf.set(TezConfiguration.TEZ_AM_STAGING_DIR, folder.toString());
    conf.set("fs.file.impl", RawLocalFileSystem.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.setBoolean(TezConfiguration.TEZ_AM_WEBSERVICE_ENABLE, false);
    conf.setBoolean(TezConfiguration.DAG_RECOVERY_ENABLED, false);
    // It waits for the next test however long that takes, and for a task at a breakpoint.
    conf.setInt(TezConfiguration.TEZ_SESSION_AM_DAG_SUBMIT_TIMEOUT_SECS, -1);
    conf.setInt(TezConfiguration.TASK_HEARTBEAT_TIMEOUT_MS, 0);
    // The first settings that this sees are final, and a site file's may name a script.
    RackResolver.init(conf);

    ApplicationId id = ApplicationId.newInstance(System.currentTimeMillis(), 1);
    Credentials credentials = new Credentials();
    // Tez insists on a token for the shuffle service, though tasks read each other's files.
    TokenCache.setSessionToken(
        new Token<>(new byte[1], new byte[1], JobTokenIdentifier.KIND_NAME, new Text()),
        credentials);
    AppMaster master =
        new AppMaster(ApplicationAttemptId.newInstance(id, 1), folder.toString(), credentials);
    TaskPlans.isolateThisThread(master.plans);
    initAndStartAppMaster(master, conf);
    return master;
  }

  boolean isIdle() {
    return running == null && !broken && getState() == DAGAppMasterState.IDLE;
  }

  RunningDag submit(DAG dag, Configuration settings) throws IOException {
    Limits.reset();
    Limits.setConfiguration(settings);
    DAGImpl graph =
        new DAGImpl(
            TezDAGID.getInstance(getAppID(), ++dags),
            settings,
            dag.createDag(
                settings, null, null, null, false, ServicePluginsDescriptor.create(true), null),
            getContext().getEventHandler(),
            getTaskCommunicatorManager(),
            credentials,
            getContext().getClock(),
            getContext().getAMUser(),
            heartbeats,
            getContext());
    RunningDag submitted = new RunningDag(this, graph, settings);
    running = submitted;
    tasks().serve(submitted);
    lendClassLoader(settings.getClassLoader());
    setCurrentDAG(graph);
    send(new DAGAppMasterEvent(DAGAppMasterEventType.NEW_DAG_SUBMITTED));
    graph.handle(new DAGEvent(graph.getID(), DAGEventType.DAG_INIT));
    HiveAdapter.installed().dagStarting(graph);
    send(new DAGEventStartDag(graph.getID(), List.of()));
    return submitted;
  }

  @Override
  protected synchronized void handle(DAGAppMasterEvent event) {
    switch (event.getType()) {
      case DAG_FINISHED -> {
        broken |= getContext().getCurrentDAG().getState() == DAGState.ERROR;
        HiveAdapter.installed().dagFinished(getContext().getCurrentDAG());
        send(new DAGAppMasterEventDagCleanup(getContext().getCurrentDAG()));
        getTaskSchedulerManager().dagCompleted();
      }
      case DAG_CLEANUP -> {
        super.handle(event);
        plans.clear();
        lendClassLoader(AppMaster.class.getClassLoader());
        RunningDag ended = running;
        running = null;
        if (ended != null) {
          ended.end();
        }
      }
      case NEW_DAG_SUBMITTED -> super.handle(event);
      default -> {
        broken = true;
        super.handle(event);
      }
    }
  }

  @SuppressWarnings("unchecked") // Tez's event handlers are raw types.
  void send(Event<?> event) {
    getContext().getEventHandler().handle(event);
  }

  /** Splits are computed on these threads, perhaps by an input format from an added jar. */
  private static void lendClassLoader(ClassLoader loader) {
    Thread[] threads = new Thread[2 * THREADS.activeCount()];
    for (int i = THREADS.enumerate(threads) - 1; i >= 0; i--) {
      threads[i].setContextClassLoader(loader);
    }
  }

  private TaskThreads tasks() {
    return (TaskThreads) getTaskCommunicatorManager().getTaskCommunicator(0).getTaskCommunicator();
  }

  @Override
  protected TaskCommunicatorManagerInterface createTaskCommunicatorManager(
      AppContext context,
      TaskHeartbeatHandler tasks,
      ContainerHeartbeatHandler containers,
      List<NamedEntityDescriptor> builtIn)
      throws TezException {
    heartbeats = tasks;
    return super.createTaskCommunicatorManager(
        context, tasks, containers, plugIn(TaskThreads.class));
  }

  @Override
  protected ContainerLauncherManager createContainerLauncherManager(
      List<NamedEntityDescriptor> builtIn, boolean isLocal) throws TezException {
    return new ContainerLauncherManager(
        getContext(), getTaskCommunicatorManager(), "", plugIn(EmptyContainers.class), isLocal);
  }

  private static List<NamedEntityDescriptor> plugIn(Class<?> type) {
    return List.of(new NamedEntityDescriptor("Skep", type.getName()));
  }

  @Override
  protected AsyncDispatcher createDispatcher() {
    return new MasterEvents(
        fault -> {
          broken = true;
          RunningDag dag = running;
          if (dag != null) {
            dag.crash(fault);
          }
        });
  }

  /** Nobody will read a history, or recover from one. */
  @Override
  protected HistoryEventHandler createHistoryEventHandler(AppContext context) {
    return new HistoryEventHandler(context) {
      @Override
      public void serviceInit(Configuration conf) {}

      @Override
      public void handleCriticalEvent(DAGHistoryEvent event) {}

      @Override
      public void handle(DAGHistoryEvent event) {}
    };
  }
}
