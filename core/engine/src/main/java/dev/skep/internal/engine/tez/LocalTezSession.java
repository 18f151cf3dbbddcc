package dev.skep.internal.engine.tez;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.engine.reflect.TezPrivates;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.tez.DagUtils;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionState;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.tez.client.TezClient;
import org.apache.tez.dag.api.DAG;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.dag.api.client.DAGClient;
import org.jspecify.annotations.Nullable;

/** A Tez session that is open from the start and ships no files: tasks share Hive's classes. */
public final class LocalTezSession extends TezSessionState {
  private @Nullable Configuration statementConf;

  private LocalTezSession(SessionState hive) {
    super((DagUtils) null, hive.getConf());
  }

  /** Makes {@code hive} run its Tez jobs in this JVM's application master. */
  public static void attachTo(SessionState hive) {
    hive.setTezSession(new LocalTezSession(hive));
    if (hive.getConf().get("hive.execution.engine").equals("tez")) {
      AppMasters.startInBackground(hive.getConf());
    }
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  /** Hive replaces a session whose user or queue is not the statement's. */
  @Override
  public String getUser() {
    try {
      return UserGroupInformation.getCurrentUser().getShortUserName();
    } catch (IOException e) {
      throw new IllegalStateException("Hadoop does not know the current user", e);
    }
  }

  @Override
  public @Nullable String getQueueName() {
    return getConf().get(TezConfiguration.TEZ_QUEUE_NAME);
  }

  /** Hive calls this before it builds each DAG. */
  @Override
  public void ensureLocalResources(Configuration conf, String @Nullable [] jars) {
    statementConf = conf;
  }

  @Override
  public List<LocalResource> getLocalizedResources() {
    return List.of();
  }

  @Override
  public TezClient getSession() {
    return Client.INSTANCE;
  }

  @Override
  public TezSessionState reopen() {
    return this;
  }

  private static final class Client extends TezClient {
    /** TezClient's constructor asks DNS for this machine's full name. */
    static final Client INSTANCE = TezPrivates.withoutConstructor(Client.class);

    private Client() {
      super("", new TezConfiguration(false), true, null, null);
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It has no state.
    public DAGClient submitDAG(DAG dag) throws IOException {
      LocalTezSession session = (LocalTezSession) SessionState.get().getTezSession();
      return AppMasters.submit(dag, requireNonNull(session.statementConf));
    }
  }
}
