package dev.skep.internal.engine.hive4;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.engine.patch.ClassPatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;

/**
 * Evaluates a filter on the partitions of a temporary table, which Hive 4 writes as JavaScript.
 *
 * <p>Hive 4.0 wants the JavaScript engine that Java 15 removed, and without it finds no partitions
 * at all. Later Hives want a GraalVM engine that does not start on Java 25. Here Rhino runs the
 * same text on the same variables.
 */
public final class TemporaryPartitionFilters {

  static final ClassPatch PATCH =
      new ClassPatch("org.apache.hadoop.hive.ql.metadata.TempTable")
          .redirect(
              "listPartitionsByFilter", "getPartitionsByFilter", TemporaryPartitionFilters.class)
          .redirect(
              "getNumPartitionsByFilter", "getPartitionsByFilter", TemporaryPartitionFilters.class);

  private TemporaryPartitionFilters() {}

  /** Hive calls this in place of the method of its own {@code PartitionTree}. */
  public static List<Partition> getPartitionsByFilter(Object tree, @Nullable String filter)
      throws MetaException {
    @SuppressWarnings("unchecked") // The field's declared type.
    Map<String, Partition> byName = PrivateField.read(tree, "parts", Map.class);
    return filter == null || filter.isEmpty()
        ? new ArrayList<>(byName.values())
        : Evaluator.matching(byName, filter);
  }

  /** A class of its own, so that Rhino loads only when a filter needs it. */
  private static final class Evaluator {

    static List<Partition> matching(Map<String, Partition> byName, String filter)
        throws MetaException {
      List<Partition> found = new ArrayList<>();
      try (Context rhino = Context.enter()) {
        rhino.setOptimizationLevel(-1); // Interpreting is quicker than generating a class.
        Scriptable scope = rhino.initSafeStandardObjects();
        Script test = rhino.compileString(filter, "filter", 1, null);
        byName.forEach(
            (name, partition) -> {
              // Hive's filters call the methods of Java's strings, which a wrapped string has.
              scope.put(
                  "partitionName", scope, rhino.getWrapFactory().wrap(rhino, scope, name, null));
              scope.put("values", scope, Context.javaToJS(partition.getValues(), scope));
              if (Context.toBoolean(test.exec(rhino, scope))) {
                found.add(partition);
              }
            });
      } catch (RhinoException e) {
        MetaException refusal = new MetaException("Incorrect partition filter");
        refusal.initCause(e);
        throw refusal;
      }
      return found;
    }
  }
}
