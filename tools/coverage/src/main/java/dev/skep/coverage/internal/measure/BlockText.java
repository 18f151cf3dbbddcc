package dev.skep.coverage.internal.measure;

import static java.util.stream.Collectors.joining;

import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryBlock.Reference;
import dev.skep.sql.internal.query.Relation;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.internal.SqlNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parts of a block as SQL that can run apart from the rest of its statement. */
final class BlockText {

  /** Tells the rows of the outer query apart, in the probe of a correlated subquery. */
  static final String OUTER_ROW = "skep_outer.skep_row";

  private final QueryBlock block;
  private final Map<SqlNode, String> replacements = new HashMap<>();

  BlockText(QueryBlock block) {
    this.block = block;
    boolean isView = block.sql().root().is("TOK_CREATEVIEW", "TOK_ALTERVIEW");
    for (QueryBlock input : outermost().withInputs()) {
      for (Relation relation : input.relations()) {
        // The session that reads a view may be in another database.
        if (isView && relation.table() != null) {
          replacements.put(
              relation.base().child(0), SqlNames.quote(relation.table()).replace(".", "`.`"));
        }
      }
    }
    block.sql().root().all().stream()
        .filter(Expressions::isAssertion)
        .forEach(assertion -> replacements.put(assertion, "true"));
    block.outerColumns().forEach(used -> replacements.put(used.node(), "skep_outer." + name(used)));
    for (SqlNode node : Expressions.nodes(block.clauses())) {
      block.aliased(node).ifPresent(item -> replacements.put(node, of(item)));
    }
  }

  /** An expression, in brackets. */
  String of(SqlNode expression) {
    return "(" + plain(expression) + ")";
  }

  String allOf(List<SqlNode> conditions) {
    return conditions.stream().map(this::of).collect(joining(" AND "));
  }

  String plain(SqlNode node) {
    return block.sql().text(node, replacements);
  }

  /** The {@code WITH} that its other parts need, or "". */
  String with() {
    List<SqlNode> ctes = outermost().neededCtes();

    return ctes.isEmpty()
        ? ""
        : ctes.stream().map(this::plain).collect(joining(",\n", "WITH ", "\n"));
  }

  /** The whole {@code FROM}, or "". For a correlated subquery it takes in the outer rows. */
  String from() {
    List<Relation> relations = block.relations();
    if (relations.isEmpty()) {
      return block.outerColumns().isEmpty() ? "" : "FROM " + outerRows();
    }
    boolean isMerge = block.clauses().is("TOK_MERGE");
    StringBuilder from = new StringBuilder(from(relations.size(), isMerge));
    for (SqlNode clause : block.clauses().children()) {
      if (clause.is("TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER")) {
        from.append(' ').append(plain(clause));
      }
    }
    return block.outerColumns().isEmpty() ? from.toString() : from + " CROSS JOIN " + outerRows();
  }

  /** The {@code FROM} with its first relations, which are {@link #marked} if asked. */
  String from(int count, boolean mark) {
    StringBuilder from = new StringBuilder("FROM ");
    for (int i = 0; i < count; i++) {
      Relation relation = block.relations().get(i);
      List<SqlNode> conditions = block.conditions().ofJoin(relation);
      from.append(i == 0 ? "" : "\n" + relation.join().sql() + " ");
      from.append(mark ? marked(i) : plain(relation.node()));
      if (!relation.using().isEmpty()) {
        from.append(
            relation.using().stream().map(SqlNames::quote).collect(joining(",", " USING (", ")")));
      } else if (!conditions.isEmpty()) {
        from.append(" ON ").append(allOf(conditions));
      }
    }
    return from.toString();
  }

  /** A relation with one more column, its {@link #marker}. Hive joins no lateral views. */
  String marked(int index) {
    Relation relation = block.relations().get(index);
    return "(SELECT *, uuid() AS %s FROM %s) %s"
        .formatted(marker(index), plain(relation.node()), SqlNames.quote(relation.alias()));
  }

  /** A column that differs for each row of a relation, and is NULL only where a join found none. */
  static String marker(int index) {
    return "skep_row" + index;
  }

  /** The condition on which a relation joins, or "". */
  String on(Relation relation) {
    if (relation.using().isEmpty()) {
      return allOf(block.conditions().ofJoin(relation));
    }
    return relation.using().stream()
        .map(column -> usingEquality(relation, column))
        .collect(joining(" AND "));
  }

  String usingEquality(Relation right, String column) {
    List<String> sides = new ArrayList<>();
    for (Relation left : block.relations().subList(0, block.relations().indexOf(right))) {
      if (!left.join().hidesRight() && (left.has(column) || left.columns() == null)) {
        sides.add(SqlNames.quote(left.alias()) + "." + SqlNames.quote(column));
      }
    }
    return "(%s(%s) = %s.%s)"
        .formatted(
            sides.size() > 1 ? "coalesce" : "",
            String.join(",", sides),
            SqlNames.quote(right.alias()),
            SqlNames.quote(column));
  }

  /** The {@code GROUP BY}, with the expressions that its numbers stand for. */
  String groupBy() {
    return block
        .groupBy()
        .map(
            clause -> {
              Map<SqlNode, String> keys = new HashMap<>(replacements);
              clause.children().stream()
                  .filter(key -> !block.atPosition(key).equals(key))
                  .forEach(key -> keys.put(key, of(block.atPosition(key))));
              return "\n" + block.sql().text(clause, keys);
            })
        .orElse("");
  }

  private String outerRows() {
    BlockText outer = new BlockText(block.outer().orElseThrow());
    return block.outerColumns().stream()
        .map(used -> ", " + outer.of(used.node()) + " AS " + name(used))
        .collect(joining("", "(SELECT uuid() AS skep_row", " " + outer.from() + ") skep_outer"));
  }

  private String name(Reference used) {
    return "skep_at" + block.sql().span(used.node()).start();
  }

  /** The block that has all that this one needs: itself, unless it is a correlated subquery. */
  private QueryBlock outermost() {
    QueryBlock top = block;
    while (!top.outerColumns().isEmpty()) {
      top = top.outer().orElseThrow();
    }
    return top;
  }
}
