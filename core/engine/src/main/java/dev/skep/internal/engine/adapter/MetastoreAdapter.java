package dev.skep.internal.engine.adapter;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The part of a {@link HiveAdapter} that opens, changes and resets the embedded metastore. */
public interface MetastoreAdapter {

  /** The setting that names the class which receives each call to the metastore. */
  String PROXY_SETTING = "metastore.hmshandler.proxy";

  /** The value of {@link #PROXY_SETTING} that puts Skep's stores in front of Hive's. */
  Class<?> proxyClass();

  /** Opens a new embedded metastore. */
  IHMSHandler open(Configuration conf) throws MetaException;

  /** This thread's store. Hive opens its own if the thread has none. */
  RawStore store(Configuration conf) throws MetaException;

  /** The store that this thread has already, if any. */
  Optional<RawStore> threadStore();

  void setThreadStore(@Nullable RawStore store);

  /** Makes the next metastore create the default database and roles, as the first one did. */
  void forgetSetUp();

  /**
   * Makes a session forget its client unclosed, if closing that would wait for a call that hangs.
   */
  default void abandonClient(SessionState session) {}

  /** Closes the connections of data connectors, which the metastore keeps by name. */
  default void forgetDataConnectors() {}

  /**
   * The tables from which Hive takes the ids of transactions and locks. A reset leaves them alone,
   * so that an abandoned task can never commit another test's transaction.
   */
  default Set<String> idTables() {
    return Set.of();
  }

  /** The SQL statements that end a reset of the metastore's database. */
  default List<String> afterReset() {
    return List.of();
  }

  /** Fills the static registry from which Hive rewrites queries to read materialized views. */
  void loadMaterializedViews(Hive hive) throws HiveException;

  /** Empties Hive's static registry of materialized views. */
  void forgetMaterializedViews();

  void alterTable(
      IMetaStoreClient metastore, Table altered, Write write, EnvironmentContext options)
      throws TException;

  void alterPartitions(
      IMetaStoreClient metastore,
      Table table,
      List<Partition> altered,
      Write write,
      EnvironmentContext options)
      throws TException;

  /** Notes in a new partition which write has made it. */
  default void markNew(Partition partition, Write write) {}

  /** Counts the rows that a transaction has inserted, just before it commits. */
  default void countInserts(IMetaStoreClient metastore, Table table, long rows) throws TException {}

  CompactionWorker compactionWorker(HiveConf settings) throws Exception;

  /**
   * One write to a table.
   *
   * @param id the number of the write, or 0 if the table is not transactional
   * @param validWrites the writes that this one sees, or null if the table is not transactional
   */
  record Write(long id, @Nullable String validWrites) {}

  /** Hive's compaction worker, run one request at a time on the caller's thread. */
  interface CompactionWorker extends AutoCloseable {

    /** Carries out the oldest request, if there is one. */
    void serveNext() throws MetaException;

    @Override
    void close();
  }
}
