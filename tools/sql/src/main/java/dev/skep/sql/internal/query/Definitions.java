package dev.skep.sql.internal.query;

import static java.util.stream.Collectors.toSet;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.table.schema.Column;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the statements of one session have defined so far. Tables and views go by their full names,
 * as in {@code database.table}.
 */
public final class Definitions {

  /** A view, and the database that was in use where it was defined. */
  record View(ParsedSql sql, SqlNode query, String database) {}

  private final Function<String, @Nullable List<String>> columns;
  private final Map<String, View> views = new HashMap<>();
  private final Map<String, Set<String>> notNull = new HashMap<>();
  private final Map<String, String> functionClasses = new HashMap<>();
  private final Set<String> aggregates = new HashSet<>();
  private String database = "default";

  /** Takes what gives the columns of a table, or null where they are not known. */
  private Definitions(Function<String, @Nullable List<String>> columns) {
    this.columns = columns;
  }

  /** For statements that are read without a session, so that no table's columns are known. */
  public static Definitions withoutSession() {
    return new Definitions(table -> null);
  }

  /** Asks a session for the columns of its tables. */
  public static Definitions of(Sandbox sandbox) {
    return new Definitions(
        table -> {
          List<Column> columns = columnsOf(sandbox, table);
          return columns.isEmpty() ? null : columns.stream().map(Column::name).toList();
        });
  }

  /** The columns of a table, or none if it is missing or is no ordinary table. */
  public static List<Column> columnsOf(Sandbox sandbox, String table) {
    String[] parts = table.split("\\.", 2);
    try {
      return sandbox.table(parts[0], parts[1]).columns();
    } catch (IllegalArgumentException e) {
      return List.of();
    }
  }

  /** Starts from what another session had defined. */
  public void inherit(Definitions other) {
    views.putAll(other.views);
    notNull.putAll(other.notNull);
    functionClasses.putAll(other.functionClasses);
    aggregates.addAll(other.aggregates);
    database = other.database;
  }

  /** The full name of a {@code TOK_TABNAME}. */
  public static String nameOf(SqlNode name, String database) {
    return TableName.of(name, database).toString();
  }

  /** Notes a statement that has succeeded. */
  public void add(ParsedSql sql) {
    SqlNode root = sql.root();
    String name = root.child("TOK_TABNAME").map(found -> nameOf(found, database)).orElse("");
    switch (root.kind()) {
      case "TOK_SWITCHDATABASE" -> database = root.child(0).name();
      case "TOK_CREATEVIEW" -> {
        if (!root.hasChild("TOK_IFNOTEXISTS") || !views.containsKey(name)) {
          views.put(name, new View(sql, root.child("TOK_QUERY").orElseThrow(), database));
        }
      }
      case "TOK_ALTERVIEW" -> alterView(name, sql);
      case "TOK_DROPVIEW" -> views.remove(name);
      case "TOK_DROPDATABASE" ->
          views.keySet().removeIf(view -> view.startsWith(root.child(0).name() + "."));
      case "TOK_CREATETABLE" -> {
        if (!root.hasChild("TOK_IFNOTEXISTS") || !notNull.containsKey(name)) {
          notNull.put(name, neverNull(root));
        }
      }
      case "TOK_DROPTABLE" -> notNull.remove(name);
      case "TOK_CREATEFUNCTION" ->
          functionClasses.put(lastPart(root.child(0).name()), root.child(1).string());
      default -> {}
    }
  }

  private void alterView(String name, ParsedSql sql) {
    for (SqlNode renamed : sql.root().find("TOK_ALTERVIEW_RENAME")) {
      Optional.ofNullable(views.remove(name))
          .ifPresent(view -> views.put(nameOf(renamed.child(0), database), view));
    }
    sql.root().find("TOK_QUERY").stream()
        .findFirst()
        .ifPresent(query -> views.put(name, new View(sql, query, database)));
  }

  /** In a string partition column, Hive reads NULL as the name of the default partition. */
  private static Set<String> neverNull(SqlNode create) {
    return create.find("TOK_TABCOL").stream()
        .filter(
            column ->
                column.child("TOK_NOT_NULL").filter(one -> !one.hasChild("TOK_DISABLE")).isPresent()
                    || (column.hasChild("TOK_STRING")
                        && Expressions.above(column).anyMatch(up -> up.is("TOK_TABLEPARTCOLS"))))
        .map(column -> column.child(0).name())
        .collect(toSet());
  }

  private static String lastPart(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  public String database() {
    return database;
  }

  Optional<View> view(String name) {
    return Optional.ofNullable(views.get(name));
  }

  @Nullable List<String> columns(String table) {
    return columns.apply(table);
  }

  boolean isNeverNull(String table, String column) {
    return notNull.getOrDefault(table, Set.of()).contains(column);
  }

  /** The class of the user's function that a node calls, if it calls one. */
  public Optional<String> functionClass(SqlNode node) {
    return Optional.ofNullable(functionClasses.get(lastPart(Expressions.function(node))));
  }

  /** Notes that a class which {@link #functionClass} gives is an aggregate function. */
  public void addAggregate(String functionClass) {
    aggregates.add(functionClass);
  }

  boolean isAggregate(SqlNode node) {
    return Expressions.callsAggregate(node)
        || functionClass(node).filter(aggregates::contains).isPresent();
  }
}
