package dev.skep.internal.engine.adapter;

import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.PartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.model.MTable;
import org.apache.hadoop.hive.metastore.model.MTableColumnStatistics;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link HiveAdapter} that tells the metastore in memory what this Hive's own {@link
 * RawStore} would do.
 *
 * <p>Hive 4's store notes which write made the statistics of a transactional table, and tells each
 * reader whether it may trust them. In the methods that follow this, {@code validWrites} lists the
 * writes that the caller's transaction sees.
 */
public interface StoreAdapter {

  /** The exception for a database that does not exist. */
  NoSuchObjectException noSuchDatabase(String catalog, String name);

  /** Sets the fields that only this Hive has, and tells whether the database is a local one. */
  default boolean complete(Database database) {
    return true;
  }

  /** Sets the fields that only this Hive has, in the stored copy of the {@code given} table. */
  default void complete(Table table, Table given, long id) {}

  /** Sets the fields that only this Hive has. */
  default void complete(Partition partition) {}

  /** The answer to a request for all constraints of a table that has none. */
  default TBase<?, ?> noConstraints() {
    throw new UnsupportedOperationException("This Hive asks for one kind of constraint at a time");
  }

  /**
   * The arguments of a call about partitions in the order that Hive 3 has them, or null if the
   * caller wants only parts of each partition.
   */
  default @Nullable List<@Nullable Object> flatten(String method, List<@Nullable Object> given) {
    return given;
  }

  /** The text of a filter on partitions, if the store can parse it and so may run it as SQL. */
  Optional<String> filterForSql(
      PartitionExpressionProxy hive, byte[] filter, String defaultName, Configuration conf)
      throws MetaException;

  /** Whether statistics belong to this engine. Hive 3 keeps one set for all engines. */
  default boolean isFrom(String engine, ColumnStatistics statistics) {
    return true;
  }

  default void setEngine(ColumnStatistics statistics, String engine) {}

  /** The row in which Hive's store would keep a column's statistics. */
  MTableColumnStatistics toRow(MTable table, ColumnStatisticsDesc of, ColumnStatisticsObj column)
      throws TException;

  ColumnStatisticsData fromRow(MTableColumnStatistics row);

  /** Replaces the arguments that stand for a table's row by those that the database gives out. */
  default void useDatabaseIds(String method, List<@Nullable Object> arguments, RawStore database)
      throws TException {}

  /** Whether the methods below can follow the writes to this table. */
  default boolean followsWritesTo(Table table, Configuration conf) {
    return true;
  }

  /** Says in a reader's copy of a table whether the reader may trust its statistics. */
  default void markTrust(Table copy, String validWrites) {}

  /** Says in the statistics of a table's columns whether the reader may trust them. */
  default void markTrust(ColumnStatistics statistics, Table of, String validWrites) {}

  /**
   * Gives {@code altered} its write id.
   *
   * @return false if Hive's store would refuse the change, or discard the statistics
   */
  default boolean recordAlter(Table old, Table altered, @Nullable String validWrites) {
    return true;
  }

  /**
   * Gives a table the id of the write that has gathered statistics on its columns.
   *
   * @return false if Hive's store might refuse or discard them
   */
  default boolean recordStatistics(Table table, @Nullable String validWrites, long writeId) {
    return true;
  }
}
