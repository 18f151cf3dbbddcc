package dev.skep.cli.init;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.sql.internal.statement.Effects;
import dev.skep.sql.internal.statement.NamedQuery;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables that a script reads, writes and creates, as far as its text tells. */
final class Outline {
  private final Set<TableName> inputs = new LinkedHashSet<>();
  private final Set<TableName> written = new LinkedHashSet<>();
  private final Set<TableName> created = new LinkedHashSet<>();
  private final Set<TableName> temporary = new HashSet<>();
  private final Set<String> createdDatabases = new HashSet<>();
  private final Set<String> usedDatabases = new LinkedHashSet<>();

  private final ColumnGuesses guesses = new ColumnGuesses();
  private String database = "default";

  /** Begins the outline of a script that follows this one in its session. */
  Outline next() {
    Outline next = new Outline();
    next.database = database;
    next.createdDatabases.addAll(createdDatabases);
    next.createdDatabases.addAll(neededDatabases());
    return next;
  }

  /** Takes the script's next statement. */
  void add(HiveStatement.Sql statement) {
    SqlNode root = statement.root();

    addReads(root, NamedQuery.in(statement).stream().map(NamedQuery::name).toList());
    switch (root.kind()) {
      case "TOK_SWITCHDATABASE" -> {
        database = root.child(0).name();
        usedDatabases.add(database);
      }
      case "TOK_CREATEDATABASE" -> createdDatabases.add(root.child(0).name());
      case "TOK_CREATETABLE", "TOK_CREATEVIEW", "TOK_CREATE_MATERIALIZED_VIEW" ->
          created.add(name(root));
      case "TOK_DROPTABLE" -> written.remove(name(root));
      case "TOK_ALTERTABLE" ->
          root.child("TOK_ALTERTABLE_RENAME").ifPresent(to -> rename(name(root), name(to)));
      case "TOK_MERGE" -> guesses.addMerge(name(root), root);
      case "TOK_UPDATE_TABLE", "TOK_DELETE_FROM" -> {
        read(name(root));
        guesses.addReferences(root, Map.of(name(root).table(), name(root)));
        guesses.markTransactional(name(root));
      }
      case "TOK_QUERY", "TOK_LOAD" ->
          root.find("TOK_TAB").forEach(target -> guesses.addInsert(name(target), target));
      default -> {}
    }
    new Effects(statement).writtenTables().forEach(table -> written.add(name(table)));
    if (root.is("TOK_CREATETABLE") && root.hasChild("TOK_TEMPORARY")) {
      temporary.add(name(root));
    }
  }

  Set<TableName> written() {
    return written;
  }

  boolean isTemporary(TableName table) {
    return temporary.contains(table);
  }

  Set<TableName> created() {
    return created;
  }

  /** The tables that must exist before the script runs. */
  Set<TableName> neededTables() {
    Set<TableName> needed = new LinkedHashSet<>(inputs);
    needed.addAll(written);
    needed.removeAll(created);
    return needed;
  }

  /** The databases that must exist before the script runs, and that no earlier one has needed. */
  Set<String> neededDatabases() {
    Set<String> needed = new LinkedHashSet<>(usedDatabases);
    neededTables().forEach(table -> needed.add(table.database()));
    created.forEach(table -> needed.add(table.database()));
    needed.removeAll(createdDatabases);
    needed.remove("default");
    return needed;
  }

  /** A definition of a table with the columns that the script seems to use. */
  String guessDefinition(TableName table) {
    return guesses.definition(table);
  }

  private void addReads(SqlNode root, List<String> ctes) {
    Map<SqlNode, Map<String, TableName>> scopes = new LinkedHashMap<>();
    for (SqlNode source : root.find("TOK_TABREF")) {
      TableName table = name(source);
      if (source.child(0).children().size() > 1 || !ctes.contains(table.table())) {
        read(table);
        SqlNode last = source.child(source.children().size() - 1);
        scopes
            .computeIfAbsent(ColumnGuesses.scopeOf(source), scope -> new LinkedHashMap<>())
            .put(last.is("Identifier") ? last.name() : table.table(), table);
      }
    }
    scopes.forEach(guesses::addReferences);
  }

  private void rename(TableName from, TableName to) {
    read(from);
    if (written.remove(from)) {
      written.add(to);
    }
    // A script that swaps in a new version of a table may have read the old one.
    if (!inputs.contains(to)) {
      created.add(to);
    }
  }

  private void read(TableName table) {
    // Hive's parser makes up a table for a query that has none.
    if (!written.contains(table) && !table.database().equals("_dummy_database")) {
      inputs.add(table);
    }
  }

  /** The first table that is named at or below {@code node}. */
  private TableName name(SqlNode node) {
    List<String> parts =
        node.find("TOK_TABNAME").get(0).children().stream().map(SqlNode::name).toList();
    return parts.size() == 1
        ? new TableName(database, parts.get(0))
        : new TableName(parts.get(0), parts.get(1));
  }
}
