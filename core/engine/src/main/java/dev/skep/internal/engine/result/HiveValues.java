package dev.skep.internal.engine.result;

import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.CharType;
import dev.skep.table.schema.ColumnType.DecimalType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.jspecify.annotations.Nullable;

/** Copies the objects that Hive's operators produce, and makes typed values of the copies. */
public final class HiveValues {

  private HiveValues() {}

  /**
   * A copy that shares nothing with Hive: its Java object for a primitive value, a list, a map, an
   * array for a struct's fields, or a {@link StandardUnion}.
   */
  public static @Nullable Object copy(@Nullable Object value, ObjectInspector inspector) {
    if (value == null) {
      return null;
    }
    return switch (inspector.getCategory()) {
      case PRIMITIVE -> copyPrimitive(value, (PrimitiveObjectInspector) inspector);
      case LIST -> copyList(value, (ListObjectInspector) inspector);
      case MAP -> copyMap(value, (MapObjectInspector) inspector);
      case STRUCT -> copyFields(value, (StructObjectInspector) inspector);
      case UNION -> copyUnion(value, (UnionObjectInspector) inspector);
    };
  }

  static @Nullable Object[] copyFields(Object struct, StructObjectInspector inspector) {
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    @Nullable Object[] copies = new Object[fields.size()];
    for (int i = 0; i < copies.length; i++) {
      StructField field = fields.get(i);
      copies[i] =
          copy(inspector.getStructFieldData(struct, field), field.getFieldObjectInspector());
    }
    return copies;
  }

  private static @Nullable Object copyPrimitive(Object value, PrimitiveObjectInspector inspector) {
    return switch (inspector.getPrimitiveCategory()) {
      case VOID -> null;
      case DATE, TIMESTAMP, TIMESTAMPLOCALTZ, BINARY ->
          detach(inspector.getPrimitiveJavaObject(value));
      default -> inspector.getPrimitiveJavaObject(value);
    };
  }

  /** Readers and functions fill the same object of these classes again for the next row. */
  private static @Nullable Object detach(@Nullable Object value) {
    if (value instanceof Date date) {
      return new Date(date);
    } else if (value instanceof Timestamp time) {
      return new Timestamp(time);
    } else if (value instanceof TimestampTZ time) {
      return new TimestampTZ(time.getZonedDateTime());
    }
    return value instanceof byte[] bytes ? bytes.clone() : value;
  }

  private static @Nullable Object copyList(Object value, ListObjectInspector inspector) {
    List<?> elements = inspector.getList(value);
    if (elements == null) {
      return null;
    }
    List<@Nullable Object> copies = new ArrayList<>(elements.size());
    elements.forEach(one -> copies.add(copy(one, inspector.getListElementObjectInspector())));
    return copies;
  }

  private static @Nullable Object copyMap(Object value, MapObjectInspector inspector) {
    Map<?, ?> entries = inspector.getMap(value);
    if (entries == null) {
      return null;
    }
    Map<@Nullable Object, @Nullable Object> copies = new LinkedHashMap<>();
    entries.forEach(
        (key, entry) ->
            copies.put(
                copy(key, inspector.getMapKeyObjectInspector()),
                copy(entry, inspector.getMapValueObjectInspector())));
    return copies;
  }

  private static Object copyUnion(Object value, UnionObjectInspector inspector) {
    byte tag = inspector.getTag(value);
    return new StandardUnion(
        tag, copy(inspector.getField(value), inspector.getObjectInspectors().get(tag)));
  }

  /** Turns a {@link #copy} into an unmodifiable value of the class that {@code type} names. */
  public static @Nullable Object typed(@Nullable Object copy, ColumnType type) {
    if (copy == null || copy instanceof String || copy instanceof Number) {
      return copy;
    } else if (type instanceof ArrayType array) {
      List<@Nullable Object> elements = new ArrayList<>(((List<?>) copy).size());
      ((List<?>) copy).forEach(element -> elements.add(typed(element, array.element())));
      return Collections.unmodifiableList(elements);
    } else if (type instanceof MapType || type instanceof StructType || type instanceof UnionType) {
      return Collections.unmodifiableMap(members(copy, type));
    }
    return scalar(copy, type);
  }

  private static Map<?, ?> members(Object copy, ColumnType type) {
    Map<@Nullable Object, @Nullable Object> members = new LinkedHashMap<>();
    if (type instanceof MapType map) {
      ((Map<?, ?>) copy)
          .forEach((key, value) -> members.put(typed(key, map.key()), typed(value, map.value())));
    } else if (type instanceof StructType struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        Column field = struct.fields().get(i);
        members.put(field.name(), typed(((Object[]) copy)[i], field.type()));
      }
    } else {
      StandardUnion union = (StandardUnion) copy;
      int tag = union.getTag();
      members.put(tag, typed(union.getObject(), ((UnionType) type).alternatives().get(tag)));
    }
    return members;
  }

  private static Object scalar(Object copy, ColumnType type) {
    if (copy instanceof HiveDecimal decimal) {
      BigDecimal number = decimal.bigDecimalValue();
      return type instanceof DecimalType declared
          ? number.setScale(Math.max(number.scale(), declared.scale()))
          : number;
    } else if (copy instanceof Date date) {
      return LocalDate.ofEpochDay(date.toEpochDay());
    } else if (copy instanceof Timestamp time) {
      return LocalDateTime.ofEpochSecond(time.toEpochSecond(), time.getNanos(), ZoneOffset.UTC);
    } else if (copy instanceof TimestampTZ time) {
      return time.getZonedDateTime().toInstant();
    } else if (copy instanceof HiveChar text) {
      // Hive's own cast to a string drops the padding.
      return type instanceof CharType ? text.getPaddedValue() : text.getStrippedValue();
    } else if (copy instanceof HiveVarchar text) {
      return text.getValue();
    } else if (copy instanceof HiveIntervalYearMonth interval) {
      return Period.ofMonths(interval.getTotalMonths()).normalized();
    } else if (copy instanceof HiveIntervalDayTime interval) {
      return Duration.ofSeconds(interval.getTotalSeconds(), interval.getNanos());
    }
    return copy;
  }
}
