package dev.skep.vary.plan;

import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ForwardDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Holds rows back, and passes them on in an order that follows from their values and a seed. The
 * order in which they came plays no part, so two such steps never undo each other, and the two
 * directions put any two different rows in both orders.
 */
public final class ReorderOperator extends Operator<ForwardDesc> {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
  private record HeldRow(@Nullable Object row, long[] ranks) {}

  private int direction;
  private long seed;
  private boolean onlyTies;
  private int rowLimit = -1;
  private transient List<HeldRow> held = new ArrayList<>();

  /** For Kryo, with which Hive sends the plan to its tasks. */
  ReorderOperator() {}

  private ReorderOperator(PlanEdits edits) {
    super(new CompilationOpContext());
    this.conf = new ForwardDesc();
    this.direction = edits.direction;
    this.seed = edits.seed;
  }

  /** Reorders all the rows of an operator, and keeps the first few unless the limit is negative. */
  static void insertAfter(Operator<?> parent, PlanEdits edits, int rowLimit) {
    ReorderOperator reorder = new ReorderOperator(edits);
    reorder.rowLimit = rowLimit;
    reorder.setSchema(parent.getSchema());
    reorder.childOperators.addAll(parent.getChildOperators());
    reorder.childOperators.forEach(
        child -> child.getParentOperators().replaceAll(one -> one.equals(parent) ? reorder : one));
    reorder.parentOperators.add(parent);
    parent.setChildOperators(new ArrayList<>(List.of(reorder)));
  }

  /** Returns a new first operator for a reducer, which reorders the rows of each sort key. */
  static ReorderOperator forTiesBefore(Operator<?> first, PlanEdits edits) {
    ReorderOperator reorder = new ReorderOperator(edits);
    reorder.onlyTies = true;
    reorder.childOperators.add(first);
    first.setParentOperators(new ArrayList<>(List.of(reorder)));
    return reorder;
  }

  @Override
  protected void initializeOp(Configuration settings) throws HiveException {
    super.initializeOp(settings);
    held = new ArrayList<>();
    outputObjInspector =
        ObjectInspectorUtils.getStandardObjectInspector(inputObjInspectors[0], WRITABLE);
  }

  @Override
  public void process(Object row, int tag) {
    Object copy = copy(row, inputObjInspectors[0]);
    List<Long> ranks = new ArrayList<>();
    rank(copy, outputObjInspector, ranks);
    held.add(new HeldRow(copy, ranks.stream().mapToLong(Long::longValue).toArray()));
  }

  @Override
  public void endGroup() throws HiveException {
    if (onlyTies) {
      release();
    }
    super.endGroup();
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    if (!abort) {
      release();
    }
  }

  private void release() throws HiveException {
    Comparator<HeldRow> order = Comparator.comparing(HeldRow::ranks, Arrays::compare);
    held.sort(direction > 0 ? order : order.reversed());
    if (onlyTies && !held.isEmpty() && order.compare(held.get(0), held.get(held.size() - 1)) != 0) {
      PlanEdits.current().dependsOnOrder = true;
    }
    for (int i = 0; i < held.size() && i != rowLimit; i++) {
      forward(held.get(i).row(), outputObjInspector);
    }
    held.clear();
  }

  /** Each column has a rank of its own, so a later one that changes between runs does no harm. */
  private void rank(@Nullable Object value, ObjectInspector type, List<Long> ranks) {
    if (value != null && type instanceof StructObjectInspector struct) {
      for (StructField field : struct.getAllStructFieldRefs()) {
        rank(struct.getStructFieldData(value, field), field.getFieldObjectInspector(), ranks);
      }
    } else {
      long hash = seed;
      for (char c : SerDeUtils.getJSONString(value, type).toCharArray()) {
        hash = hash * 1_000_003 + c;
      }
      ranks.add(new SplittableRandom(hash).nextLong());
    }
  }

  /** Hive reuses its objects for the next row. Hive 3's own deep copy loses a union's tag. */
  private static @Nullable Object copy(@Nullable Object value, ObjectInspector type) {
    if (value == null) {
      return null;
    } else if (type instanceof StructObjectInspector struct) {
      List<@Nullable Object> fields = new ArrayList<>();
      for (StructField field : struct.getAllStructFieldRefs()) {
        fields.add(copy(struct.getStructFieldData(value, field), field.getFieldObjectInspector()));
      }
      return fields;
    } else if (type instanceof ListObjectInspector list && list.getList(value) != null) {
      List<@Nullable Object> items = new ArrayList<>();
      for (int i = 0; i < list.getListLength(value); i++) {
        items.add(copy(list.getListElement(value, i), list.getListElementObjectInspector()));
      }
      return items;
    } else if (type instanceof MapObjectInspector map && map.getMap(value) != null) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.getMap(value)
          .forEach(
              (key, item) ->
                  entries.put(
                      copy(key, map.getMapKeyObjectInspector()),
                      copy(item, map.getMapValueObjectInspector())));
      return entries;
    } else if (type instanceof UnionObjectInspector union && union.getTag(value) >= 0) {
      byte tag = union.getTag(value);
      return new StandardUnion(
          tag, copy(union.getField(value), union.getObjectInspectors().get(tag)));
    }
    return type.getCategory() == ObjectInspector.Category.PRIMITIVE
        ? ObjectInspectorUtils.copyToStandardObject(value, type, WRITABLE)
        : null;
  }

  @Override
  public String getName() {
    return "REORDER";
  }

  @Override
  public OperatorType getType() {
    return OperatorType.FORWARD;
  }
}
