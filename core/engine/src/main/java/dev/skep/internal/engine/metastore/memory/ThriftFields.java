package dev.skep.internal.engine.metastore.memory;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;
import org.apache.thrift.meta_data.FieldMetaData;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a Thrift struct by their names, for structs that are alike or that one Hive lacks.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Each struct has its own enum of fields.
record ThriftFields(TBase struct) {
  /** The fields that are set. */
  Map<String, Object> all() {
    Map<String, Object> values = new LinkedHashMap<>();
    for (TFieldIdEnum field : ids()) {
      if (struct.isSet(field)) {
        values.put(field.getFieldName(), struct.getFieldValue(field));
      }
    }
    return values;
  }

  @Nullable Object get(String name) {
    return all().get(name);
  }

  void set(String name, Object value) {
    for (TFieldIdEnum field : ids()) {
      if (field.getFieldName().equals(name)) {
        struct.setFieldValue(field, value);
      }
    }
  }

  private Iterable<? extends TFieldIdEnum> ids() {
    return FieldMetaData.getStructMetaDataMap(struct.getClass()).keySet();
  }
}
