package dev.skep.internal.engine.metastore.memory;

import static dev.skep.internal.engine.metastore.memory.NeedsDatabase.required;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.hive.HiveVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.model.MTableColumnStatistics;
import org.jspecify.annotations.Nullable;

/** A table with its partitions and statistics. */
final class StoredTable {

  /** A partition and the statistics of its columns, by name. */
  record StoredPartition(Partition partition, Map<String, MTableColumnStatistics> statistics) {}

  private static final int MAX_PARTITION_NAME = 700;

  private final long id;
  private final Map<String, MTableColumnStatistics> statistics = new HashMap<>();
  private final NavigableMap<String, StoredPartition> partitions = new TreeMap<>();
  private final Set<String> namesAsAdded = new LinkedHashSet<>();
  private Table table;

  StoredTable(Table given, long id) {
    this.id = id;
    this.table = StoredForm.of(given, id);
  }

  Table table() {
    return table;
  }

  Map<String, MTableColumnStatistics> statistics() {
    return statistics;
  }

  /** The partitions by name, in the order in which the database lists them. */
  NavigableMap<String, StoredPartition> partitions() {
    return partitions;
  }

  /** These names in the order of their partitions' creation, which an unsorted query gives. */
  List<String> inOrderAdded(List<String> names) {
    List<String> ordered = new ArrayList<>(namesAsAdded);
    ordered.retainAll(Set.copyOf(names));
    return ordered;
  }

  Table alter(Table wanted, @Nullable String validWrites) {
    Table altered = StoredForm.of(wanted, id);
    NeedsDatabase.unless(
        required(altered.getPartitionKeys()).equals(table.getPartitionKeys()),
        "a new partition key");
    // Partitions repeat the table's name. So do statistics before Hive 4.1.
    NeedsDatabase.unless(
        isNamed(altered.getDbName(), altered.getTableName())
            || (partitions.isEmpty()
                && (statistics.isEmpty() || HiveVersion.installed().isAtLeast("4.1"))),
        "a new name for partitions or statistics");
    NeedsDatabase.unless(
        HiveAdapter.installed().store().recordAlter(table, altered, validWrites),
        "conflicting writes");
    altered.setCreateTime(table.getCreateTime());
    table = altered;
    return altered.deepCopy();
  }

  String partitionName(List<String> values) {
    try {
      String name = Warehouse.makePartName(table.getPartitionKeys(), values);
      NeedsDatabase.unless(
          name.length() <= MAX_PARTITION_NAME && !name.endsWith(" "), "an odd partition name");
      return name;
    } catch (MetaException e) {
      throw new NeedsDatabase("values that fit no partition");
    }
  }

  StoredPartition partition(String name) {
    return NeedsDatabase.ifNull(partitions.get(name), "no such partition");
  }

  void add(Partition given) {
    NeedsDatabase.unless(
        isNamed(given.getDbName(), given.getTableName()), "another table's partition");
    StoredPartition added = new StoredPartition(StoredForm.of(given), new HashMap<>());
    String name = partitionName(required(given.getValues()));
    NeedsDatabase.unless(partitions.put(name, added) == null, "a partition twice");
    namesAsAdded.remove(name);
    namesAsAdded.add(name);
  }

  Partition alter(List<?> values, Partition wanted) {
    Partition altered = StoredForm.of(wanted);
    NeedsDatabase.unless(
        isNamed(altered.getDbName(), altered.getTableName())
            && values.equals(required(altered.getValues())),
        "a partition's new name");
    String name = partitionName(required(altered.getValues()));
    partitions.put(name, new StoredPartition(altered, partition(name).statistics));
    return altered.deepCopy();
  }

  private boolean isNamed(@Nullable String database, @Nullable String name) {
    return Objects.equals(table.getDbName(), database)
        && Objects.equals(table.getTableName(), name);
  }
}
