package dev.skep.internal.version;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.PartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.StatObjectConverter;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.DatabaseType;
import org.apache.hadoop.hive.metastore.api.GetPartitionsFilterSpec;
import org.apache.hadoop.hive.metastore.api.GetProjectionsSpec;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PartitionFilterMode;
import org.apache.hadoop.hive.metastore.api.SQLAllTableConstraints;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.client.builder.GetPartitionsArgs;
import org.apache.hadoop.hive.metastore.model.MTable;
import org.apache.hadoop.hive.metastore.model.MTableColumnStatistics;
import org.apache.hadoop.hive.metastore.txn.TxnUtils;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** What Hive 4.0's {@link RawStore} does in its own way, for the store in memory to follow. */
public final class StoreVersion {

  private StoreVersion() {}

  public static NoSuchObjectException noSuchDatabase(String catalog, String name) {
    return new NoSuchObjectException("database " + catalog + "." + name);
  }

  /** Sets the fields that only this version has, and tells whether the database is ordinary. */
  public static boolean complete(Database database) {
    database.setCreateTime(database.getCreateTime());
    database.setType(Objects.requireNonNullElse(database.getType(), DatabaseType.NATIVE));
    return database.getType() == DatabaseType.NATIVE;
  }

  public static void complete(Table table, Table given, long id) {
    table.setId(id);
    table.setWriteId(TxnUtils.isTransactionalTable(table) ? given.getWriteId() : 0);
    if (TxnUtils.isAcidTable(table)) {
      // The store does not read back such a table's sort columns or storage properties.
      StorageDescriptor storage = Objects.requireNonNull(table.getSd());
      storage.setSortCols(new ArrayList<>());
      storage.setParameters(new HashMap<>());
      Objects.requireNonNull(storage.getSerdeInfo()).setParameters(new HashMap<>());
    }
  }

  public static void complete(Partition partition) {
    partition.setWriteId(-1);
  }

  public static Object noConstraints() {
    SQLAllTableConstraints none = new SQLAllTableConstraints();
    for (SQLAllTableConstraints._Fields kind : SQLAllTableConstraints._Fields.values()) {
      none.setFieldValue(kind, new ArrayList<>());
    }
    return none;
  }

  /**
   * The arguments of a call about partitions in the order that Hive 3 has them, or null if the
   * caller wants only parts of each partition.
   */
  public static @Nullable List<@Nullable Object> flatten(
      String method, List<@Nullable Object> given) {
    if (method.equals("getPartitionSpecsByFilterAndProjection")) {
      return forRepair(given);
    }
    if (given.isEmpty() || !(given.get(given.size() - 1) instanceof GetPartitionsArgs wanted)) {
      return given;
    }
    if (wanted.isSkipColumnSchemaForPartition()
        || StringUtils.isNotBlank(wanted.getIncludeParamKeyPattern())
        || StringUtils.isNotBlank(wanted.getExcludeParamKeyPattern())) {
      return null;
    }
    List<@Nullable Object> flat = new ArrayList<>(given.subList(0, 3));
    switch (wanted.getPartNames() == null ? method : "getPartitionsByNames") {
      case "getPartitionsByNames" -> flat.add(wanted.getPartNames());
      case "getPartitionsByExpr" ->
          Collections.addAll(
              flat, wanted.getExpr(), wanted.getDefaultPartName(), wanted.getMax(), given.get(3));
      case "listPartitionsPsWithAuth" ->
          Collections.addAll(
              flat, Objects.requireNonNullElse(wanted.getPart_vals(), List.of()), wanted.getMax());
      default -> flat.add(wanted.getMax());
    }
    return flat;
  }

  /** MSCK asks for a few fields of the partitions that it names, and does no harm with all. */
  private static @Nullable List<@Nullable Object> forRepair(List<@Nullable Object> given) {
    return given.get(0) instanceof Table table
            && given.get(1) instanceof GetProjectionsSpec fields
            && List.of("sd.location", "createTime", "tableName", "values")
                .equals(fields.getFieldList())
            && given.get(2) instanceof GetPartitionsFilterSpec filter
            && filter.getFilterMode() == PartitionFilterMode.BY_NAMES
        ? Arrays.<@Nullable Object>asList(
            table.getCatName(), table.getDbName(), table.getTableName(), filter.getFilters())
        : null;
  }

  public static String filterText(PartitionExpressionProxy hive, byte[] filter, String defaultName)
      throws MetaException {
    return String.valueOf(hive.convertExprToFilter(filter, defaultName, false));
  }

  public static boolean isFrom(String engine, ColumnStatistics statistics) {
    return engine.equals(statistics.getEngine());
  }

  public static ColumnStatistics statistics(
      ColumnStatisticsDesc of, List<ColumnStatisticsObj> columns, String engine) {
    ColumnStatistics statistics = new ColumnStatistics(of, columns);
    statistics.setEngine(engine);
    return statistics;
  }

  public static MTableColumnStatistics toRow(
      MTable table, ColumnStatisticsDesc of, ColumnStatisticsObj column) throws TException {
    return StatObjectConverter.convertToMTableColumnStatistics(table, of, column, "");
  }

  public static ColumnStatisticsData fromRow(MTableColumnStatistics row) {
    return Objects.requireNonNull(
        StatObjectConverter.getTableColumnStatisticsObj(row, false, false).getStatsData());
  }

  /** Replaces the arguments that stand for a table's row by those that the database gives out. */
  public static void useDatabaseIds(
      String method, List<@Nullable Object> arguments, RawStore database) throws TException {
    if (method.equals("updatePartitionColumnStatisticsInBatch")
        && arguments.get(1) instanceof Table table) {
      table.setId(
          database.getTable(table.getCatName(), table.getDbName(), table.getTableName()).getId());
    } else if (method.equals("updatePartitionColumnStatistics")
        && arguments.get(0) instanceof Table table) {
      arguments.set(
          1, database.ensureGetMTable(table.getCatName(), table.getDbName(), table.getTableName()));
    }
  }
}
