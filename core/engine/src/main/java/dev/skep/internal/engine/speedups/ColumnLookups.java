package dev.skep.internal.engine.speedups;

import com.google.common.collect.Iterables;
import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.optimizer.FieldNode;
import org.jspecify.annotations.Nullable;

/**
 * Gives an index to methods of Hive that search all columns once for each column. The query that
 * gathers statistics has eight columns for each of its table's.
 *
 * <p>An index lasts for one call of such a method, none of which changes what it searches. The
 * public methods stand in for Hive's own.
 */
public final class ColumnLookups {
  private static final String OPTIMIZER = "org.apache.hadoop.hive.ql.optimizer.";

  /** For each collection that was searched, the first position of each name. */
  private static final ThreadLocal<Map<Object, Map<String, Integer>>> INDEXES =
      ThreadLocal.withInitial(IdentityHashMap::new);

  public static final List<ClassPatch> PATCHES =
      List.of(
          index("ConstantPropagateProcCtx", "getPropagatedConstants", "getPosition"),
          index("ColumnPrunerProcCtx", "getSelectColsFromChildren", "lookupColumn"));

  private ColumnLookups() {}

  private static ClassPatch index(String className, String method, String search) {
    return new ClassPatch(OPTIMIZER + className)
        .redirect(method, search, ColumnLookups.class)
        .callOnReturn(method, "forget", ColumnLookups.class)
        .forSpeedup(Speedup.COLUMN_INDEXES);
  }

  public static int getPosition(RowSchema schema, String name) {
    return position(
        schema,
        name,
        () -> HiveAdapter.installed().columns(schema).stream().map(ColumnInfo::getInternalName));
  }

  public static @Nullable FieldNode lookupColumn(Collection<FieldNode> columns, String name) {
    int position = position(columns, name, () -> columns.stream().map(FieldNode::getFieldName));
    return position < 0 ? null : Iterables.get(columns, position);
  }

  public static void forget() {
    INDEXES.remove();
  }

  private static int position(Object searched, String name, Supplier<Stream<String>> names) {
    return INDEXES
        .get()
        .computeIfAbsent(searched, unused -> firstPositions(names.get().toList()))
        .getOrDefault(name, -1);
  }

  private static Map<String, Integer> firstPositions(List<String> names) {
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      positions.putIfAbsent(names.get(i), i);
    }
    return positions;
  }
}
