package dev.skep.yaml.internal.sql;

import static dev.skep.yaml.internal.sql.Syntax.child;
import static dev.skep.yaml.internal.sql.Syntax.children;
import static dev.skep.yaml.internal.sql.Syntax.find;
import static dev.skep.yaml.internal.sql.Syntax.identifier;
import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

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

  /** The query that a node belongs to, or else its whole statement. */
  static ASTNode scopeOf(ASTNode node) {
    ASTNode scope = node;
    while (scope.getType() != HiveParser.TOK_QUERY
        && scope.getParent() instanceof ASTNode parent
        && !parent.isNil()) {
      scope = parent;
    }
    return scope;
  }

  /** Notes the columns in one query. One with no alias before it goes to the first table. */
  void addReferences(ASTNode scope, Map<String, TableName> byAlias) {
    Set<String> aliases = new HashSet<>();
    for (ASTNode selected : find(scope, HiveParser.TOK_SELEXPR)) {
      List<ASTNode> parts = children(selected);
      parts.subList(1, parts.size()).forEach(alias -> aliases.add(identifier(alias)));
    }
    for (ASTNode reference : find(scope, HiveParser.TOK_TABLE_OR_COL)) {
      String name = identifier(child(reference, 0));
      ASTNode parent = (ASTNode) reference.getParent();
      TableName table = byAlias.get(name);
      if (parent.getType() == HiveParser.DOT) {
        if (table != null) {
          guess(table).read.add(identifier(child(parent, 1)));
        }
      } else if (scopeOf(reference).equals(scope)
          && !(aliases.contains(name) && mayBeAlias(reference))) {
        guess(byAlias.values().iterator().next()).read.add(name);
      }
    }
  }

  /** Notes the columns of an INSERT, from its TOK_TAB. */
  void addInsert(TableName table, ASTNode target) {
    Guess guess = guess(table);
    int dynamic = 0;
    for (ASTNode partition : find(target, HiveParser.TOK_PARTVAL)) {
      guess.partitions.add(identifier(child(partition, 0)));
      dynamic += partition.getChildCount() == 1 ? 1 : 0;
    }
    ASTNode destination = (ASTNode) target.getParent();
    if (destination.getFirstChildWithType(HiveParser.TOK_TABCOLNAME) instanceof ASTNode listed) {
      children(listed).forEach(column -> guess.read.add(identifier(column)));
    } else if (destination.getParent().getChild(1) instanceof ASTNode select) {
      List<String> names = namesOf(select);
      guess.inserted = names.subList(0, Math.max(0, names.size() - dynamic));
    }
  }

  void addMerge(TableName table, ASTNode merge) {
    markTransactional(table);
    for (ASTNode insert : find(merge, HiveParser.TOK_NOT_MATCHED)) {
      ASTNode clause = child(insert, 0);
      if (clause.getFirstChildWithType(HiveParser.TOK_TABCOLNAME) instanceof ASTNode listed) {
        children(listed).forEach(column -> guess(table).read.add(identifier(column)));
      } else if (clause.getFirstChildWithType(HiveParser.TOK_FUNCTION) instanceof ASTNode row) {
        guess(table).inserted = namesOf(children(row).subList(1, row.getChildCount()));
      }
    }
  }

  void markTransactional(TableName table) {
    guess(table).transactional = true;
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

  private static boolean mayBeAlias(ASTNode reference) {
    return reference.getAncestor(HiveParser.TOK_SELEXPR) == null
        && reference.getAncestor(HiveParser.TOK_GROUPBY) == null;
  }

  /** The names of a SELECT's columns; none if it has a star. */
  private static List<String> namesOf(ASTNode select) {
    List<ASTNode> named = new ArrayList<>();
    for (ASTNode item : children(select)) {
      if (item.getType() == HiveParser.TOK_SELEXPR) {
        named.add(child(item, item.getChildCount() - 1));
      }
    }
    boolean star =
        named.stream()
            .map(ASTNode::getType)
            .anyMatch(type -> type == HiveParser.TOK_ALLCOLREF || type == HiveParser.TOK_SETCOLREF);
    return star ? List.of() : namesOf(named);
  }

  private static List<String> namesOf(List<ASTNode> expressions) {
    List<String> names = new ArrayList<>();
    for (ASTNode expression : expressions) {
      String name =
          switch (expression.getType()) {
            case HiveParser.Identifier -> identifier(expression);
            case HiveParser.TOK_TABLE_OR_COL -> identifier(child(expression, 0));
            case HiveParser.DOT -> identifier(child(expression, 1));
            default -> "";
          };
      names.add(name.isEmpty() || names.contains(name) ? "c" + (names.size() + 1) : name);
    }
    return names;
  }

  private static String asStrings(List<String> columns) {
    return columns.stream()
        .map(column -> TableName.quote(column) + " STRING")
        .collect(joining(", ", "(", ")"));
  }
}
