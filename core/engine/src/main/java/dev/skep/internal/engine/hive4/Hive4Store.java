package dev.skep.internal.engine.hive4;

import dev.skep.internal.engine.adapter.StoreAdapter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.ObjectStore;
import org.apache.hadoop.hive.metastore.PartFilterExprUtil;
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
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.model.MTable;
import org.apache.hadoop.hive.metastore.model.MTableColumnStatistics;
import org.apache.hadoop.hive.metastore.txn.TxnUtils;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** What Hive 4's own store would do. */
final class Hive4Store implements StoreAdapter {

  @Override
  public NoSuchObjectException noSuchDatabase(String catalog, String name) {
    return new NoSuchObjectException("database " + catalog + "." + name);
  }

  @Override
  public boolean complete(Database database) {
    database.setCreateTime(database.getCreateTime());
    database.setType(Objects.requireNonNullElse(database.getType(), DatabaseType.NATIVE));
    return database.getType() == DatabaseType.NATIVE;
  }

  @Override
  public void complete(Table table, Table given, long id) {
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

  @Override
  public void complete(Partition partition) {
    partition.setWriteId(-1);
  }

  @Override
  public TBase<?, ?> noConstraints() {
    SQLAllTableConstraints none = new SQLAllTableConstraints();
    for (SQLAllTableConstraints._Fields kind : SQLAllTableConstraints._Fields.values()) {
      none.setFieldValue(kind, new ArrayList<>());
    }
    return none;
  }

  @Override
  public @Nullable List<@Nullable Object> flatten(String method, List<@Nullable Object> given) {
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
            && fields.isSetFieldList()
            && fields.getFieldList().containsAll(List.of("sd.location", "createTime", "values"))
            && given.get(2) instanceof GetPartitionsFilterSpec filter
            && filter.getFilterMode() == PartitionFilterMode.BY_NAMES
        ? Arrays.<@Nullable Object>asList(
            table.getCatName(), table.getDbName(), table.getTableName(), filter.getFilters())
        : null;
  }

  @Override
  public Optional<String> filterForSql(
      PartitionExpressionProxy hive, byte[] filter, String defaultName, Configuration conf)
      throws MetaException {
    return PartFilterExprUtil.makeExpressionTree(hive, filter, defaultName, conf) == null
        ? Optional.empty()
        : Optional.of(String.valueOf(hive.convertExprToFilter(filter, defaultName, false)));
  }

  @Override
  public boolean isFrom(String engine, ColumnStatistics statistics) {
    return engine.equals(statistics.getEngine());
  }

  @Override
  public void setEngine(ColumnStatistics statistics, String engine) {
    statistics.setEngine(engine);
  }

  @Override
  public MTableColumnStatistics toRow(
      MTable table, ColumnStatisticsDesc of, ColumnStatisticsObj column) throws TException {
    return StatObjectConverter.convertToMTableColumnStatistics(table, of, column, "");
  }

  @Override
  public ColumnStatisticsData fromRow(MTableColumnStatistics row) {
    return Objects.requireNonNull(
        StatObjectConverter.getTableColumnStatisticsObj(row, false, false).getStatsData());
  }

  @Override
  public void useDatabaseIds(String method, List<@Nullable Object> arguments, RawStore database)
      throws TException {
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

  @Override
  public boolean followsWritesTo(Table table, Configuration conf) {
    // The writes to partitions are not followed.
    return !TxnUtils.isTransactionalTable(table)
        || (table.getPartitionKeysSize() == 0
            && MetastoreConf.getBoolVar(conf, MetastoreConf.ConfVars.HIVE_TXN_STATS_ENABLED));
  }

  @Override
  public void markTrust(Table copy, String validWrites) {
    if (TxnUtils.isTransactionalTable(copy)) {
      copy.setIsStatsCompliant(areTrusted(copy, validWrites, false));
      if (!copy.isIsStatsCompliant()) {
        StatsSetupConst.setBasicStatsState(copy.getParameters(), StatsSetupConst.FALSE);
      }
    }
  }

  @Override
  public void markTrust(ColumnStatistics statistics, Table of, String validWrites) {
    statistics.setIsStatsCompliant(
        !TxnUtils.isTransactionalTable(of) || areTrusted(of, validWrites, false));
  }

  @Override
  public boolean recordAlter(Table old, Table altered, @Nullable String validWrites) {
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

  @Override
  public boolean recordStatistics(Table table, @Nullable String validWrites, long writeId) {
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
