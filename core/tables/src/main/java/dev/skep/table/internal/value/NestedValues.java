package dev.skep.table.internal.value;

import dev.skep.table.internal.Names;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts collections, arrays, maps, records and JSON text to the nested types. */
final class NestedValues {

  private final Converter converter;

  NestedValues(Converter converter) {
    this.converter = converter;
  }

  @Nullable Object convert(Object written, ColumnType type) {
    Object value = written instanceof CharSequence text ? Json.parse(text.toString()) : written;
    if (value == null) {
      return null;
    } else if (type instanceof ArrayType array) {
      return toArray(value, array);
    } else if (type instanceof MapType map) {
      return toMap(value, map);
    } else if (type instanceof StructType struct) {
      return toStruct(value, struct.fields());
    }
    return toUnion(value, (UnionType) type);
  }

  private List<?> toArray(Object value, ArrayType type) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (Object item : items(value, "a List, an array or a JSON array")) {
      elements.add(part(item, type.element(), "element", elements.size()));
    }
    return Collections.unmodifiableList(elements);
  }

  private Map<?, ?> toMap(Object value, MapType type) {
    if (!(value instanceof Map<?, ?> given)) {
      throw new ConversionException("it is not a Map or a JSON object");
    }
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    Set<String> keys = new HashSet<>();
    for (Map.Entry<?, ?> entry : given.entrySet()) {
      Object key = part(entry.getKey(), type.key(), "key", entry.getKey());
      if (!keys.add(ValueText.cell(key, type.key()))) {
        throw new ConversionException("the key " + ValueText.brief(key) + " comes twice");
      }
      entries.put(key, part(entry.getValue(), type.value(), "the value of", key));
    }
    return Collections.unmodifiableMap(entries);
  }

  private Map<?, ?> toStruct(Object value, List<Column> fields) {
    List<?> values;
    if (value instanceof Map<?, ?> map) {
      values = byName(map, fields);
    } else if (value instanceof Record record && !(value instanceof Json.Numeral)) {
      values = byName(components(record), fields);
    } else {
      values = items(value, "a Map, a record, a List or a JSON object");
    }
    if (values.size() != fields.size()) {
      throw new ConversionException(
          "it has " + values.size() + " values for " + fields.size() + " fields");
    }
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      Column field = fields.get(i);
      struct.put(field.name(), part(values.get(i), field.type(), "field", field.name()));
    }
    return Collections.unmodifiableMap(struct);
  }

  private Map<?, ?> toUnion(Object value, UnionType type) {
    if (value instanceof Map<?, ?> map && map.size() == 1) {
      Map.Entry<?, ?> entry = map.entrySet().iterator().next();
      if (part(entry.getKey(), Primitive.INT, "tag", entry.getKey()) instanceof Integer tag
          && tag >= 0
          && tag < type.alternatives().size()) {
        return Collections.<Integer, @Nullable Object>singletonMap(
            tag, part(entry.getValue(), type.alternatives().get(tag), "tag", tag));
      }
    }
    throw new ConversionException(
        "a union is a map from the tag of one alternative to its value: {0: 7}");
  }

  private @Nullable Object part(
      @Nullable Object value, ColumnType type, String kind, @Nullable Object which) {
    try {
      return converter.toType(value, type);
    } catch (ConversionException e) {
      throw new ConversionException(
          "in " + kind + " " + ValueText.brief(which) + ", " + e.getMessage());
    }
  }

  private static List<?> byName(Map<?, ?> members, List<Column> fields) {
    List<String> names = fields.stream().map(Column::name).toList();
    List<@Nullable Object> values = new ArrayList<>(Collections.nCopies(names.size(), null));
    Set<Integer> seen = new HashSet<>();
    for (Map.Entry<?, ?> member : members.entrySet()) {
      String name = String.valueOf(member.getKey());
      int index = Names.indexOf(name, names);
      if (index < 0) {
        throw new ConversionException("there is no field '" + name + "'" + Names.hint(name, names));
      }
      if (!seen.add(index)) {
        throw new ConversionException("the field '" + names.get(index) + "' comes twice");
      }
      values.set(index, member.getValue());
    }
    return values;
  }

  private static List<?> items(Object value, String wanted) {
    if (value instanceof Collection<?> collection) {
      return new ArrayList<>(collection);
    }
    if (!value.getClass().isArray()) {
      throw new ConversionException("it is not " + wanted);
    }
    List<@Nullable Object> items = new ArrayList<>();
    for (int i = 0; i < Array.getLength(value); i++) {
      items.add(Array.get(value, i));
    }
    return items;
  }

  private static Map<?, ?> components(Record record) {
    Map<String, @Nullable Object> components = new LinkedHashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      Method accessor = component.getAccessor();
      // A record declared inside a test is rarely public.
      accessor.trySetAccessible();
      try {
        components.put(component.getName(), accessor.invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new ConversionException("its " + component.getName() + "() cannot be called: " + e);
      }
    }
    return components;
  }
}
