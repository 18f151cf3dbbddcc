package dev.skep.internal.version;

import java.util.List;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Changes a table's entries in the metastore as one write. Hive 3 does not note which write it was.
 *
 * @param writeId the number of the write, or 0 if the table is not transactional
 * @param validWriteIds the writes that this one sees, or null if the table is not transactional
 */
public record MetastoreWrites(
    IMetaStoreClient metastore, Table table, long writeId, @Nullable String validWriteIds) {

  public void alter(Table altered, EnvironmentContext options) throws TException {
    // The forms that take a catalog do not see temporary tables.
    metastore.alter_table_with_environmentContext(
        table.getDbName(), table.getTableName(), altered, options);
  }

  public void alter(List<Partition> partitions, EnvironmentContext options) throws TException {
    metastore.alter_partitions(
        table.getCatName(), table.getDbName(), table.getTableName(), partitions, options);
  }

  public void add(List<Partition> partitions) throws TException {
    metastore.add_partitions(partitions, false, false);
  }

  /** Commits a transaction that has inserted {@code rows}. */
  public void commit(long transaction, long rows) throws TException {
    metastore.commitTxn(transaction);
  }
}
