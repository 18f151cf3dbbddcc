package dev.skep.yaml.internal.sql;

import static dev.skep.yaml.internal.sql.Syntax.child;
import static dev.skep.yaml.internal.sql.Syntax.children;
import static dev.skep.yaml.internal.sql.Syntax.find;
import static dev.skep.yaml.internal.sql.Syntax.identifier;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** The tables that a script reads, writes and creates, as far as its text tells. */
public final class Outline {
  private final Set<TableName> inputs = new LinkedHashSet<>();
  private final Set<TableName> written = new LinkedHashSet<>();
  private final Set<TableName> created = new LinkedHashSet<>();
  private final Set<String> createdDatabases = new HashSet<>();
  private final Set<String> usedDatabases = new LinkedHashSet<>();
  private final Set<String> words = new HashSet<>();
  private final ColumnGuesses guesses = new ColumnGuesses();
  private String database = "default";
  private boolean selectsAll;

  /** Begins the outline of a script that follows this one in its session. */
  public Outline next() {
    Outline next = new Outline();
    next.database = database;
    next.createdDatabases.addAll(createdDatabases);
    next.createdDatabases.addAll(neededDatabases());
    return next;
  }

  /** Takes the script's next statement. */
  public void add(Syntax statement) {
    ASTNode root = statement.root();
    find(root, HiveParser.Identifier).forEach(word -> words.add(identifier(word)));
    selectsAll |= !find(root, HiveParser.TOK_ALLCOLREF).isEmpty();
    addReads(root, statement.cteNames());
    switch (root.getType()) {
      case HiveParser.TOK_SWITCHDATABASE -> {
        database = identifier(child(root, 0));
        usedDatabases.add(database);
      }
      case HiveParser.TOK_CREATEDATABASE -> createdDatabases.add(identifier(child(root, 0)));
      case HiveParser.TOK_CREATETABLE,
          HiveParser.TOK_CREATEVIEW,
          HiveParser.TOK_CREATE_MATERIALIZED_VIEW ->
          addCreation(root);
      case HiveParser.TOK_DROPTABLE -> written.remove(name(root));
      case HiveParser.TOK_MERGE -> {
        written.add(name(root));
        guesses.addMerge(name(root), root);
      }
      case HiveParser.TOK_UPDATE_TABLE, HiveParser.TOK_DELETE_FROM -> {
        read(name(root));
        written.add(name(root));
        guesses.addReferences(root, Map.of(name(root).table(), name(root)));
        guesses.markTransactional(name(root));
      }
      case HiveParser.TOK_QUERY, HiveParser.TOK_LOAD -> {
        for (ASTNode target : find(root, HiveParser.TOK_TAB)) {
          written.add(name(target));
          guesses.addInsert(name(target), target);
        }
      }
      default -> {}
    }
  }

  /** The tables that are read before they are written. */
  public Set<TableName> inputs() {
    return inputs;
  }

  public Set<TableName> written() {
    return written;
  }

  public Set<TableName> created() {
    return created;
  }

  /** The tables that must exist before the script runs. */
  public Set<TableName> neededTables() {
    Set<TableName> needed = new LinkedHashSet<>(inputs);
    needed.addAll(written);
    needed.removeAll(created);
    return needed;
  }

  /** The databases that must exist before the script runs, and that no earlier one has needed. */
  public Set<String> neededDatabases() {
    Set<String> needed = new LinkedHashSet<>(usedDatabases);
    neededTables().forEach(table -> needed.add(table.database()));
    created.forEach(table -> needed.add(table.database()));
    needed.removeAll(createdDatabases);
    needed.remove("default");
    return needed;
  }

  /** Tells whether the script may read a column of this name. */
  public boolean mayRead(String column) {
    return selectsAll || words.contains(column);
  }

  /** A definition of a table with the columns that the script seems to use. */
  public String guessDefinition(TableName table) {
    return guesses.definition(table);
  }

  private void addCreation(ASTNode statement) {
    created.add(name(statement));
    if (statement.getFirstChildWithType(HiveParser.TOK_QUERY) != null) {
      written.add(name(statement));
    }
  }

  private void addReads(ASTNode root, List<String> ctes) {
    Map<ASTNode, Map<String, TableName>> scopes = new LinkedHashMap<>();
    for (ASTNode source : find(root, HiveParser.TOK_TABREF)) {
      TableName table = name(source);
      if (child(source, 0).getChildCount() > 1 || !ctes.contains(table.table())) {
        read(table);
        ASTNode last = child(source, source.getChildCount() - 1);
        scopes
            .computeIfAbsent(ColumnGuesses.scopeOf(source), scope -> new LinkedHashMap<>())
            .put(last.getType() == HiveParser.Identifier ? identifier(last) : table.table(), table);
      }
    }
    scopes.forEach(guesses::addReferences);
  }

  private void read(TableName table) {
    // Hive's parser makes up a table for a query that has none.
    if (!written.contains(table) && !table.database().equals("_dummy_database")) {
      inputs.add(table);
    }
  }

  /** The first table that is named at or below {@code node}. */
  private TableName name(ASTNode node) {
    List<String> parts =
        children(find(node, HiveParser.TOK_TABNAME).get(0)).stream()
            .map(Syntax::identifier)
            .toList();
    return parts.size() == 1
        ? new TableName(database, parts.get(0))
        : new TableName(parts.get(0), parts.get(1));
  }
}
