package dev.skep.internal.engine.metastore;

import dev.skep.internal.engine.metastore.memory.Constraint;
import dev.skep.internal.engine.metastore.memory.StoreCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * The writes that lead to a saved state, grouped so that a test need only repeat those of the
 * tables that it touches.
 *
 * @param general the writes that every test repeats, such as those that create databases
 * @param byTable the other writes, by their table's name without its database
 */
record WritesByTable(List<StoreCall> general, Map<String, List<StoreCall>> byTable) {
  static final WritesByTable NONE = new WritesByTable(List.of(), Map.of());

  private static final Pattern WORD = Pattern.compile("\\w+");

  /** The calls that concern no table apart from those that their arguments name. */
  private static final Pattern NAMES_ITS_TABLES =
      Pattern.compile(
          "\\w+Transaction|(get|create|alter)Database|get(All)?Databases|getCatalog|\\w+Function\\w*"
              + "|(get|create|alter|drop)Table(WithConstraints)?|ensureGetMTable|get_aggr_stats_for"
              + "|(?!getPartitionCount)\\w+Partition\\w*|\\w+ColumnStatistics\\w*|\\w+(Keys|Constraints?)"
              + "|\\w+MaterializedView\\w*|\\w+PrivilegeSet|getAllStoredProcedures|listPackages");

  /** Groups the writes, and adds those of the tables that a test has left untouched. */
  static WritesByTable of(List<StoreCall> writes, Map<String, List<StoreCall>> untouched) {
    Map<String, List<StoreCall>> byTable = new LinkedHashMap<>(untouched);
    // What was written before a rename or before a database was dropped must stay in its order.
    int ordered = 0;
    for (int i = 0; i < writes.size(); i++) {
      StoreCall write = writes.get(i);
      if (write.name().equals("dropDatabase") || renames(write)) {
        ordered = i + 1;
      }
    }
    List<StoreCall> general = new ArrayList<>(writes.subList(0, ordered));
    Set<String> early = new HashSet<>();
    general.forEach(write -> tableOf(write).ifPresent(early::add));
    // A foreign key makes each of its two tables need the other.
    for (StoreCall write : writes) {
      for (Constraint key : Constraint.addedBy(write)) {
        key.parent()
            .ifPresent(parent -> Collections.addAll(early, parent.table(), key.table().table()));
      }
    }
    for (StoreCall write : writes.subList(ordered, writes.size())) {
      tableOf(write)
          .filter(table -> WORD.matcher(table).matches() && !early.contains(table))
          .map(table -> byTable.computeIfAbsent(table, any -> new ArrayList<>()))
          .orElse(general)
          .add(write);
    }
    return new WritesByTable(general, byTable);
  }

  /** Those among {@code tables} that a call may read or change. It errs on the side of too many. */
  static List<String> neededBy(StoreCall call, Set<String> tables) {
    boolean namesThem =
        NAMES_ITS_TABLES.matcher(call.name()).matches()
            || (call.name().equals("getTableObjectsByName") && call.arguments().get(2) != null);
    if (!namesThem || tables.isEmpty()) {
      return List.copyOf(tables);
    }
    String text =
        call.arguments().stream()
            .map(argument -> nameIn(argument).orElseGet(() -> String.valueOf(argument)))
            .collect(Collectors.joining(" "));
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .filter(tables::contains)
        .distinct()
        .toList();
  }

  /** The tables that have a constraint with the same name as one that a call adds. */
  static List<String> withSameConstraintNames(
      StoreCall call, Map<String, List<StoreCall>> byTable) {
    Set<String> names = constraintNames(call).collect(Collectors.toSet());
    return names.isEmpty()
        ? List.of()
        : byTable.entrySet().stream()
            .filter(
                table ->
                    table.getValue().stream()
                        .flatMap(WritesByTable::constraintNames)
                        .anyMatch(names::contains))
            .map(Map.Entry::getKey)
            .toList();
  }

  private static Stream<String> constraintNames(StoreCall call) {
    return Constraint.addedBy(call).stream().flatMap(added -> Stream.ofNullable(added.name()));
  }

  private static boolean renames(StoreCall write) {
    return write.name().equals("alterTable")
        && !tableOf(write).orElseThrow().equalsIgnoreCase(String.valueOf(write.arguments().get(2)));
  }

  /** The table of a write that the store in memory has accepted. */
  private static Optional<String> tableOf(StoreCall write) {
    List<@Nullable Object> arguments = write.arguments();
    return arguments.stream()
        .flatMap(argument -> nameIn(argument).stream())
        .findFirst()
        .or(
            () ->
                Constraint.addedBy(write).stream().map(added -> added.table().table()).findFirst())
        .or(
            () ->
                arguments.size() > 2 && arguments.get(2) instanceof String name
                    ? Optional.of(name)
                    : Optional.empty())
        .map(name -> name.toLowerCase(Locale.ROOT));
  }

  private static Optional<String> nameIn(@Nullable Object argument) {
    if (argument instanceof Table table) {
      return Optional.ofNullable(table.getTableName());
    } else if (argument instanceof Partition partition) {
      return Optional.ofNullable(partition.getTableName());
    } else if (argument instanceof ColumnStatistics statistics) {
      return Optional.ofNullable(statistics.getStatsDesc()).map(of -> of.getTableName());
    }
    return Optional.empty();
  }
}
