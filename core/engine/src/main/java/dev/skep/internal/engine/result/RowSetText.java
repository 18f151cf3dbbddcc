package dev.skep.internal.engine.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.DecimalType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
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

  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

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
    if (inspector.getCategory() == ObjectInspector.Category.PRIMITIVE) {
      return plain(copy);
    }
    StringBuilder json = new StringBuilder();
    append(copy, inspector, json);
    return json.toString();
  }

  /** Hive's formatter for times is slow, and in the years 1 to 9999 it prints what the JDK does. */
  private static String plain(Object copy) {
    if (copy instanceof Date date && isOrdinary(date.toEpochDay())) {
      return LocalDate.ofEpochDay(date.toEpochDay()).toString();
    } else if (copy instanceof Timestamp time
        && time.getNanos() == 0
        && isOrdinary(Math.floorDiv(time.toEpochSecond(), 86_400))) {
      LocalDateTime local = LocalDateTime.ofEpochSecond(time.toEpochSecond(), 0, ZoneOffset.UTC);
      return local.toLocalDate()
          + " "
          + local.toLocalTime()
          + (local.getSecond() == 0 ? ":00" : "");
    }
    return copy.toString();
  }

  private static boolean isOrdinary(long epochDay) {
    return epochDay >= FIRST_DAY && epochDay <= LAST_DAY;
  }

  private static void append(@Nullable Object copy, ObjectInspector inspector, StringBuilder json) {
    if (copy == null || inspector.getCategory() == ObjectInspector.Category.PRIMITIVE) {
      appendScalar(copy, json);
    } else if (inspector instanceof ListObjectInspector list) {
      json.append('[');
      String separator = "";
      for (Object element : (List<?>) copy) {
        append(element, list.getListElementObjectInspector(), json.append(separator));
        separator = ",";
      }
      json.append(']');
    } else {
      appendMembers(copy, inspector, json.append('{'));
      json.append('}');
    }
  }

  private static void appendMembers(Object copy, ObjectInspector inspector, StringBuilder json) {
    if (inspector instanceof MapObjectInspector map) {
      String separator = "";
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) copy).entrySet()) {
        append(entry.getKey(), map.getMapKeyObjectInspector(), json.append(separator));
        append(entry.getValue(), map.getMapValueObjectInspector(), json.append(':'));
        separator = ",";
      }
    } else if (inspector instanceof StructObjectInspector struct) {
      int index = 0;
      for (StructField field : struct.getAllStructFieldRefs()) {
        json.append(index == 0 ? "\"" : ",\"").append(field.getFieldName()).append("\":");
        append(((Object[]) copy)[index++], field.getFieldObjectInspector(), json);
      }
    } else {
      StandardUnion union = (StandardUnion) copy;
      List<ObjectInspector> alternatives = ((UnionObjectInspector) inspector).getObjectInspectors();
      json.append(union.getTag()).append(':');
      append(union.getObject(), alternatives.get(union.getTag()), json);
    }
  }

  private static void appendScalar(@Nullable Object copy, StringBuilder json) {
    if (copy instanceof String || copy instanceof HiveBaseChar) {
      json.append('"').append(SerDeUtils.escapeString(copy.toString())).append('"');
    } else if (copy instanceof Timestamp time) {
      json.append('"').append(new TimestampWritableV2(time)).append('"');
    } else if (copy instanceof Date || copy instanceof TimestampTZ) {
      json.append('"').append(plain(copy)).append('"');
    } else {
      json.append(copy instanceof byte[] bytes ? new String(bytes, UTF_8) : copy);
    }
  }
}
