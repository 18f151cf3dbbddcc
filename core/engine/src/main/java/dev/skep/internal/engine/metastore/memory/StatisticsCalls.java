package dev.skep.internal.engine.metastore.memory;

import static dev.skep.internal.engine.metastore.memory.NeedsDatabase.required;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.metastore.memory.StoredTable.StoredPartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.StatObjectConverter;
import org.apache.hadoop.hive.metastore.api.AggrStats;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.model.MDatabase;
import org.apache.hadoop.hive.metastore.model.MTable;
import org.apache.hadoop.hive.metastore.model.MTableColumnStatistics;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Answers one of the store's calls about the statistics of columns. They are kept as the rows that
 * Hive's store would write, and Hive's own converter makes and reads those.
 */
final class StatisticsCalls {
  private static final String ENGINE = "hive";
  private static final List<String> UNUSUAL_SWITCHES =
      List.of("stats.fetch.bitvector", "stats.fetch.kll", "stats.ndv.densityfunction");

  private final MemoryStore store;
  private final StoreCall call;
  private final Configuration conf;

  StatisticsCalls(MemoryStore store, StoreCall call, Configuration conf) {
    this.store = store;
    this.call = call;
    this.conf = conf;
  }

  @Nullable Object answer() throws Exception {
    for (String name : UNUSUAL_SWITCHES) {
      NeedsDatabase.unless(
          Stream.of("hive.", "metastore.", "hive.metastore.")
              .noneMatch(prefix -> conf.getBoolean(prefix + name, false)),
          name);
    }
    // After the table's names, and a column's in a delete, come the engine whose statistics are
    // meant and then the valid writes. Only readTable takes those into account.
    NeedsDatabase.unless(
        call.arguments().stream()
            .limit(call.name().equals("getTableColumnStatistics") ? 5 : Long.MAX_VALUE)
            .skip(call.name().startsWith("delete") ? 4 : 3)
            .allMatch(given -> !(given instanceof String) || given.equals(ENGINE)),
        "another engine, or transactions on partitions");
    return switch (call.name()) {
      case "updateTableColumnStatistics" ->
          returned(updateTable(call.get(0, ColumnStatistics.class)));
      case "updatePartitionColumnStatistics" ->
          returned(
              updatePartition(
                  call.get(call.optional(0) instanceof Table ? 2 : 0, ColumnStatistics.class),
                  false));
      case "updatePartitionColumnStatisticsInBatch" -> updatePartitions();
      case "getTableColumnStatistics" -> {
        ColumnStatistics found = readTable();
        yield call.method().getReturnType() == List.class
            ? new ArrayList<>(Stream.ofNullable(found).toList())
            : found;
      }
      case "getPartitionColumnStatistics" -> {
        List<ColumnStatistics> found = readPartitions();
        boolean byEngine =
            call.method()
                .getGenericReturnType()
                .getTypeName()
                .startsWith("java.util.List<java.util.List");
        NeedsDatabase.unless(!byEngine || found.isEmpty(), "statistics of all engines");
        yield found;
      }
      case "deleteTableColumnStatistics" ->
          NeedsDatabase.ifNull(
                  store.table(call, conf).statistics().remove(call.text(3)), "no such statistics")
              != null;
      case "get_aggr_stats_for" -> aggregate();
      default -> throw new NeedsDatabase("a call that only the database answers");
    };
  }

  /** Hive 4's store returns the new properties, and Hive 3's that it has succeeded. */
  private Object returned(Map<String, String> properties) {
    return call.method().getReturnType() == boolean.class ? true : new HashMap<>(properties);
  }

  private Map<String, String> updateTable(ColumnStatistics given) throws TException {
    StoredTable table = tableOf(given);
    long writeId = call.optional(2) instanceof Long id ? id : 0;
    NeedsDatabase.unless(
        HiveAdapter.installed()
            .store()
            .recordStatistics(table.table(), call.optionalText(1), writeId),
        "conflicting writes");
    StatsSetupConst.setColumnStatsState(
        table.table().getParameters(),
        write(given, required(table.table().getSd()), table.statistics()));
    return StoredForm.ofTable(table.table().getParameters());
  }

  private Map<String, String> updatePartition(ColumnStatistics given, boolean inBatch)
      throws TException {
    StoredPartition stored =
        tableOf(given).partition(String.valueOf(required(given.getStatsDesc()).getPartName()));
    Map<String, String> properties = required(stored.partition().getParameters());
    if (inBatch) {
      // Hive's SQL for a batch starts from this value.
      properties.putIfAbsent(StatsSetupConst.COLUMN_STATS_ACCURATE, "TRUE");
    }
    StatsSetupConst.setColumnStatsState(
        properties, write(given, required(stored.partition().getSd()), stored.statistics()));
    return StoredForm.of(properties);
  }

  private Map<Object, Map<String, String>> updatePartitions() throws TException {
    List<?> listeners = call.get(2, List.class);
    NeedsDatabase.unless(listeners.size() <= 1, "a listener beside Hive's own");
    Map<Object, Map<String, String>> properties = new HashMap<>();
    Map<?, ?> batch = call.get(0, Map.class);
    for (Map.Entry<?, ?> partition : batch.entrySet()) {
      Map<String, String> all = updatePartition((ColumnStatistics) partition.getValue(), true);
      all.keySet().retainAll(Set.of(StatsSetupConst.COLUMN_STATS_ACCURATE));
      properties.put(partition.getKey(), all);
    }
    return properties;
  }

