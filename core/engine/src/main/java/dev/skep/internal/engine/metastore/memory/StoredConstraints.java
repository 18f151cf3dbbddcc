package dev.skep.internal.engine.metastore.memory;

import static dev.skep.internal.engine.metastore.memory.NeedsDatabase.required;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.metastore.memory.Constraint.Kind;
import dev.skep.internal.jdbc.ThriftFields;
import dev.skep.internal.sql.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/**
 * The constraints of all tables. Only plainly valid ones are kept here. No two have the same name,
 * which Hive 3 refuses and Hive 4 confuses when it drops one.
 */
final class StoredConstraints {
  private final Map<TableName, List<Constraint>> byTable = new LinkedHashMap<>();

  /** The table that has or had each name. A saved state repeats the tables' writes in any order. */
  private final Map<String, TableName> owners = new HashMap<>();

  private final Set<TableName> referredTo = new HashSet<>();
  private final Function<TableName, Table> tables;

  StoredConstraints(Function<TableName, Table> tables) {
    this.tables = tables;
  }

  /**
   * Adds the call's constraints. It names them in the call, so that a repeat gives the same names.
   */
  Object add(StoreCall call) {
    List<List<Constraint>> constraints = new ArrayList<>();
    for (Constraint column : Constraint.addedBy(call)) {
      if (column.isFirst()) {
        constraints.add(new ArrayList<>());
      }
      constraints.get(constraints.size() - 1).add(column);
    }
    constraints.forEach(this::add);
    // Hive 3 returns the names, and Hive 4 the constraints.
    return call.method().getGenericReturnType().getTypeName().contains("String")
        ? Constraint.addedBy(call).stream().map(Constraint::name).toList()
        : required(call.optional(call.arguments().size() - 1));
  }

  private void add(List<Constraint> columns) {
    Constraint first = columns.get(0);
    NeedsDatabase.unless(
        first.kind() != Kind.PRIMARY_KEY || of(first.table(), Kind.PRIMARY_KEY).findAny().isEmpty(),
        "a second primary key");
    String name = first.name() == null ? generatedName(first) : StoredForm.name(first.name());
    NeedsDatabase.unless(
        owners.computeIfAbsent(name, unused -> first.table()).equals(first.table())
            && of(first.table()).noneMatch(other -> name.equals(other.name())),
        "two constraints with one name");
    first.parent().ifPresent(parent -> referTo(parent, columns));
    for (Constraint given : columns) {
      if (given.kind() != Kind.CHECK || given.column() != null) {
        String unused = typeOf(given.table(), given.column());
      }
      given.fields().set(given.kind().prefix + "_name", name);
      given.fields().set("catName", Warehouse.DEFAULT_CATALOG_NAME);
      byTable.computeIfAbsent(given.table(), table -> new ArrayList<>()).add(StoredForm.of(given));
    }
  }

  /** Checks that a foreign key has the columns and types of another table's primary key. */
  private void referTo(TableName parent, List<Constraint> columns) {
    List<Constraint> key = of(parent, Kind.PRIMARY_KEY).toList();
    NeedsDatabase.unless(
        key.size() == columns.size() && !parent.equals(columns.get(0).table()),
        "an unusual foreign key");
    for (int i = 0; i < key.size(); i++) {
      Constraint own = columns.get(i);
      String referred = required(key.get(i).column());
      NeedsDatabase.unless(
          referred.equals(own.lowerCase("pkcolumn_name"))
              && typeOf(parent, referred).equals(typeOf(own.table(), own.column())),
          "an unusual foreign key");
      own.fields().set("pk_name", required(key.get(i).name()));
    }
    referredTo.add(parent);
  }

  private String typeOf(TableName table, @Nullable String column) {
    return required(required(tables.apply(table).getSd()).getCols()).stream()
        .filter(field -> required(field.getName()).equals(column))
        .map(FieldSchema::getType)
        .findFirst()
        .orElseThrow(() -> new NeedsDatabase("a constraint on no ordinary column"));
  }

  /**
   * A name of the form that Hive's store gives. Hive 4's own store fails by chance, when two
   * constraints of one statement begin with the same column and are named in the same millisecond.
   */
  private String generatedName(Constraint first) {
    List<@Nullable String> parts =
        new ArrayList<>(List.of(first.table().database(), first.table().table()));
    first
        .parent()
        .ifPresent(
            parent ->
                Collections.addAll(
                    parts, parent.database(), parent.table(), first.lowerCase("pkcolumn_name")));
    Collections.addAll(parts, first.column(), first.kind().prefix);
    int hash = ArrayUtils.toString(parts.toArray()).hashCode() & 0xfffffff;
    String start = first.kind().prefix + "_" + hash + "_" + System.currentTimeMillis() + "_";
    return Stream.iterate(0, i -> i + 1)
        .map(i -> start + i)
        .filter(name -> !owners.containsKey(name))
        .findFirst()
        .orElseThrow();
  }

  /** Answers a call for one kind of a table's constraints, or for all kinds. */
  @SuppressWarnings("unchecked") // The struct's fields are lists of structs.
  Object get(StoreCall call) {
    TableName table = tableIn(call);
    Optional<Kind> wanted = Kind.namedIn(call.name());
    if (wanted.isPresent()) {
      return copies(table, wanted.get());
    }
    TBase<?, ?> all = HiveAdapter.installed().store().noConstraints();
    new ThriftFields(all)
        .all()
        .forEach(
            (field, list) ->
                ((List<Object>) list).addAll(copies(table, Kind.namedIn(field).orElseThrow())));
    return all;
  }

  /**
   * The table whose own constraints a call wants. Hive 3 passes its names, and Hive 4 a request.
   */
  private static TableName tableIn(StoreCall call) {
    if (call.optional(0) instanceof TBase<?, ?> struct) {
      Map<String, Object> request = new ThriftFields(struct).all();
      NeedsDatabase.unless(
          !request.containsKey("parent_db_name") && !request.containsKey("parent_tbl_name"),
          "keys by their parent");
      return new TableName(
          nameIn(request, "db_name", "foreign_db_name", "dbName"),
          nameIn(request, "tbl_name", "foreign_tbl_name", "tblName"));
    }
    int last = call.arguments().size() - 1;
    NeedsDatabase.unless(
        last == 2 || (call.optional(1) == null && call.optional(2) == null),
        "keys by their parent");
    return new TableName(StoredForm.name(call.text(last - 1)), StoredForm.name(call.text(last)));
  }

  private static String nameIn(Map<String, Object> request, String... fields) {
    return StoredForm.name(
        (String)
            Stream.of(fields).map(request::get).filter(Objects::nonNull).findFirst().orElse(null));
  }

  private List<Object> copies(TableName table, Kind kind) {
    return new ArrayList<>(of(table, kind).map(one -> one.fields().struct().deepCopy()).toList());
  }

  private Stream<Constraint> of(TableName table, Kind kind) {
    return of(table).filter(one -> one.kind() == kind);
  }

  private Stream<Constraint> of(TableName table) {
    return byTable.getOrDefault(table, List.of()).stream();
  }

  boolean existOn(TableName table) {
    return byTable.containsKey(table);
  }

  void dropAllOf(TableName table) {
    NeedsDatabase.unless(!referredTo.contains(table), "a table that a foreign key refers to");
    byTable.remove(table);
  }
}
