package dev.skep.internal.hive3;

import dev.skep.internal.engine.adapter.StoreAdapter;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.PartFilterExprUtil;
import org.apache.hadoop.hive.metastore.PartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.StatObjectConverter;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.model.MTable;
import org.apache.hadoop.hive.metastore.model.MTableColumnStatistics;
import org.apache.thrift.TException;

/** What Hive 3.1's own store would do. */
final class Hive3Store implements StoreAdapter {

  @Override
  public NoSuchObjectException noSuchDatabase(String catalog, String name) {
    return new NoSuchObjectException(name);
  }

  @Override
  public Optional<String> filterForSql(
      PartitionExpressionProxy hive, byte[] filter, String defaultName, Configuration conf)
      throws MetaException {
    return PartFilterExprUtil.makeExpressionTree(hive, filter) == null
        ? Optional.empty()
        : Optional.of(String.valueOf(hive.convertExprToFilter(filter)));
  }

  @Override
  public MTableColumnStatistics toRow(
      MTable table, ColumnStatisticsDesc of, ColumnStatisticsObj column) throws TException {
    return StatObjectConverter.convertToMTableColumnStatistics(table, of, column);
  }

  @Override
  public ColumnStatisticsData fromRow(MTableColumnStatistics row) {
    return StatObjectConverter.getTableColumnStatisticsObj(row, false).getStatsData();
  }
}
