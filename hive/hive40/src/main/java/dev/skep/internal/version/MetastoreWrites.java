package dev.skep.internal.version;

import java.util.List;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.UpdateTransactionalStatsRequest;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Changes a table's entries in the metastore as one write. Hive 4 notes which write changed them.
 *
 * @param writeId the number of the write, or 0 if the table is not transactional
 * @param validWriteIds the writes that this one sees, or null if the table is not transactional
 */
public record MetastoreWrites(
    IMetaStoreClient metastore, Table table, long writeId, @Nullable String validWriteIds) {

  public void alter(Table altered, EnvironmentContext options) throws TException {
    altered.setWriteId(writeId);
    metastore.alter_table(
        table.getCatName(),
        table.getDbName(),
        table.getTableName(),
        altered,
        options,
        validWriteIds);
  }

  public void alter(List<Partition> partitions, EnvironmentContext options) throws TException {
    metastore.alter_partitions(
        table.getCatName(),
        table.getDbName(),
        table.getTableName(),
        partitions,
        options,
        validWriteIds,
        writeId);
  }

  public void add(List<Partition> partitions) throws TException {
    partitions.forEach(partition -> partition.setWriteId(writeId));
    metastore.add_partitions(partitions, false, false);
  }

  /** Commits a transaction that has inserted {@code rows}. */
  public void commit(long transaction, long rows) throws TException {
    // A materialized view weighs an incremental rebuild by these counts.
    metastore.updateTransactionalStatistics(
        new UpdateTransactionalStatsRequest(table.getId(), rows, 0, 0));
    metastore.commitTxn(transaction);
  }
}