  private StoredTable tableOf(ColumnStatistics statistics) {
    ColumnStatisticsDesc of = required(statistics.getStatsDesc());
    return store.table(of.getCatName(), of.getDbName(), of.getTableName(), conf);
  }

  /** Returns the names of the columns written. */
  private static List<String> write(
      ColumnStatistics given, StorageDescriptor storage, Map<String, MTableColumnStatistics> rows)
      throws TException {
    NeedsDatabase.unless(HiveAdapter.installed().store().isFrom(ENGINE, given), "another engine");
    Set<String> columns =
        required(storage.getCols()).stream().map(FieldSchema::getName).collect(Collectors.toSet());
    MTable owner = new MTable();
    owner.setDatabase(new MDatabase());
    for (ColumnStatisticsObj column : required(given.getStatsObj())) {
      NeedsDatabase.unless(columns.contains(column.getColName()), "no such column");
      MTableColumnStatistics row =
          HiveAdapter.installed().store().toRow(owner, required(given.getStatsDesc()), column);
      NeedsDatabase.unless(
          Stream.of(row.getDoubleLowValue(), row.getDoubleHighValue(), row.getAvgColLen())
              .allMatch(StatisticsCalls::fitsDerby),
          "a number that Derby cannot hold");
      MTableColumnStatistics old = rows.putIfAbsent(column.getColName(), row);
      if (old != null) {
        NeedsDatabase.unless(old.getColType().equals(row.getColType()), "a changed type");
        StatObjectConverter.setFieldsIntoOldStats(row, old);
      }
    }
    return required(given.getStatsObj()).stream().map(ColumnStatisticsObj::getColName).toList();
  }

  private static boolean fitsDerby(@Nullable Double number) {
    return number == null
        || number.equals(0.0)
        || (Math.abs(number) > 1e-150 && Math.abs(number) < 1e150);
  }

  private @Nullable ColumnStatistics readTable() throws MetaException {
    StoredTable table = store.table(call, conf);
    ColumnStatistics found = read(table.statistics(), call.list(3, String.class), null);
    String validWrites = call.optionalText(5);
    if (found != null && validWrites != null) {
      HiveAdapter.installed().store().markTrust(found, table.table(), validWrites);
    }
    return found;
  }

  private List<ColumnStatistics> readPartitions() throws MetaException {
    List<ColumnStatistics> found = new ArrayList<>();
    for (String name : new TreeSet<>(call.list(3, String.class))) {
      Optional.ofNullable(read(statisticsOf(name), call.list(4, String.class), name))
          .ifPresent(found::add);
    }
    return found;
  }

  private Map<String, MTableColumnStatistics> statisticsOf(String partition) {
    StoredPartition found = store.table(call, conf).partitions().get(partition);
    return found == null ? Map.of() : found.statistics();
  }

  private @Nullable ColumnStatistics read(
      Map<String, MTableColumnStatistics> rows, List<String> columns, @Nullable String partition)
      throws MetaException {
    List<ColumnStatisticsObj> found = new ArrayList<>();
    long analyzed = Long.MAX_VALUE;
    for (String column : new LinkedHashSet<>(columns)) {
      MTableColumnStatistics row = rows.get(column);
      if (row != null) {
        found.add(
            new ColumnStatisticsObj(
                column, row.getColType(), HiveAdapter.installed().store().fromRow(row)));
        analyzed = Math.min(analyzed, row.getLastAnalyzed());
      }
    }
    if (found.isEmpty()) {
      return null;
    }
    Table table = store.table(call, conf).table();
    ColumnStatisticsDesc of =
        new ColumnStatisticsDesc(partition == null, table.getDbName(), table.getTableName());
    of.setCatName(table.getCatName());
    of.setPartName(partition);
    of.setLastAnalyzed(analyzed);
    ColumnStatistics statistics = new ColumnStatistics(of, found);
    HiveAdapter.installed().store().setEngine(statistics, ENGINE);
    return statistics;
  }

  private AggrStats aggregate() throws MetaException {
    List<String> columns = call.list(4, String.class);
    List<Map<String, MTableColumnStatistics>> partitions =
        call.list(3, String.class).stream().map(this::statisticsOf).toList();
    List<ColumnStatisticsObj> totals = new ArrayList<>();
    for (String column : new TreeSet<>(columns)) {
      List<MTableColumnStatistics> rows =
          partitions.stream()
              .map(partition -> partition.get(column))
              .filter(Objects::nonNull)
              .toList();
      NeedsDatabase.unless(
          rows.size() < 2 || rows.size() == partitions.size(), "statistics to extrapolate");
      if (!rows.isEmpty()) {
        totals.add(
            new ColumnTotals(rows)
                .toStatistics(
                    MetastoreConf.getDoubleVar(conf, MetastoreConf.ConfVars.STATS_NDV_TUNER)));
      }
    }
    long complete =
        columns.isEmpty()
            ? 0
            : partitions.stream()
                .filter(partition -> partition.keySet().containsAll(columns))
                .count();
    return new AggrStats(totals, complete);
  }
}
