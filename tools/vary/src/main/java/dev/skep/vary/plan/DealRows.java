package dev.skep.vary.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Chooses the reducer for each row of a {@code SORT BY} that has no {@code DISTRIBUTE BY}. Hive
 * chooses at random, which often leaves a few rows together. Here, rows with the same sort key go
 * to one reducer after another.
 */
@UDFType(deterministic = false, stateful = true)
public final class DealRows extends GenericUDF {

  /** The number of reducers that a varied run asks for. */
  public static final int REDUCERS = 3;

  private static final ObjectInspector INT = PrimitiveObjectInspectorFactory.javaIntObjectInspector;

  /** A value for each reducer, last one first, that both of Hive's hash functions send there. */
  private static final int[] VALUES =
      IntStream.range(0, REDUCERS).map(turn -> valueFor(REDUCERS - 1 - turn)).toArray();

  private final transient Map<List<String>, Integer> turns = new HashMap<>();
  private transient ObjectInspector[] keyTypes = {};

  static void in(ReduceSinkDesc shuffle) {
    List<ExprNodeDesc> keys =
        new ArrayList<>(ByName.list(ExprNodeDesc.class, shuffle, "getKeyCols"));
    ExprNodeDesc call =
        new ExprNodeGenericFuncDesc(TypeInfoFactory.intTypeInfo, new DealRows(), keys);
    ByName.call(Void.class, shuffle, "setPartitionCols", new ArrayList<>(List.of(call)));
  }

  private static int valueFor(int reducer) {
    ObjectInspector[] types = {INT};
    return IntStream.iterate(reducer, value -> value + REDUCERS)
        .filter(
            value ->
                ObjectInspectorUtils.getBucketNumber(new Object[] {value}, types, REDUCERS)
                    == reducer)
        .findFirst()
        .orElseThrow();
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) {
    keyTypes = arguments;
    return INT;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    List<String> key = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      key.add(SerDeUtils.getJSONString(arguments[i].get(), keyTypes[i]));
    }
    return VALUES[turns.merge(key, turns.size(), (last, unused) -> last + 1) % REDUCERS];
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return getStandardDisplayString("deal_rows", arguments);
  }
}
