package dev.skep.sql.internal.query;

import static java.util.stream.Collectors.toSet;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.table.schema.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the statements of one session have defined so far. Tables and views go by their full names,
 * as in {@code database.table}.
 */
public final class Definitions {

  /** A view, and the database that was in use where it was defined. */
  record View(ParsedSql sql, SqlNode query, String database) {}

  private final @Nullable Sandbox sandbox;
  private final Map<String, View> views = new HashMap<>();
  private final Map<String, Set<String>> notNull = new HashMap<>();
  private final Map<String, UserFunction> functions = new HashMap<>();
  private String database = "default";

  private Definitions(@Nullable Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** For statements that are read without a session, so that no table's columns are known. */
  public static Definitions withoutSession() {
    return new Definitions(null);
  }

  /** Asks a session for the columns of its tables. */
  public static Definitions of(Sandbox sandbox) {
    return new Definitions(sandbox);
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
  void inherit(Definitions other) {
    views.putAll(other.views);
    notNull.putAll(other.notNull);
    functions.putAll(other.functions);
    database = other.database;
  }

  /** Notes a statement that has succeeded. */
  public void add(ParsedSql sql) {
    SqlNode root = sql.root();
    String name =
        root.child("TOK_TABNAME").map(found -> TableName.of(found, database).toString()).orElse("");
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
          functions.put(
              lastPart(root.child(0).name()), UserFunction.of(root.child(1).string(), sandbox));
      case "TOK_CREATEMACRO" ->
          functions.put(
              root.child(0).name(),
              new UserFunction(false, root.all().stream().allMatch(this::isRepeatable)));
      default -> {}
    }
  }

  private void alterView(String name, ParsedSql sql) {
    for (SqlNode renamed : sql.root().find("TOK_ALTERVIEW_RENAME")) {
      Optional.ofNullable(views.remove(name))
          .ifPresent(view -> views.put(TableName.of(renamed.child(0), database).toString(), view));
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

  /** Changes the current database, as the start of another session does. */
  public void use(String other) {
    database = other;
  }

  Optional<View> view(String name) {
    return Optional.ofNullable(views.get(name));
  }

  @Nullable List<String> columns(String table) {
    List<Column> columns = sandbox == null ? List.of() : columnsOf(sandbox, table);
    return columns.isEmpty() ? null : columns.stream().map(Column::name).toList();
  }

  boolean isNeverNull(String table, String column) {
    return notNull.getOrDefault(table, Set.of()).contains(column);
  }

  /** False for a call that may give another value, or do more than give one, if it runs again. */
  public boolean isRepeatable(SqlNode node) {
    return !Expressions.calls(node, "rand", "reflect", "reflect2", "java_method")
        && userFunction(node).map(UserFunction::isRepeatable).orElse(true);
  }

  boolean isAggregate(SqlNode node) {
    return Expressions.callsAggregate(node)
        || userFunction(node).filter(UserFunction::isAggregate).isPresent();
  }

  private Optional<UserFunction> userFunction(SqlNode call) {
    return Optional.ofNullable(functions.get(lastPart(Expressions.function(call))));
  }
}
