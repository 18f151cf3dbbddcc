package dev.skep.sql.internal.query;

import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.Relation.Join;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the blocks in one statement, and what each of them reads. */
public final class QueryReader {
  private final ParsedSql sql;
  private final Definitions definitions;
  private final String database;
  private final Map<SqlNode, List<QueryBlock>> ctes = new LinkedHashMap<>();
  private final Set<SqlNode> openCtes = new HashSet<>();
  private final Map<String, List<QueryBlock>> views;

  private QueryReader(
      ParsedSql sql,
      Definitions definitions,
      String database,
      Map<String, List<QueryBlock>> views) {
    this.sql = sql;
    this.definitions = definitions;
    this.database = database;
    this.views = views;
  }

  /**
   * The outermost blocks that run when a statement does: one for each target of an insert and each
   * side of a union. The definition of a view runs none.
   */
  public static List<QueryBlock> read(ParsedSql sql, Definitions definitions) {
    QueryReader reader = new QueryReader(sql, definitions, definitions.database(), new HashMap<>());
    SqlNode root = sql.root();
    return switch (root.kind()) {
      case "TOK_QUERY" -> reader.query(root, null, false);
      case "TOK_CREATETABLE", "TOK_CREATE_MATERIALIZED_VIEW" ->
          root.child("TOK_QUERY").map(query -> reader.query(query, null, false)).orElse(List.of());
      case "TOK_UPDATE_TABLE", "TOK_DELETE_FROM" ->
          List.of(
              reader.block(
                  root, List.of(reader.relation(root.child(0), Join.INNER, null)), null, false));
      case "TOK_MERGE" -> List.of(reader.merge(root));
      default -> List.of();
    };
  }

  /** The outermost blocks of the view that a statement defines, or none for another statement. */
  public static List<QueryBlock> readView(ParsedSql sql, Definitions definitions) {
    QueryReader reader = new QueryReader(sql, definitions, definitions.database(), new HashMap<>());
    return sql.root().find("TOK_QUERY").stream()
        .filter(query -> isView(sql.root()))
        .findFirst()
        .map(query -> reader.query(query, null, false))
        .orElse(List.of());
  }

  /** The outermost blocks of a statement, whether they run now or are those of a view. */
  public static List<QueryBlock> readAll(ParsedSql sql, Definitions definitions) {
    return isView(sql.root()) ? readView(sql, definitions) : read(sql, definitions);
  }

  static boolean isView(SqlNode statement) {
    return statement.is("TOK_CREATEVIEW", "TOK_ALTERVIEW");
  }

  /** A MERGE sees each row of its source, with or without a row of its target. */
  private QueryBlock merge(SqlNode root) {
    List<Relation> sides =
        List.of(
            relation(root.child(0), Join.INNER, null),
            relation(root.child(1), Join.RIGHT, root.child(2)));
    return block(root, sides, null, false);
  }

  private List<QueryBlock> query(SqlNode query, @Nullable QueryBlock outer, boolean isBranch) {
    if (!query.is("TOK_QUERY")) {
      return query.children().stream().flatMap(side -> query(side, outer, true).stream()).toList();
    }
    Optional<SqlNode> from = query.child("TOK_FROM").map(clause -> clause.child(0));
    List<SqlNode> bodies = query.children().stream().filter(one -> one.is("TOK_INSERT")).toList();
    if (Expressions.nodes(bodies.get(0)).stream().anyMatch(node -> node.is("TOK_SETCOLREF"))) {
      // The parser wraps each union in a query that selects all of it.
      SqlNode union = from.orElseThrow();
      List<QueryBlock> branches = query(union.child(0), outer, isBranch);
      if (bodies.get(0).hasChild("TOK_ORDERBY")) {
        List<String> columns = names(branches, union);
        Relation rows =
            new Relation(union, union, "skep_union", null, branches, columns, Join.INNER, null);
        branches.get(0).setSortedUnion(block(bodies.get(0), List.of(rows), null, false));
      }
      return branches;
    }
    List<Relation> relations = from.map(this::relations).orElse(List.of());
    return bodies.stream().map(body -> block(body, relations, outer, isBranch)).toList();
  }

