package dev.skep.internal.engine.hive4;

import com.github.benmanes.caffeine.cache.Cache;
import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.engine.adapter.MetastoreAdapter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HMSHandler;
import org.apache.hadoop.hive.metastore.HMSHandlerContext;
import org.apache.hadoop.hive.metastore.HMSHandlerProxyFactory;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.UpdateTransactionalStatsRequest;
import org.apache.hadoop.hive.metastore.dataconnector.DataConnectorProviderFactory;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveMaterializedViewsRegistry;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.txn.compactor.Worker;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The embedded metastore of Hive 4. */
final class Hive4Metastore implements MetastoreAdapter {

  @Override
  public Class<?> proxyClass() {
    return Hive4MetastoreProxy.class;
  }

  @Override
  public IHMSHandler open(Configuration conf) throws MetaException {
    return HMSHandlerProxyFactory.getProxy(conf, new HMSHandler("skep", conf), true);
  }

  @Override
  public RawStore store(Configuration conf) throws MetaException {
    return HMSHandler.getMSForConf(conf);
  }

  @Override
  public Optional<RawStore> threadStore() {
    return HMSHandlerContext.getRawStore();
  }

  @Override
  public void setThreadStore(@Nullable RawStore store) {
    HMSHandlerContext.setRawStore(store);
  }

  @Override
  public void forgetSetUp() {
    new PrivateField<>(HMSHandler.class, "currentUrl", String.class).set(null, null);
  }

  /** From Hive 4.2, each call holds its client's lock. */
  @Override
  public void abandonClient(SessionState session) {
    Hive hive = new PrivateField<>(SessionState.class, "hiveDb", Hive.class).getOrNull(session);
    if (hive != null) {
      new PrivateField<>(Hive.class, "metaStoreClient", IMetaStoreClient.class).set(hive, null);
    }
  }

  @Override
  public void forgetDataConnectors() {
    new PrivateField<>(DataConnectorProviderFactory.class, "dataConnectorCache", Cache.class)
        .get(null)
        .invalidateAll();
  }

  /**
   * Hive takes missing transaction ids for open transactions, unless an old, committed one follows.
   */
  @Override
  public List<String> afterReset() {
    return List.of(
        """
          INSERT INTO TXNS (TXN_ID, TXN_STATE, TXN_STARTED, TXN_LAST_HEARTBEAT, TXN_USER, TXN_HOST)
          SELECT LAST_ID, 'c', 0, 0, '', ''
          FROM (VALUES SYSCS_UTIL.SYSCS_PEEK_AT_IDENTITY('APP', 'TXNS') - 1) AS T (LAST_ID)
          WHERE LAST_ID > (SELECT MAX(TXN_ID) FROM TXNS)
          """);
  }

  @Override
  public void loadMaterializedViews(Hive hive) throws HiveException {
    for (var view : hive.getAllMaterializedViewObjectsForRewriting()) {
      HiveMaterializedViewsRegistry.get().createMaterializedView(hive.getConf(), view);
    }
  }

  @Override
  public void forgetMaterializedViews() {
    Object cache =
        PrivateField.read(
            HiveMaterializedViewsRegistry.get(), "materializedViewsCache", Object.class);
    for (String map : List.of("materializedViews", "sqlToMaterializedView")) {
      PrivateField.read(cache, map, Map.class).clear();
    }
  }

  @Override
  public void alterTable(
      IMetaStoreClient metastore, Table altered, Write write, EnvironmentContext options)
      throws TException {
    altered.setWriteId(write.id());
    metastore.alter_table(
        altered.getCatName(),
        altered.getDbName(),
        altered.getTableName(),
        altered,
        options,
        write.validWrites());
  }

  @Override
  public void alterPartitions(
      IMetaStoreClient metastore,
      Table table,
      List<Partition> altered,
      Write write,
      EnvironmentContext options)
      throws TException {
    metastore.alter_partitions(
        table.getCatName(),
        table.getDbName(),
        table.getTableName(),
        altered,
        options,
        write.validWrites(),
        write.id());
  }

  @Override
  public void markNew(Partition partition, Write write) {
    partition.setWriteId(write.id());
  }

  /** A materialized view weighs an incremental rebuild by these counts. */
  @Override
  public void countInserts(IMetaStoreClient metastore, Table table, long rows) throws TException {
    metastore.updateTransactionalStatistics(
        new UpdateTransactionalStatsRequest(table.getId(), rows, 0, 0));
  }

  @Override
  public CompactionWorker compactionWorker(HiveConf settings) throws Exception {
    return new OneAtATime(settings);
  }

  private static final class OneAtATime extends Worker implements CompactionWorker {

    OneAtATime(HiveConf settings) throws Exception {
      setConf(settings);
      init(new AtomicBoolean());
    }

    @Override
    public void serveNext() {
      findNextCompactionAndExecute(false, false);
    }

    @Override
    public void close() {
      msc.close();
      Hive.closeCurrent();
    }
  }
}
