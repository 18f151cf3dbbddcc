package dev.skep.internal.engine.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.DecimalType;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveBaseChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Gives a {@linkplain HiveValues#copy copied value} the form that it has in HiveServer2's row sets.
 * Hive's own printer needs an inspector for the copy, and those put field names in lower case.
 */
final class RowSetText {

  private RowSetText() {}

  /** Takes the inspector that the value was copied with, and the type of its column. */
  static @Nullable Object of(@Nullable Object copy, ObjectInspector inspector, ColumnType type) {
    if (copy instanceof Float number) {
      return Double.valueOf(number.toString());
    } else if (copy == null
        || copy instanceof String
        || copy instanceof Number
        || copy instanceof Boolean
        || copy instanceof byte[]) {
      return copy;
    } else if (copy instanceof HiveDecimal number && type instanceof DecimalType decimal) {
      return number.toFormatString(decimal.scale());
    }
    return inspector.getCategory() == ObjectInspector.Category.PRIMITIVE
        ? copy.toString()
        : json(copy, inspector);
  }

  private static String json(@Nullable Object copy, ObjectInspector inspector) {
    if (copy == null) {
      return "null";
    } else if (inspector instanceof ListObjectInspector list) {
      StringJoiner elements = new StringJoiner(",", "[", "]");
      ((List<?>) copy)
          .forEach(one -> elements.add(json(one, list.getListElementObjectInspector())));
      return elements.toString();
    }
    return inspector.getCategory() == ObjectInspector.Category.PRIMITIVE
        ? scalar(copy)
        : members(copy, inspector);
  }

  private static String members(Object copy, ObjectInspector inspector) {
    StringJoiner members = new StringJoiner(",", "{", "}");
    if (inspector instanceof MapObjectInspector map) {
      ((Map<?, ?>) copy)
          .forEach(
              (key, value) ->
                  members.add(
                      json(key, map.getMapKeyObjectInspector())
                          + ":"
                          + json(value, map.getMapValueObjectInspector())));
    } else if (inspector instanceof StructObjectInspector struct) {
      int index = 0;
      for (StructField field : struct.getAllStructFieldRefs()) {
        String value = json(((Object[]) copy)[index++], field.getFieldObjectInspector());
        members.add('"' + field.getFieldName() + "\":" + value);
      }
    } else {
      StandardUnion union = (StandardUnion) copy;
      ObjectInspector alternative =
          ((UnionObjectInspector) inspector).getObjectInspectors().get(union.getTag());
      members.add(union.getTag() + ":" + json(union.getObject(), alternative));
    }
    return members.toString();
  }

  private static String scalar(Object copy) {
    if (copy instanceof String || copy instanceof HiveBaseChar) {
      return '"' + SerDeUtils.escapeString(copy.toString()) + '"';
    } else if (copy instanceof Timestamp time) {
      return "\"" + new TimestampWritableV2(time) + '"';
    } else if (copy instanceof Date || copy instanceof TimestampTZ) {
      return "\"" + copy + '"';
    }
    return copy instanceof byte[] bytes ? new String(bytes, UTF_8) : copy.toString();
  }
}
