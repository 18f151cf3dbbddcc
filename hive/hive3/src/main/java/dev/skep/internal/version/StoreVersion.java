package dev.skep.internal.version;

import java.util.List;
import org.apache.hadoop.hive.metastore.PartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.StatObjectConverter;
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
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** What Hive 3.1's {@link RawStore} does in its own way, for the store in memory to follow. */
public final class StoreVersion {

  private StoreVersion() {}

  public static NoSuchObjectException noSuchDatabase(String catalog, String name) {
    return new NoSuchObjectException(name);
  }

  /** Hive 3's objects have no further fields to set, and all its databases are ordinary. */
  public static boolean complete(Database database) {
    return true;
  }

  public static void complete(Table table, Table given, long id) {}

  public static void complete(Partition partition) {}

  /** Hive 3 asks for each kind of constraint by itself, and gets a list. */
  public static Object noConstraints() {
    return List.of();
  }

  /** The arguments of a call about partitions, which need no change. */
  public static @Nullable List<@Nullable Object> flatten(
      String method, List<@Nullable Object> given) {
    return given;
  }

  public static String filterText(PartitionExpressionProxy hive, byte[] filter, String defaultName)
      throws MetaException {
    return String.valueOf(hive.convertExprToFilter(filter));
  }

  /** Hive 3 keeps one set of statistics for all engines. */
  public static boolean isFrom(String engine, ColumnStatistics statistics) {
    return true;
  }

  public static ColumnStatistics statistics(
      ColumnStatisticsDesc of, List<ColumnStatisticsObj> columns, String engine) {
    return new ColumnStatistics(of, columns);
  }

  public static MTableColumnStatistics toRow(
      MTable table, ColumnStatisticsDesc of, ColumnStatisticsObj column) throws TException {
    return StatObjectConverter.convertToMTableColumnStatistics(table, of, column);
  }

  public static ColumnStatisticsData fromRow(MTableColumnStatistics row) {
    return StatObjectConverter.getTableColumnStatisticsObj(row, false).getStatsData();
  }

  /** Hive 3's calls name tables, and never their rows. */
  public static void useDatabaseIds(
      String method, List<@Nullable Object> arguments, RawStore database) throws TException {}
}
