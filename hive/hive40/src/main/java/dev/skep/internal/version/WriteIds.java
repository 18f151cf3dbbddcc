package dev.skep.internal.version;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.ObjectStore;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.txn.TxnUtils;
import org.jspecify.annotations.Nullable;

/**
 * Hive 4's store notes which write made the statistics of a transactional table, and tells each
 * reader whether its transaction may trust them. The store in memory follows it with these methods.
 *
 * <p>Their argument {@code validWrites} lists the writes that the caller's transaction sees.
 */
public final class WriteIds {

  private WriteIds() {}

  /** Whether these methods cover the table. They do not cover partitions. */
  public static boolean cover(Table table, Configuration conf) {
    return !TxnUtils.isTransactionalTable(table)
        || (table.getPartitionKeysSize() == 0
            && MetastoreConf.getBoolVar(conf, MetastoreConf.ConfVars.HIVE_TXN_STATS_ENABLED));
  }

  /** Marks a reader's copy of a table. */
  public static void mark(Table copy, String validWrites) {
    if (TxnUtils.isTransactionalTable(copy)) {
      copy.setIsStatsCompliant(areTrusted(copy, validWrites, false));
      if (!copy.isIsStatsCompliant()) {
        StatsSetupConst.setBasicStatsState(copy.getParameters(), StatsSetupConst.FALSE);
      }
    }
  }

  /** Marks the statistics of a table's columns for a reader. */
  public static void mark(ColumnStatistics statistics, Table of, String validWrites) {
    statistics.setIsStatsCompliant(
        !TxnUtils.isTransactionalTable(of) || areTrusted(of, validWrites, false));
  }

  /**
   * Gives {@code altered} its write id.
   *
   * @return false if the store would refuse the change, or discard the statistics
   */
  public static boolean recordAlter(Table old, Table altered, @Nullable String validWrites) {
    if (TxnUtils.isTransactionalTable(old) != TxnUtils.isTransactionalTable(altered)) {
      return false;
    }
    if (validWrites != null && altered.getWriteId() > 0) {
      return areTrusted(old, validWrites, true);
    }
    altered.setWriteId(old.getWriteId());
    return !TxnUtils.isTransactionalTable(old)
        || ObjectStore.verifyStatsChangeCtx(
                "", old.getParameters(), altered.getParameters(), 0, null, false)
            == null;
  }

  /**
   * Gives a table the id of the write that has gathered statistics on its columns.
   *
   * @return false if the store might refuse or discard them
   */
  public static boolean recordStatistics(Table table, @Nullable String validWrites, long writeId) {
    if (!TxnUtils.isTransactionalTable(table)) {
      return true;
    }
    boolean accepted = validWrites != null && writeId > 0 && areTrusted(table, validWrites, true);
    table.setWriteId(writeId);
    return accepted;
  }

  private static boolean areTrusted(Table table, String validWrites, boolean byWriter) {
    try {
      return ObjectStore.isCurrentStatsValidForTheQuery(
          table.getParameters(), table.getWriteId(), validWrites, byWriter);
    } catch (MetaException e) {
      throw new IllegalStateException(e);
    }
  }
}
