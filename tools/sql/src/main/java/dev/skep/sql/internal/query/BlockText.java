package dev.skep.sql.internal.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.QueryBlock.Reference;
import dev.skep.table.internal.SqlNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parts of a block as SQL that can run apart from the rest of its statement. */
public final class BlockText {

  /** Tells the rows of the outer query apart, in the probe of a correlated subquery. */
  public static final String OUTER_ROW = "skep_outer.skep_row";

  private final QueryBlock block;
  private final Map<List<QueryBlock>, String> stored;
  private final Map<SqlNode, String> replacements = new HashMap<>();

  public BlockText(QueryBlock block) {
    this(block, Map.of());
  }

  /** Takes the queries whose rows are to be read from a table, each with that table's name. */
  public BlockText(QueryBlock block, Map<List<QueryBlock>, String> stored) {
    this.block = block;
    this.stored = stored;
    boolean isView = QueryReader.isView(block.sql().root());
    for (QueryBlock input : outermost().withInputs(this::isStored)) {
      for (Relation relation : input.relations()) {
        if (isStored(relation)) {
          replacements.put(
              relation.base(),
              stored.get(relation.branches()) + " " + SqlNames.quote(relation.alias()));
        } else if (isView && relation.table() != null) {
          // The session that reads a view may be in another database.
          replacements.put(
              relation.base().child(0), SqlNames.quote(relation.table()).replace(".", "`.`"));
        }
      }
    }
    block.sql().assertions().forEach(assertion -> replacements.put(assertion, "true"));
    block.outerColumns().forEach(used -> replacements.put(used.node(), "skep_outer." + name(used)));
    for (SqlNode node : Expressions.nodes(block.clauses())) {
      block.aliased(node).ifPresent(item -> replacements.put(node, of(item)));
    }
  }

  /** An expression, in brackets. */
  public String of(SqlNode expression) {
    return "(" + plain(expression) + ")";
  }

  /** A column of the result. */
  public String of(Output output) {
    SqlNode expression = output.expression();
    if (expression != null) {
      return of(expression);
    }
    Relation relation = requireNonNull(output.relation());
    return relation.lateralColumns().contains(output.name())
        ? SqlNames.quote(output.name())
        : SqlNames.quote(relation.alias(), output.name());
  }

  public String allOf(List<SqlNode> conditions) {
    return conditions.stream().map(this::of).collect(joining(" AND "));
  }

  public String plain(SqlNode node) {
    return block.sql().text(node, replacements);
  }

  /** The {@code WITH} that its other parts need, or "". */
  public String with() {
    List<SqlNode> ctes = outermost().neededCtes(this::isStored);
    return ctes.isEmpty()
        ? ""
        : ctes.stream().map(this::plain).collect(joining(",\n", "WITH ", "\n"));
  }

  /** The whole {@code FROM}, or "". For a correlated subquery it takes in the outer rows. */
  public String from() {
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
  public String from(int count, boolean mark) {
    StringBuilder from = new StringBuilder("FROM ");
    for (int i = 0; i < count; i++) {
      Relation relation = block.relations().get(i);
      List<SqlNode> conditions = block.conditions().ofJoin(relation);
      from.append(i == 0 ? "" : "\n" + relation.join().sql() + " ");
      from.append(mark ? marked(i) : source(relation));
      if (!relation.using().isEmpty()) {
        from.append(
            relation.using().stream().map(SqlNames::quote).collect(joining(",", " USING (", ")")));
      } else if (!conditions.isEmpty()) {
        from.append(" ON ").append(allOf(conditions));
      }
    }
    return from.toString();
  }

  private String source(Relation relation) {
    // The parser, and not the script, has put a union into a subquery.
    return relation.base().is("TOK_SUBQUERY") && !block.sql().isWritten(relation.base().child(1))
        ? of(relation.base().child(0)) + " " + SqlNames.quote(relation.alias())
        : plain(relation.node());
  }

  /** A relation with one more column, its {@link #marker}. Hive joins no lateral views. */
  public String marked(int index) {
    Relation relation = block.relations().get(index);
    return "(SELECT *, uuid() AS %s FROM %s) %s"
        .formatted(marker(index), plain(relation.node()), SqlNames.quote(relation.alias()));
  }

  /** A column that differs for each row of a relation, and is NULL only where a join found none. */
  public static String marker(int index) {
    return "skep_row" + index;
  }

  /** The condition on which a relation joins, or "". */
  public String on(Relation relation) {
    if (relation.using().isEmpty()) {
      return allOf(block.conditions().ofJoin(relation));
    }
    return relation.using().stream()
        .map(column -> usingEquality(relation, column))
        .collect(joining(" AND "));
  }

  public String usingEquality(Relation right, String column) {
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

  /** The {@code WHERE} without the conditions that {@link #from()} joins on, or "". */
  public String where() {
    List<SqlNode> filters = block.conditions().filters();
    return filters.isEmpty() ? "" : "\nWHERE " + allOf(filters);
  }

  public String having() {
    return block.condition("TOK_HAVING").map(one -> "\nHAVING " + of(one)).orElse("");
  }

  /** The {@code GROUP BY}, with the expressions that its numbers stand for. */
  public String groupBy() {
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

  private boolean isStored(Relation relation) {
    return stored.containsKey(relation.branches());
  }

  private String outerRows() {
    BlockText outer = new BlockText(block.outer().orElseThrow(), stored);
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