  private QueryBlock block(
      SqlNode clauses, List<Relation> relations, @Nullable QueryBlock outer, boolean isBranch) {
    QueryBlock block =
        new QueryBlock(sql, clauses, outer, relations, ctes, isBranch, definitions::isAggregate);
    block.nodes().stream()
        .filter(node -> node.is("TOK_SUBQUERY_EXPR"))
        .forEach(node -> block.subqueries().put(node, query(node.child(1), block, false)));
    return block;
  }

  private List<Relation> relations(SqlNode from) {
    List<Relation> relations = new ArrayList<>();
    SqlNode left = from;
    for (; Join.of(left).isPresent(); left = left.child(0)) {
      SqlNode on = left.children().size() > 2 ? left.child(2) : null;
      relations.add(relation(left.child(1), Join.of(left).orElseThrow(), on));
    }
    relations.add(relation(left, Join.INNER, null));
    Collections.reverse(relations);
    return relations;
  }

  private Relation relation(SqlNode node, Join join, @Nullable SqlNode on) {
    SqlNode base = node;
    while (base.is("TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER")) {
      base = base.child(1);
    }
    if (base.is("TOK_SUBQUERY")) {
      List<QueryBlock> query = query(base.child(0), null, false);
      return new Relation(
          node, base, base.child(1).name(), null, query, names(query, base), join, on);
    }
    if (!base.is("TOK_TABREF", "TOK_TABNAME")) {
      return new Relation(node, base, "", null, List.of(), null, join, on);
    }
    SqlNode name = base.child("TOK_TABNAME").orElse(base);
    SqlNode last = base.child(base.children().size() - 1);
    String alias = (last.is("Identifier") ? last : name.child(name.children().size() - 1)).name();

    Optional<SqlNode> cte = cteNamed(name);
    if (cte.isPresent()) {
      List<QueryBlock> query = cte(cte.get());
      return new Relation(node, base, alias, null, query, names(query, cte.get()), join, on);
    }
    String table = TableName.of(name, database).toString();
    List<String> columns = definitions.columns(table);
    Optional<Definitions.View> view = definitions.view(table);
    // A mock, or a temporary table, may stand where the script has defined a view.
    if (view.isPresent() && columns == null) {
      List<QueryBlock> query = view(table, view.get());
      SqlNode definition = view.get().sql().root();
      return new Relation(node, base, alias, table, query, names(query, definition), join, on);
    }
    return new Relation(node, base, alias, table, List.of(), columns, join, on);
  }

  /** Inside its own definition, the name of a CTE means the table that it hides. */
  private Optional<SqlNode> cteNamed(SqlNode name) {
    return Expressions.ancestors(name)
        .filter(up -> name.children().size() == 1)
        .flatMap(up -> up.child("TOK_CTE").stream())
        .flatMap(with -> with.children().stream())
        .filter(cte -> cte.child(1).name().equals(name.child(0).name()) && !openCtes.contains(cte))
        .findFirst();
  }

  private List<QueryBlock> cte(SqlNode definition) {
    List<QueryBlock> query = ctes.get(definition);
    if (query == null) {
      openCtes.add(definition);
      query = query(definition.child(0), null, false);
      openCtes.remove(definition);
      ctes.put(definition, query);
    }
    return query;
  }

  private List<QueryBlock> view(String name, Definitions.View view) {
    List<QueryBlock> query = views.get(name);
    if (query == null) {
      query =
          new QueryReader(view.sql(), definitions, view.database(), views)
              .query(view.query(), null, false);
      views.put(name, query);
    }
    return query;
  }

  /** The names of a query's columns, for which its definition may have a list of its own. */
  private static @Nullable List<String> names(List<QueryBlock> query, SqlNode definition) {
    Optional<SqlNode> listed = definition.child("TOK_TABCOLNAME");
    if (listed.isPresent()) {
      return listed.get().children().stream()
          .map(column -> (column.is("TOK_TABCOL") ? column.child(0) : column).name())
          .toList();
    }
    List<Output> outputs = query.get(0).outputs();
    return outputs == null ? null : outputs.stream().map(Output::name).toList();
  }
}
