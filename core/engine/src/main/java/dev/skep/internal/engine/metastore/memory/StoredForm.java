package dev.skep.internal.engine.metastore.memory;

import static dev.skep.internal.engine.metastore.memory.NeedsDatabase.required;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.jdbc.ThriftFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * Gives objects the form in which they would come back from the database: names in lower case,
 * empty collections for missing ones, and no field that has no column.
 *
 * <p>The limits on lengths are those of the schema's columns, or lower. Only the database can say
 * what happens to longer text.
 */
final class StoredForm {
  private static final int NAME = 128;
  private static final int COMMENT = 256;
  private static final int TEXT = 4_000;
  private static final int LONG_TEXT = 32_000;
  private static final Set<String> TABLE_TYPES =
      Set.of("MANAGED_TABLE", "EXTERNAL_TABLE", "VIRTUAL_VIEW");

  private StoredForm() {}

  /** A name as the store compares it. */
  static String name(@Nullable String name) {
    String given = NeedsDatabase.ifNull(fit(name, NAME), "no name");
    NeedsDatabase.unless(given.equals(given.trim()), "space around a name");
    return given.toLowerCase(Locale.ROOT);
  }

  static Database of(Database given) {
    Database database = given.deepCopy();
    database.setName(name(given.getName()));
    database.setDescription(fit(given.getDescription(), TEXT));
    database.setLocationUri(NeedsDatabase.ifNull(fit(given.getLocationUri(), TEXT), "no location"));
    database.setOwnerName(fit(given.getOwnerName(), NAME));
    database.setOwnerType(Objects.requireNonNullElse(given.getOwnerType(), PrincipalType.USER));
    database.setParameters(of(given.getParameters()));
    database.unsetPrivileges();
    NeedsDatabase.unless(HiveAdapter.installed().store().complete(database), "a remote database");
    return database;
  }

  static Function of(Function given) {
    Function function = given.deepCopy();
    function.setFunctionName(name(given.getFunctionName()));
    function.setDbName(name(given.getDbName()));
    function.setClassName(required(fit(given.getClassName(), TEXT)));
    function.setOwnerName(fit(given.getOwnerName(), NAME));
    function.setResourceUris(new ArrayList<>(orEmpty(function.getResourceUris())));
    orEmpty(function.getResourceUris())
        .forEach(resource -> resource.setUri(fit(resource.getUri(), TEXT)));
    function.setCatName(Warehouse.DEFAULT_CATALOG_NAME);
    return function;
  }

  static Constraint of(Constraint given) {
    ThriftFields stored = new ThriftFields(given.fields().struct().deepCopy());
    stored
        .all()
        .forEach(
            (field, value) -> {
              if (value instanceof String text) {
                boolean isExpression =
                    field.equals("default_value") || field.equals("check_expression");
                stored.set(field, isExpression ? required(fit(text, COMMENT)) : name(text));
              }
            });
    return new Constraint(given.kind(), stored);
  }

  static Table of(Table given, long id) {
    Map<String, String> parameters =
        ofTable(NeedsDatabase.ifNull(given.getParameters(), "no properties"));
    String type = String.valueOf(given.getTableType());
    NeedsDatabase.unless(TABLE_TYPES.contains(type), "a materialized view");
    NeedsDatabase.unless(!parameters.containsKey("PARTITION_LEVEL_PRIVILEGE"), "privileges");
    if (type.equals("VIRTUAL_VIEW")) {
      NeedsDatabase.unless(given.getPartitionKeysSize() == 0, "a partitioned view");
    } else {
      NeedsDatabase.unless(
          !given.isSetViewOriginalText() && !given.isSetViewExpandedText(), "a table with a query");
      type = Boolean.parseBoolean(parameters.get("EXTERNAL")) ? "EXTERNAL_TABLE" : "MANAGED_TABLE";
    }
    Table table =
        new Table(
            name(given.getTableName()),
            name(given.getDbName()),
            fit(given.getOwner(), NAME),
            given.getCreateTime(),
            given.getLastAccessTime(),
            given.getRetention(),
            of(given.getSd()),
            columns(given.getPartitionKeys()),
            parameters,
            fit(given.getViewOriginalText(), LONG_TEXT),
            fit(given.getViewExpandedText(), LONG_TEXT),
            type);
    table.setOwnerType(Objects.requireNonNullElse(given.getOwnerType(), PrincipalType.USER));
    table.setRewriteEnabled(given.isRewriteEnabled());
    table.setCatName(Warehouse.DEFAULT_CATALOG_NAME);
    HiveAdapter.installed().store().complete(table, given, id);
    return table;
  }

