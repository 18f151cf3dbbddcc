package dev.skep.internal.engine.result;

import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * A hook that has Hive hand over each row of a result as a copy of its objects. Hive's compiler
 * puts HiveServer2's formatter in place for each query, so the setting alone would not last. It is
 * public because Hive creates it by name.
 */
public final class RowCapture extends AbstractSemanticAnalyzerHook {

  /** The setting that lists such hooks. */
  public static final String HOOKS = "hive.semantic.analyzer.hook";

  @Override
  @SuppressWarnings("rawtypes") // The tasks' type differs between Hive's versions.
  public void postAnalyze(HiveSemanticAnalyzerHookContext query, List tasks) {
    query.getConf().set(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER, Copier.class.getName());
  }

  /** One row, whose cells {@link HiveValues#copy} has made. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed, and there are millions.
  record CopiedRow(List<? extends StructField> fields, @Nullable Object[] cells) {}

  /** Copies each row, since Hive reuses its objects for the next. */
  public static final class Copier implements FetchFormatter<Object> {
    @Override
    public void initialize(Configuration conf, Properties properties) {}

    @Override
    public Object convert(Object row, ObjectInspector inspector) {
      StructObjectInspector struct = (StructObjectInspector) inspector;
      return new CopiedRow(struct.getAllStructFieldRefs(), HiveValues.copyFields(row, struct));
    }

    @Override
    public void close() {}
  }
}
