package dev.skep.internal.engine.metastore.memory;

import static dev.skep.internal.engine.metastore.memory.NeedsDatabase.required;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.sql.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.Catalog;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.model.MTable;
import org.jspecify.annotations.Nullable;

/**
 * A whole metastore that holds only ordinary databases, tables, constraints, views, partitions and
 * functions.
 */
public final class MemoryStore {
  private static final String CATALOG = Warehouse.DEFAULT_CATALOG_NAME;
  private static final Pattern CONSTRAINTS = Pattern.compile("(get|add)\\w+(Keys|Constraints)");

  /** Hive keys caches by a table's id. These are far above the ids that the database gives out. */
  private static final AtomicLong TABLE_IDS = new AtomicLong(1L << 40);

  private record StoredDatabase(Database database, NavigableMap<String, StoredTable> tables) {}

  private final NavigableMap<String, StoredDatabase> databases = new TreeMap<>();
  private final FunctionCalls functions = new FunctionCalls();
  private final StoredConstraints constraints =
      new StoredConstraints(name -> stored(CATALOG, name.database(), name.table()).table());
  private final Set<String> roles = new HashSet<>();
  private @Nullable Catalog catalog;
  private boolean hasGrant;

  /** Whether a call that {@link #answer} accepts changes something. */
  public static boolean writes(StoreCall call) {
    return Stream.of("create", "add", "alter", "update", "delete", "drop", "grant")
        .anyMatch(call.name()::startsWith);
  }

  /**
   * Does what Hive's store would do.
   *
   * @throws NeedsDatabase if that is not certain, after which this store must not be used
   */
  public @Nullable Object answer(StoreCall call, Configuration conf) throws Exception {
    return switch (call.name()) {
      case "getDatabase" -> getDatabase(call.text(0), call.text(1));
      case "getAllDatabases", "getDatabases" -> {
        requireCatalog(call.text(0));
        requireNoPattern(call.optional(1), "*");
        yield new ArrayList<>(databases.keySet());
      }
      case "createDatabase" -> createDatabase(StoredForm.of(call.get(0, Database.class)));
      case "dropDatabase" -> {
        NeedsDatabase.unless(
            database(call.text(0), call.text(1)).tables.isEmpty(), "a database with tables");
        yield databases.remove(StoredForm.name(call.text(1))) != null;
      }
      case "getTable" -> getTable(call, conf);
      case "getAllTables", "getTables" -> getTables(call);
      case "listTableNamesByFilter" -> {
        // From Hive 4.1, DROP DATABASE lists its tables with this filter.
        requireNoPattern(call.text(2), "hive_filter_field_tableName__ like \"(?i).*\"");
        NeedsDatabase.unless(call.limit(3) == Long.MAX_VALUE, "some of the tables");
        yield new ArrayList<>(database(call.text(0), call.text(1)).tables.keySet());
      }
      case "getTableObjectsByName" -> getTableObjects(call);
      case "createTable" -> createTable(call.get(0, Table.class));
      case "dropTable" -> {
        NeedsDatabase.unless(table(call, conf).partitions().isEmpty(), "a table with partitions");
        constraints.dropAllOf(nameIn(call));
        yield database(call.text(0), call.text(1)).tables.remove(StoredForm.name(call.text(2)))
            != null;
      }
      case "alterTable" -> alterTable(call, covered(call.get(3, Table.class), conf), conf);
      case "createTableWithConstraints" -> {
        createTable(call.get(0, Table.class));
        yield constraints.add(call);
      }
      case "dropConstraint" -> {
        NeedsDatabase.unless(
            call.optional(3) == null && call.get(4, Boolean.class), "one constraint");
        constraints.dropAllOf(nameIn(call));
        yield null;
      }
      case "createFunction" -> {
        Function function = call.get(0, Function.class);
        StoredDatabase unused = database(function.getCatName(), function.getDbName());
        yield functions.answer(call);
      }
      case "getFunction", "getAllFunctions", "getFunctions", "getFunctionsRequest" ->
          functions.answer(call);
      case "getAllStoredProcedures",
          "listPackages",
          "isPartOfMaterializedView",
          "getMaterializedViewsForRewriting",
          "getAllMaterializedViewObjectsForRewriting" ->
          new ArrayList<>();
      case "ensureGetMTable" -> {
        // The handler only passes this back to the store.
        StoredTable unused = table(call, conf);
        yield new MTable();
      }
      case "getCatalog", "createCatalog", "addRole", "grantPrivileges" -> setUp(call);
      default -> {
        if (CONSTRAINTS.matcher(call.name()).matches()) {
          yield writes(call) ? constraints.add(call) : constraints.get(call);
        }
        yield call.name().contains("ColumnStatistics") || call.name().equals("get_aggr_stats_for")
            ? new StatisticsCalls(this, call, conf).answer()
            : new PartitionCalls(this, call, conf).answer();
      }
    };
  }

  /** What the first handler does to an empty metastore. Only the database reads roles back. */
  private @Nullable Object setUp(StoreCall call) throws NoSuchObjectException {
    switch (call.name()) {
      case "getCatalog" -> {
        requireCatalog(call.text(0));
        if (catalog == null) {
          throw new NoSuchObjectException("No catalog " + CATALOG);
        }
        return catalog.deepCopy();
      }
      case "createCatalog" -> {
        NeedsDatabase.unless(catalog == null, "a second catalog");
        catalog = call.get(0, Catalog.class).deepCopy();
      }
      case "addRole" -> NeedsDatabase.unless(!hasGrant && roles.add(call.text(0)), "a role");
      default -> {
        NeedsDatabase.unless(!hasGrant, "a grant");
        hasGrant = true;
      }
    }
    return true;
  }

