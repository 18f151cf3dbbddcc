package dev.skep.internal.engine.metastore.memory;

import static dev.skep.internal.engine.metastore.memory.NeedsDatabase.required;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.metastore.memory.StoredTable.StoredPartition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.PartFilterExprUtil;
import org.apache.hadoop.hive.metastore.PartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.jspecify.annotations.Nullable;

/** Answers one of the store's calls about partitions. */
final class PartitionCalls {
  private final MemoryStore store;
  private final StoreCall call;
  private final Configuration conf;

  PartitionCalls(MemoryStore store, StoreCall given, Configuration conf) {
    this.store = store;
    this.call =
        new StoreCall(
            given.method(),
            NeedsDatabase.ifNull(
                HiveAdapter.installed().store().flatten(given.name(), given.arguments()),
                "parts of partitions"));
    this.conf = conf;
  }

  @Nullable Object answer() throws Exception {
    return switch (call.name()) {
      case "addPartition" -> {
        Partition added = call.get(0, Partition.class);
        store.table(added.getCatName(), added.getDbName(), added.getTableName(), conf).add(added);
        yield true;
      }
      case "addPartitions" -> {
        call.list(3, Partition.class).forEach(table()::add);
        yield true;
      }
      case "alterPartition" ->
          table().alter(call.list(3, String.class), call.get(4, Partition.class));
      case "alterPartitions" -> alterAll(call.list(4, Partition.class));
      case "dropPartition" -> {
        String name = call.optional(3) instanceof String given ? given : nameAt(3);
        yield NeedsDatabase.ifNull(table().partitions().remove(name), "no such partition") != null;
      }
      case "dropPartitions" ->
          table().partitions().keySet().removeAll(Set.copyOf(call.list(3, String.class)));
      case "doesPartitionExist" ->
          table().partitions().containsKey(nameAt(call.arguments().size() - 1));
      case "getPartition", "getPartitionWithAuth" -> getOne();
      case "getPartitionsByNames", "getPartitionSpecsByFilterAndProjection" ->
          copies(new TreeSet<>(call.list(3, String.class)));
      case "getPartitions", "getPartitionsWithAuth" -> copies(names(List.of(), call.limit(3)));
      case "listPartitionsPsWithAuth" -> {
        // Hive 4 may pass the partitions' names in place of their values, and then no limit.
        List<String> wanted = call.list(3, String.class);
        yield copies(
            call.optional(4) == null ? new TreeSet<>(wanted) : names(wanted, call.limit(4)));
      }
      case "listPartitionNames" -> {
        NeedsDatabase.unless(call.arguments().size() == 4, "names by an expression");
        yield names(List.of(), call.limit(3));
      }
      case "listPartitionNamesPs" -> {
        List<String> all = table().inOrderAdded(names(call.list(3, String.class), Long.MAX_VALUE));
        yield new ArrayList<>(all.stream().limit(call.limit(4)).toList());
      }
      case "getPartitionLocations" -> locations();
      case "getPartitionsByExpr" -> {
        try {
          yield prune();
        } catch (MetaException e) {
          // Hive's store throws another exception here, or filters in SQL and throws none.
          throw new NeedsDatabase("a filter that fails");
        }
      }
      default -> throw new NeedsDatabase("a call that only the database answers");
    };
  }

  private StoredTable table() {
    return store.table(call, conf);
  }

  private String nameAt(int valuesIndex) {
    return table().partitionName(call.list(valuesIndex, String.class));
  }

  private List<Partition> alterAll(List<Partition> wanted) {
    List<?> values = call.get(3, List.class);
    NeedsDatabase.unless(
        values.size() == wanted.size()
            && !(call.optional(5) instanceof Long writeId && writeId > 0),
        "a transactional write");
    List<Partition> altered = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      altered.add(table().alter((List<?>) values.get(i), wanted.get(i)));
    }
    return altered;
  }

  private Partition getOne() throws NoSuchObjectException {
    StoredPartition found = table().partitions().get(nameAt(3));
    if (found == null) {
      throw new NoSuchObjectException("partition values=" + call.list(3, String.class));
    }
    return found.partition().deepCopy();
  }

  /** The names of the partitions whose first values are these, where an empty one matches all. */
  private List<String> names(List<String> wanted, long limit) {
    NeedsDatabase.unless(
        wanted.size() <= table().table().getPartitionKeysSize()
            && wanted.stream().allMatch(value -> value.isEmpty() || isLiteral(value)),
        "values that the database reads as a pattern");
    return table().partitions().entrySet().stream()
        .filter(entry -> beginsWith(required(entry.getValue().partition().getValues()), wanted))
        .limit(limit)
        .map(Map.Entry::getKey)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** The database matches these values with LIKE, in which some characters are wildcards. */
  private static boolean isLiteral(String value) {
    return value.chars().allMatch(c -> c == '-' || Character.isLetterOrDigit(c));
  }

  private static boolean beginsWith(List<String> values, List<String> wanted) {
    return IntStream.range(0, wanted.size())
        .allMatch(i -> wanted.get(i).isEmpty() || wanted.get(i).equals(values.get(i)));
  }

  private List<Partition> copies(Collection<String> names) {
    return names.stream()
        .map(table().partitions()::get)
        .filter(Objects::nonNull)
        .map(found -> found.partition().deepCopy())
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private Map<String, @Nullable String> locations() {
    Map<String, @Nullable String> locations = new HashMap<>();
    for (String name : names(List.of(), call.limit(4))) {
      String location = required(table().partition(name).partition().getSd()).getLocation();
      boolean hidden =
          location != null
              && call.optional(3) instanceof String base
              && location.startsWith(base.endsWith("/") ? base : base + "/");
      locations.put(name, hidden ? null : location);
    }
    return locations;
  }

  /** Hive's store filters in SQL if it can parse the filter, and else has Hive evaluate it. */
  private boolean prune() throws MetaException {
    byte[] expression = call.get(3, byte[].class);
    String defaultName =
        call.optional(4) instanceof String given && !given.isEmpty()
            ? given
            : MetastoreConf.getVar(conf, MetastoreConf.ConfVars.DEFAULTPARTITIONNAME);
    List<FieldSchema> keys = required(table().table().getPartitionKeys());
    PartitionExpressionProxy hive = PartFilterExprUtil.createExpressionProxy(conf);
    NeedsDatabase.unless(
        expression.length > 0 && call.limit(5) == Long.MAX_VALUE, "an unusual filter");
    Optional<String> inSql =
        HiveAdapter.installed().store().filterForSql(hive, expression, defaultName, conf);
    List<List<String>> values =
        table().partitions().values().stream()
            .map(one -> required(one.partition().getValues()))
            .toList();
    NeedsDatabase.unless(
        inSql.isEmpty() || new PartitionFilter(inSql.get(), defaultName).isCertain(keys, values),
        "a filter with unusual values");
    List<String> names = names(List.of(), Long.MAX_VALUE);
    boolean someUnknown = hive.filterPartitionsByExpr(keys, expression, defaultName, names);
    @SuppressWarnings("unchecked") // The method's declared type.
    List<Partition> result = call.get(6, List.class);
    result.addAll(copies(names));
    return someUnknown;
  }
}
