package com.klarna.hiverunner.data;

import dev.skep.table.schema.Column;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hive.hcatalog.common.HCatException;
import org.apache.hive.hcatalog.data.schema.HCatFieldSchema;
import org.apache.hive.hcatalog.data.schema.HCatSchema;
import org.apache.hive.hcatalog.data.schema.HCatSchemaUtils;

/** Describes columns in the type that {@link FileParser} takes. */
final class HCatSchemas {

  private HCatSchemas() {}

  static HCatSchema of(List<Column> columns) {
    return new HCatSchema(columns.stream().map(HCatSchemas::field).toList());
  }

  private static HCatFieldSchema field(Column column) {
    String type = column.type().toString();
    // HCatalog lacks these types. A parser can hand their values over as text.
    boolean unknown = type.contains("uniontype<") || type.contains(" with local time zone");
    try {
      return HCatSchemaUtils.getHCatFieldSchema(
          new FieldSchema(column.name(), unknown ? "string" : type, null));
    } catch (HCatException e) {
      throw new IllegalArgumentException("A FileParser cannot be told of the column " + column, e);
    }
  }
}
