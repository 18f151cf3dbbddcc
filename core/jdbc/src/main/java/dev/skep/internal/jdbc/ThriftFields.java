package dev.skep.internal.jdbc;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;
import org.apache.thrift.meta_data.FieldMetaData;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a Thrift struct by their names. Structs that are alike, such as the requests of
 * JDBC's catalog calls or the metastore's constraints, have no common type.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Each struct has its own enum of fields.
public record ThriftFields(TBase struct) {
  /** The fields that are set. */
  public Map<String, Object> all() {
    Map<String, Object> values = new LinkedHashMap<>();
    for (TFieldIdEnum field : ids()) {
      if (struct.isSet(field)) {
        values.put(field.getFieldName(), struct.getFieldValue(field));
      }
    }
    return values;
  }

  /** The field's value, or null if the struct has no such field or it is not set. */
  public @Nullable Object get(String name) {
    return all().get(name);
  }

  public void set(String name, Object value) {
    for (TFieldIdEnum field : ids()) {
      if (field.getFieldName().equals(name)) {
        struct.setFieldValue(field, value);
        return;
      }
    }
    throw new IllegalArgumentException(struct.getClass().getName() + " has no field " + name);
  }

  private Iterable<? extends TFieldIdEnum> ids() {
    return FieldMetaData.getStructMetaDataMap(struct.getClass()).keySet();
  }
}