  static Partition of(Partition given) {
    for (String value : required(given.getValues())) {
      // Derby ignores trailing spaces when it compares names.
      NeedsDatabase.unless(
          value != null && value.length() <= NAME && !value.endsWith(" "),
          "an odd partition value");
    }
    Partition partition =
        new Partition(
            new ArrayList<>(required(given.getValues())),
            name(given.getDbName()),
            name(given.getTableName()),
            given.getCreateTime(),
            given.getLastAccessTime(),
            of(given.getSd()),
            of(given.getParameters()));
    partition.setCatName(Warehouse.DEFAULT_CATALOG_NAME);
    HiveAdapter.installed().store().complete(partition);
    return partition;
  }

  private static StorageDescriptor of(@Nullable StorageDescriptor maybe) {
    StorageDescriptor given = NeedsDatabase.ifNull(maybe, "no storage");
    NeedsDatabase.unless(
        !given.isSetSkewedInfo() || given.getSkewedInfo().getSkewedColNamesSize() == 0,
        "skewed columns");
    List<Order> sorting = new ArrayList<>();
    orEmpty(given.getSortCols())
        .forEach(key -> sorting.add(new Order(name(key.getCol()), key.getOrder())));
    StorageDescriptor storage =
        new StorageDescriptor(
            columns(given.getCols()),
            fit(given.getLocation(), TEXT),
            fit(given.getInputFormat(), TEXT),
            fit(given.getOutputFormat(), TEXT),
            given.isCompressed(),
            given.getNumBuckets(),
            of(NeedsDatabase.ifNull(given.getSerdeInfo(), "no SerDe")),
            new ArrayList<>(orEmpty(given.getBucketCols())),
            sorting,
            of(given.getParameters()));
    storage.setSkewedInfo(new SkewedInfo(new ArrayList<>(), new ArrayList<>(), new HashMap<>()));
    storage.setStoredAsSubDirectories(given.isStoredAsSubDirectories());
    return storage;
  }

  private static SerDeInfo of(SerDeInfo given) {
    NeedsDatabase.unless(
        !given.isSetDescription()
            && !given.isSetSerializerClass()
            && !given.isSetDeserializerClass()
            && !given.isSetSerdeType(),
        "a registered SerDe");
    return new SerDeInfo(
        fit(given.getName(), NAME),
        fit(given.getSerializationLib(), TEXT),
        ofTable(given.getParameters()));
  }

  private static List<FieldSchema> columns(@Nullable List<FieldSchema> given) {
    Map<String, FieldSchema> columns = new LinkedHashMap<>();
    for (FieldSchema column : orEmpty(given)) {
      String name = name(column.getName());
      String type = NeedsDatabase.ifNull(fit(column.getType(), TEXT), "no type");
      FieldSchema stored = new FieldSchema(name, type, fit(column.getComment(), COMMENT));
      NeedsDatabase.unless(columns.put(name, stored) == null, "a repeated column");
    }
    return new ArrayList<>(columns.values());
  }

  static Map<String, String> of(@Nullable Map<String, String> given) {
    return properties(given, TEXT);
  }

  /** The properties of a table or its SerDe, which may hold a whole schema. */
  static Map<String, String> ofTable(@Nullable Map<String, String> given) {
    return properties(given, LONG_TEXT);
  }

  private static Map<String, String> properties(@Nullable Map<String, String> given, int length) {
    Map<String, String> properties = given == null ? new HashMap<>() : new HashMap<>(given);
    properties.forEach(
        (key, value) -> {
          String unused = name(key);
          NeedsDatabase.unless(fit(value, length) != null, "a null property");
        });
    return properties;
  }

  private static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }

  private static @Nullable String fit(@Nullable String text, int length) {
    NeedsDatabase.unless(text == null || text.length() <= length, "long text");
    return text;
  }
}
