package dev.skep.cli.init;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.table.internal.SqlNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Guesses the columns of tables that nothing defines, from how a script uses them. */
final class ColumnGuesses {

  private static final class Guess {
    final Set<String> read = new LinkedHashSet<>();
    final Set<String> partitions = new LinkedHashSet<>();

    /** An insert goes by position, so its columns are all of the table's, in their order. */
    List<String> inserted = List.of();

    boolean transactional;

    /** A name that is read is surely a column, and so replaces one that an insert only suggests. */
    List<String> columns() {
      Deque<String> unplaced = new ArrayDeque<>(read);
      unplaced.removeAll(inserted);
      unplaced.removeAll(partitions);
      List<String> columns = new ArrayList<>();
      for (String name : inserted) {
        columns.add(read.contains(name) || unplaced.isEmpty() ? name : unplaced.pop());
      }
      columns.addAll(unplaced);
      columns.removeAll(partitions);
      return columns;
    }
  }

  private final Map<TableName, Guess> guesses = new HashMap<>();

  /** Takes the script's next statement. */
  void add(HiveStatement.Sql statement, String database) {
    SqlNode root = statement.root();
    Function<SqlNode, TableName> name =
        node -> TableName.of(node.find("TOK_TABNAME").get(0), database);
    List<String> ctes =
        root.find("TOK_CTE").stream()
            .flatMap(with -> with.children().stream())
            .map(cte -> cte.child(1).name())
            .toList();
    Map<SqlNode, Map<String, TableName>> scopes = new LinkedHashMap<>();
    for (SqlNode source : root.find("TOK_TABREF")) {
      TableName table = name.apply(source);
      if (source.child(0).children().size() > 1 || !ctes.contains(table.table())) {
        SqlNode last = source.child(source.children().size() - 1);
        scopes
            .computeIfAbsent(scopeOf(source), scope -> new LinkedHashMap<>())
            .put(last.is("Identifier") ? last.name() : table.table(), table);
      }
    }
    scopes.forEach(this::addReferences);
    switch (root.kind()) {
      case "TOK_MERGE" -> addMerge(name.apply(root), root);
      case "TOK_UPDATE_TABLE", "TOK_DELETE_FROM" -> {
        addReferences(root, Map.of(name.apply(root).table(), name.apply(root)));
        guess(name.apply(root)).transactional = true;
      }
      case "TOK_QUERY", "TOK_LOAD" ->
          root.find("TOK_TAB").forEach(target -> addInsert(name.apply(target), target));
      default -> {}
    }
  }

  /** The query that a node belongs to, or else its whole statement. */
  private static SqlNode scopeOf(SqlNode node) {
    return andAncestors(node)
        .filter(scope -> scope.is("TOK_QUERY") || scope.parent().isEmpty())
        .findFirst()
        .orElseThrow();
  }

  private static Stream<SqlNode> andAncestors(SqlNode node) {
    return Stream.iterate(node, Objects::nonNull, below -> below.parent().orElse(null));
  }

  /** Notes the columns in one query. One with no alias before it goes to the first table. */
  private void addReferences(SqlNode scope, Map<String, TableName> byAlias) {
    Set<String> aliases = new HashSet<>();
    for (SqlNode selected : scope.find("TOK_SELEXPR")) {
      List<SqlNode> parts = selected.children();
      parts.subList(1, parts.size()).forEach(alias -> aliases.add(alias.name()));
    }
    for (SqlNode reference : scope.find("TOK_TABLE_OR_COL")) {
      String name = reference.child(0).name();
      SqlNode parent = reference.parent().orElseThrow();
      TableName table = byAlias.get(name);
      if (parent.is("DOT")) {
        if (table != null) {
          guess(table).read.add(parent.child(1).name());
        }
      } else if (scopeOf(reference).equals(scope)
          && !(aliases.contains(name) && mayBeAlias(reference))) {
        guess(byAlias.values().iterator().next()).read.add(name);
      }
    }
  }

  /** Notes the columns of an INSERT, from its TOK_TAB. */
  private void addInsert(TableName table, SqlNode target) {
    Guess guess = guess(table);
    int dynamic = 0;
    for (SqlNode partition : target.find("TOK_PARTVAL")) {
      guess.partitions.add(partition.child(0).name());
      dynamic += partition.children().size() == 1 ? 1 : 0;
    }
    SqlNode destination = target.parent().orElseThrow();
    if (destination.hasChild("TOK_TABCOLNAME")) {
      addListed(destination, guess);
    } else if (destination.is("TOK_DESTINATION", "TOK_INSERT_INTO")) {
      List<String> names = namesOf(destination.parent().orElseThrow().child(1));
      guess.inserted = names.subList(0, Math.max(0, names.size() - dynamic));
    }
  }

  private void addMerge(TableName table, SqlNode merge) {
    guess(table).transactional = true;
    for (SqlNode insert : merge.find("TOK_NOT_MATCHED")) {
      SqlNode clause = insert.child(0);
      if (clause.hasChild("TOK_TABCOLNAME")) {
        addListed(clause, guess(table));
      } else if (clause.hasChild("TOK_FUNCTION")) {
        List<SqlNode> row = clause.child("TOK_FUNCTION").orElseThrow().children();
        guess(table).inserted = namesOf(row.subList(1, row.size()));
      }
    }
  }

  String definition(TableName table) {
    Guess guess = guess(table);
    List<String> columns = guess.columns();
    return "CREATE TABLE %s %s%s%s"
        .formatted(
            table.toSql(),
            asStrings(columns.isEmpty() ? List.of("c1") : columns),
            guess.partitions.isEmpty()
                ? ""
                : " PARTITIONED BY " + asStrings(List.copyOf(guess.partitions)),
            guess.transactional ? " STORED AS ORC TBLPROPERTIES ('transactional'='true')" : "");
  }

  private Guess guess(TableName table) {
    return guesses.computeIfAbsent(table, name -> new Guess());
  }

  private static void addListed(SqlNode insert, Guess guess) {
    insert.child("TOK_TABCOLNAME").orElseThrow().children().forEach(c -> guess.read.add(c.name()));
  }

  private static boolean mayBeAlias(SqlNode reference) {
    return andAncestors(reference).noneMatch(node -> node.is("TOK_SELEXPR", "TOK_GROUPBY"));
  }

  /** The names of a SELECT's columns; none if it has a star. */
  private static List<String> namesOf(SqlNode select) {
    List<SqlNode> named = new ArrayList<>();
    for (SqlNode item : select.children()) {
      if (item.is("TOK_SELEXPR")) {
        named.add(item.child(item.children().size() - 1));
      }
    }
    boolean star = named.stream().anyMatch(node -> node.is("TOK_ALLCOLREF", "TOK_SETCOLREF"));
    return star ? List.of() : namesOf(named);
  }

  private static List<String> namesOf(List<SqlNode> expressions) {
    List<String> names = new ArrayList<>();
    for (SqlNode expression : expressions) {
      String name =
          switch (expression.kind()) {
            case "Identifier" -> expression.name();
            case "TOK_TABLE_OR_COL" -> expression.child(0).name();
            case "DOT" -> expression.child(1).name();
            default -> "";
          };
      names.add(name.isEmpty() || names.contains(name) ? "c" + (names.size() + 1) : name);
    }
    return names;
  }

  private static String asStrings(List<String> columns) {
    return columns.stream()
        .map(column -> SqlNames.quote(column) + " STRING")
        .collect(joining(", ", "(", ")"));
  }
}
