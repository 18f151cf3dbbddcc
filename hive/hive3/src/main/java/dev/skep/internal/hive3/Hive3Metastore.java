package dev.skep.internal.hive3;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.engine.adapter.MetastoreAdapter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore.HMSHandler;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.ShowCompactRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.txn.TxnStore;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveMaterializedViewsRegistry;
import org.apache.hadoop.hive.ql.txn.compactor.Worker;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The embedded metastore of Hive 3.1. */
final class Hive3Metastore implements MetastoreAdapter {

  @SuppressWarnings("unchecked") // The field's declared type.
  private static final ThreadLocal<@Nullable RawStore> STORES =
      new PrivateField<>(HMSHandler.class, "threadLocalMS", ThreadLocal.class).get(null);

  @Override
  public Class<?> proxyClass() {
    return MetastoreHook.class;
  }

  @Override
  public IHMSHandler open(Configuration conf) throws MetaException {
    return MetastoreHook.getProxy(conf, new HMSHandler("skep", conf, false), true);
  }

  @Override
  public RawStore store(Configuration conf) throws MetaException {
    return HMSHandler.getMSForConf(conf);
  }

  @Override
  public Optional<RawStore> threadStore() {
    return Optional.ofNullable(STORES.get());
  }

  @Override
  public void setThreadStore(@Nullable RawStore store) {
    STORES.set(store);
  }

  @Override
  public void forgetSetUp() {
    new PrivateField<>(HMSHandler.class, "currentUrl", String.class).set(null, null);
  }

  @Override
  public Set<String> idTables() {
    return Set.of("NEXT_TXN_ID", "NEXT_LOCK_ID");
  }

  @Override
  public void loadMaterializedViews(Hive hive) throws HiveException {
    for (String database : hive.getAllDatabases()) {
      for (var view : hive.getAllMaterializedViewObjects(database)) {
        HiveMaterializedViewsRegistry.get().createMaterializedView(hive.getConf(), view);
      }
    }
  }

  @Override
  public void forgetMaterializedViews() {
    PrivateField.read(HiveMaterializedViewsRegistry.get(), "materializedViews", Map.class).clear();
  }

  @Override
  public void alterTable(
      IMetaStoreClient metastore, Table altered, Write write, EnvironmentContext options)
      throws TException {
    // The forms that take a catalog do not see temporary tables.
    metastore.alter_table_with_environmentContext(
        altered.getDbName(), altered.getTableName(), altered, options);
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
        table.getCatName(), table.getDbName(), table.getTableName(), altered, options);
  }

  @Override
  public CompactionWorker compactionWorker(HiveConf settings) throws Exception {
    return new OneAtATime(settings);
  }

  private static final class OneAtATime extends Worker implements CompactionWorker {

    OneAtATime(HiveConf settings) throws Exception {
      setConf(settings);
      // A worker that has been told to stop still takes one request.
      init(new AtomicBoolean(true), new AtomicBoolean());
    }

    @Override
    @SuppressWarnings("DoNotCall") // This is the thread to run it on.
    public void serveNext() throws MetaException {
      // With nothing queued, such a worker would log a NullPointerException.
      if (txnHandler.showCompact(new ShowCompactRequest()).getCompacts().stream()
          .anyMatch(request -> request.getState().equals(TxnStore.INITIATED_RESPONSE))) {
        run();
      }
    }

    @Override
    public void close() {
      rs.shutdown();
      Hive.closeCurrent();
    }
  }
}
