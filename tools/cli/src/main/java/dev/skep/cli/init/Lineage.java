package dev.skep.cli.init;

import static java.util.Objects.requireNonNullElse;

import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.Relation;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Where the rows of each query in a script come from, through the tables that the script fills. */
final class Lineage {

  /** A query that gives a relation its rows, and the relation's names for its columns. */
  record Feed(QueryBlock block, List<String> columns) {}

  private final Map<String, List<Column>> tables = new HashMap<>();
  private final Map<String, List<Feed>> filled = new HashMap<>();
  private final IdentityHashMap<SqlNode, List<Feed>> feeds = new IdentityHashMap<>();
  private final List<QueryBlock> tops = new ArrayList<>();
  private final Map<QueryBlock, Set<QueryBlock>> upstream = new HashMap<>();
  private final Set<String> words = new HashSet<>();
  private boolean selectsAll;

  /**
   * Takes the next statement, just before it runs.
   *
   * @param columns gives those of a table, or none if it is missing
   */
  void add(List<QueryBlock> statement, String database, Function<String, List<Column>> columns) {
    for (QueryBlock top : statement) {
      for (QueryBlock block : top.withInputs()) {
        for (Relation relation : block.relations()) {
          String table = relation.table();
          if (table != null && relation.isTable()) {
            tables.computeIfAbsent(table, columns);
            feeds.putIfAbsent(relation.node(), List.copyOf(filled.getOrDefault(table, List.of())));
          }
        }
        block.sql().root().find("Identifier").forEach(word -> words.add(word.name()));
        selectsAll |=
            block.outer().isEmpty()
                && block.select().filter(list -> !list.find("TOK_ALLCOLREF").isEmpty()).isPresent();
      }
    }
    tops.addAll(statement);
    statement.forEach(top -> addTarget(top, database, columns));
  }

  private void addTarget(QueryBlock top, String database, Function<String, List<Column>> columns) {
    SqlNode root = top.sql().root();
    List<Output> outputs = top.outputs();
    if (root.is("TOK_CREATETABLE", "TOK_CREATE_MATERIALIZED_VIEW")) {
      List<Feed> all =
          filled.computeIfAbsent(
              Definitions.nameOf(root.child(0), database), any -> new ArrayList<>());
      // The first side of a union names the columns.
      boolean isLaterSide = top.isBranch() && !all.isEmpty();
      all.add(
          new Feed(
              top,
              isLaterSide
                  ? all.get(0).columns
                  : outputs == null ? List.of() : outputs.stream().map(Output::name).toList()));
      return;
    }
    SqlNode insert = top.isBranch() ? root.child("TOK_INSERT").orElse(root) : top.clauses();
    for (SqlNode target : insert.child(0).find("TOK_TAB")) {
      String table = Definitions.nameOf(target.child(0), database);
      List<String> names =
          new ArrayList<>(columns.apply(table).stream().map(Column::name).toList());
      Optional<SqlNode> listed = insert.child(0).child("TOK_TABCOLNAME");
      if (listed.isPresent()) {
        names = new ArrayList<>(listed.get().children().stream().map(SqlNode::name).toList());
      }
      for (SqlNode partition : target.find("TOK_PARTVAL")) {
        if (partition.children().size() > 1) {
          names.remove(partition.child(0).name());
        }
      }
      filled.computeIfAbsent(table, any -> new ArrayList<>()).add(new Feed(top, names));
    }
  }

  void rename(String table, String newName) {
    filled.put(newName, requireNonNullElse(filled.remove(table), new ArrayList<>()));
  }

  /** The outermost blocks of all statements, in their order. */
  List<QueryBlock> tops() {
    return tops;
  }

  /** The queries whose rows a relation has. None for a table that the test must fill. */
  List<Feed> feeds(Relation relation) {
    List<String> names = requireNonNullElse(relation.columns(), List.of());
    return relation.isTable()
        ? feeds.getOrDefault(relation.node(), List.of())
        : relation.branches().stream().map(block -> new Feed(block, names)).toList();
  }

  /** A block and all whose rows may come to it. */
  Set<QueryBlock> upstream(QueryBlock block) {
    Set<QueryBlock> all = upstream.get(block);
    if (all == null) {
      all = new HashSet<>(Set.of(block));
      for (Relation relation : block.relations()) {
        for (Feed feed : feeds(relation)) {
          all.addAll(upstream(feed.block));
        }
      }
      for (QueryBlock inner : block.subqueries().values().stream().flatMap(List::stream).toList()) {
        all.addAll(upstream(inner));
      }
      upstream.put(block, all);
    }
    return all;
  }

  List<Column> columns(String table) {
    return tables.getOrDefault(table, List.of());
  }

  /** Tells whether the script may read a column of this name. */
  boolean mayRead(String column) {
    return selectsAll || words.contains(column);
  }
}