  private Database getDatabase(String catalog, String name) throws NoSuchObjectException {
    requireCatalog(catalog);
    StoredDatabase found = databases.get(StoredForm.name(name));
    if (found == null) {
      throw HiveAdapter.installed().store().noSuchDatabase(catalog, name);
    }
    return found.database.deepCopy();
  }

  private boolean createDatabase(Database database) {
    requireCatalog(database.getCatalogName());
    NeedsDatabase.unless(
        databases.put(database.getName(), new StoredDatabase(database, new TreeMap<>())) == null,
        "a database twice");
    return true;
  }

  private @Nullable Table getTable(StoreCall call, Configuration conf) {
    requireCatalog(call.text(0));
    StoredDatabase database = databases.get(StoredForm.name(call.text(1)));
    StoredTable found =
        database == null ? null : database.tables.get(StoredForm.name(call.text(2)));
    if (found == null) {
      return null;
    }
    Table copy = found.table().deepCopy();
    String validWrites = call.optionalText(3);
    if (validWrites != null) {
      HiveAdapter.installed().store().markTrust(covered(copy, conf), validWrites);
    }
    return copy;
  }

  private List<String> getTables(StoreCall call) {
    requireNoPattern(call.optional(2), ".*");
    NeedsDatabase.unless(databases.containsKey(call.text(1)), "a name that is not in lower case");
    Object type = call.optional(3);
    return database(call.text(0), call.text(1)).tables.values().stream()
        .map(StoredTable::table)
        .filter(table -> type == null || type.toString().equals(table.getTableType()))
        .limit(call.limit(4))
        .map(Table::getTableName)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private List<Table> getTableObjects(StoreCall call) {
    // A caller that asks for only some fields of each table gets them all.
    requireNoPattern(call.optional(4), ".*");
    Map<String, StoredTable> tables = database(call.text(0), call.text(1)).tables;
    Stream<String> names =
        call.optional(2) == null
            ? tables.keySet().stream()
            : call.list(2, String.class).stream().map(StoredForm::name).distinct();
    return names
        .map(tables::get)
        .filter(Objects::nonNull)
        .map(found -> found.table().deepCopy())
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private boolean createTable(Table given) {
    StoredTable created = new StoredTable(given, TABLE_IDS.incrementAndGet());
    StoredDatabase database = database(given.getCatName(), given.getDbName());
    NeedsDatabase.unless(
        database.tables.put(created.table().getTableName(), created) == null, "a table twice");
    return true;
  }

  private Table alterTable(StoreCall call, Table wanted, Configuration conf) {
    StoredTable stored = table(call, conf);
    Table old = stored.table();
    Table altered = stored.alter(wanted, call.optionalText(4));
    NeedsDatabase.unless(
        !constraints.existOn(nameIn(call))
            || (nameIn(call)
                    .equals(
                        new TableName(
                            required(altered.getDbName()), required(altered.getTableName())))
                && required(required(old.getSd()).getCols())
                    .equals(required(altered.getSd()).getCols())),
        "a new name or new columns for a table with constraints");
    database(call.text(0), call.text(1)).tables.remove(StoredForm.name(call.text(2)));
    NeedsDatabase.unless(
        database(wanted.getCatName(), wanted.getDbName()).tables.put(altered.getTableName(), stored)
            == null,
        "a table twice");
    return altered;
  }

  /** The table that a call's first three arguments name. */
  StoredTable table(StoreCall call, Configuration conf) {
    return table(call.text(0), call.text(1), call.text(2), conf);
  }

  /**
   * Any table can be created here, so that a schema stays in memory. But only Derby can work on a
   * transactional table whose writes this store does not follow.
   */
  StoredTable table(
      @Nullable String catalog,
      @Nullable String database,
      @Nullable String name,
      Configuration conf) {
    StoredTable found = stored(catalog, database, name);
    Table unused = covered(found.table(), conf);
    return found;
  }

  private StoredTable stored(
      @Nullable String catalog, @Nullable String database, @Nullable String name) {
    return NeedsDatabase.ifNull(
        database(catalog, database).tables.get(StoredForm.name(name)), "no such table");
  }

  private static TableName nameIn(StoreCall call) {
    return new TableName(StoredForm.name(call.text(1)), StoredForm.name(call.text(2)));
  }

  private StoredDatabase database(@Nullable String catalog, @Nullable String name) {
    requireCatalog(catalog);
    return NeedsDatabase.ifNull(databases.get(StoredForm.name(name)), "no such database");
  }

  private static Table covered(Table table, Configuration conf) {
    NeedsDatabase.unless(
        HiveAdapter.installed().store().followsWritesTo(table, conf),
        "an unusual transactional table");
    return table;
  }

  private static void requireCatalog(@Nullable String catalog) {
    NeedsDatabase.unless(catalog == null || catalog.equals(CATALOG), "another catalog");
  }

  private static void requireNoPattern(@Nullable Object pattern, String all) {
    NeedsDatabase.unless(pattern == null || pattern.equals(all), "a pattern");
  }
}
