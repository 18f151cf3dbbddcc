package dev.skep.internal.engine.tez;

import com.google.common.collect.HashMultimap;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.skep.internal.engine.reflect.TezPrivates;
import dev.skep.internal.settings.Speedup;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.util.AuxiliaryServiceHelper;
import org.apache.tez.common.TezCommonUtils;
import org.apache.tez.common.TezExecutors;
import org.apache.tez.common.security.TokenCache;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.hadoop.shim.DefaultHadoopShim;
import org.apache.tez.runtime.LogicalIOProcessorRuntimeTask;
import org.apache.tez.runtime.api.Event;
import org.apache.tez.runtime.api.InputFrameworkInterface;
import org.apache.tez.runtime.api.OutputFrameworkInterface;
import org.apache.tez.runtime.api.impl.EventMetaData;
import org.apache.tez.runtime.api.impl.EventMetaData.EventProducerConsumerType;
import org.apache.tez.runtime.api.impl.ExecutionContextImpl;
import org.apache.tez.runtime.api.impl.InputSpec;
import org.apache.tez.runtime.api.impl.OutputSpec;
import org.apache.tez.runtime.api.impl.TaskSpec;
import org.apache.tez.runtime.api.impl.TezEvent;
import org.apache.tez.runtime.api.impl.TezUmbilical;
import org.apache.tez.runtime.common.objectregistry.ObjectRegistryImpl;
import org.apache.tez.runtime.common.objectregistry.ObjectRegistryImpl.ObjectLifeCycle;
import org.jspecify.annotations.Nullable;

/** Tez's task in a container of its own, with a {@link #close} that does not print. */
final class SilentTask extends LogicalIOProcessorRuntimeTask {
  private final ObjectRegistryImpl registry;

  private SilentTask(
      TaskSpec spec,
      TezUmbilical umbilical,
      Configuration conf,
      String folder,
      Map<String, ByteBuffer> tokens,
      Map<String, String> environment,
      ObjectRegistryImpl registry)
      throws IOException {
    super(
        spec,
        1,
        conf,
        new String[] {folder},
        umbilical,
        tokens,
        environment,
        HashMultimap.create(),
        registry,
        "",
        new ExecutionContextImpl(AppMaster.HOST),
        Runtime.getRuntime().maxMemory(),
        false,
        new DefaultHadoopShim(),
        new FetcherPools());
    this.registry = registry;

    if (Speedup.INLINE_TASK_SET_UP.isOnIn(conf::get)) {
      TezPrivates.setUpInline(this);
    }
  }

  static SilentTask create(
      TaskSpec spec, TezUmbilical umbilical, RunningDag dag, Credentials credentials)
      throws IOException {
    Configuration conf = new Configuration(dag.settings());
    if (spec.getTaskConf() != null) {
      spec.getTaskConf().forEach(setting -> conf.set(setting.getKey(), setting.getValue()));
    }
    // Output that names this host and the same shuffle port, here 0, is read straight from disk.
    String shuffle =
        conf.get(
            TezConfiguration.TEZ_AM_SHUFFLE_AUXILIARY_SERVICE_ID,
            TezConfiguration.TEZ_AM_SHUFFLE_AUXILIARY_SERVICE_ID_DEFAULT);
    Map<String, String> environment = new HashMap<>();
    AuxiliaryServiceHelper.setServiceDataIntoEnv(shuffle, ByteBuffer.allocate(4), environment);
    return new SilentTask(
        spec,
        umbilical,
        conf,
        dag.folder().toString(),
        Map.of(
            shuffle,
            TezCommonUtils.convertJobTokenToBytes(TokenCache.getSessionToken(credentials))),
        environment,
        new ObjectRegistryImpl());
  }

  @Override
  public void close() throws Exception {
    state.set(State.CLOSED);
    List<TezEvent> events = new ArrayList<>();
    for (InputSpec input : taskSpec.getInputs()) {
      String name = input.getSourceVertexName();
      InputFrameworkInterface open = TezPrivates.takeInput(this, name);
      events.addAll(addressed(open.close(), EventProducerConsumerType.INPUT, name));
    }
    for (OutputSpec output : taskSpec.getOutputs()) {
      String name = output.getDestinationVertexName();
      OutputFrameworkInterface open = TezPrivates.takeOutput(this, name);
      events.addAll(addressed(open.close(), EventProducerConsumerType.OUTPUT, name));
    }
    TezPrivates.takeProcessor(this).close();
    tezUmbilical.addEvents(events);
  }

  private List<TezEvent> addressed(
      @Nullable List<Event> events, EventProducerConsumerType kind, String otherVertex) {
    EventMetaData source =
        new EventMetaData(kind, getVertexName(), otherVertex, getTaskAttemptID());
    return events == null
        ? List.of()
        : events.stream().map(event -> new TezEvent(event, source)).toList();
  }

  /** Closes whatever is still open, and drops the plan and hash tables that Hive cached. */
  void release() throws InterruptedException {
    ExecutorService loaders = TezPrivates.hashTableLoaders();
    try {
      // A failed task's outputs must not announce their files as they close.
      getOutputContexts().forEach(output -> output.trapEvents(event -> {}));
      cleanup();
    } finally {
      // Hive 3 would let these threads keep the JVM alive for a minute.
      if (loaders != null) {
        loaders.shutdown();
      }
      registry.clearCache(ObjectLifeCycle.VERTEX);
      registry.clearCache(ObjectLifeCycle.DAG);
    }
  }

  /**
   * Inputs shut down the pools that they ask for. Tez's own class would start a thread for each
   * task.
   */
  private static final class FetcherPools implements TezExecutors {
    @Override
    public ExecutorService createExecutorService(int threads, String name) {
      return Executors.newFixedThreadPool(
          threads, new ThreadFactoryBuilder().setDaemon(true).setNameFormat(name).build());
    }

    @Override
    public void shutdown() {}

    @Override
    public void shutdownNow() {}
  }
}
