package dev.skep.sql.internal.query;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sql.SqlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One {@code SELECT} with its clauses, or the like part of an UPDATE, a DELETE or a MERGE. */
public final class QueryBlock {

  /**
   * A column that an expression names.
   *
   * @param node the name, with its table's alias if it has one
   * @param block the block whose {@code FROM} has the column
   */
  public record Reference(SqlNode node, QueryBlock block, Relation relation, String column) {}

  /** A column of the result: an expression, or a relation's column that a star stands for. */
  public record Output(String name, @Nullable SqlNode expression, @Nullable Relation relation) {
    static Output of(SqlNode expression) {
      return new Output("", expression, null);
    }
  }

  private final ParsedSql sql;
  private final SqlNode clauses;
  private final @Nullable QueryBlock outer;
  private final List<Relation> relations;
  private final Map<SqlNode, List<QueryBlock>> subqueries = new LinkedHashMap<>();
  private final Map<SqlNode, List<QueryBlock>> ctes;
  private final RowConditions conditions;
  private final boolean isBranch;
  private final Predicate<SqlNode> isAggregate;
  private final Optional<SqlNode> firstAggregate;
  private @Nullable QueryBlock sortedUnion;

  /** Takes the CTEs of the statement by their definitions. {@link QueryReader} fills them in. */
  QueryBlock(
      ParsedSql sql,
      SqlNode clauses,
      @Nullable QueryBlock outer,
      List<Relation> relations,
      Map<SqlNode, List<QueryBlock>> ctes,
      boolean isBranch,
      Predicate<SqlNode> isAggregate) {
    this.sql = sql;
    this.clauses = clauses;
    this.outer = outer;
    this.relations = relations;
    this.ctes = ctes;
    this.isBranch = isBranch;
    this.isAggregate = isAggregate;
    this.firstAggregate = Expressions.nodes(clauses).stream().filter(this::isAggregate).findFirst();
    this.conditions = new RowConditions(this, relations);
  }

  /** The statement that it is written in. For the block of a view, that is its definition. */
  public ParsedSql sql() {
    return sql;
  }

  /** The node whose children are its clauses, apart from {@code FROM}. */
  public SqlNode clauses() {
    return clauses;
  }

  /** The nodes of its own clauses and join conditions, without those of its subqueries. */
  public List<SqlNode> nodes() {
    return Stream.concat(
            Stream.of(clauses), relations.stream().map(Relation::on).filter(Objects::nonNull))
        .flatMap(clause -> Expressions.nodes(clause).stream())
        .distinct()
        .toList();
  }

  /** The block in whose expression this is a subquery. */
  public Optional<QueryBlock> outer() {
    return Optional.ofNullable(outer);
  }

  public List<Relation> relations() {
    return relations;
  }

  public RowConditions conditions() {
    return conditions;
  }

  /** The queries in its expressions, by their {@code TOK_SUBQUERY_EXPR}. */
  public Map<SqlNode, List<QueryBlock>> subqueries() {
    return subqueries;
  }

  /** Whether it is one side of a {@code UNION}, an {@code INTERSECT} or an {@code EXCEPT}. */
  public boolean isBranch() {
    return isBranch;
  }

  /** For the first branch of a union that has an {@code ORDER BY}, a block that sorts its rows. */
  Optional<QueryBlock> sortedUnion() {
    return Optional.ofNullable(sortedUnion);
  }

  void setSortedUnion(QueryBlock union) {
    sortedUnion = union;
  }

  public Optional<SqlNode> select() {
    return clauses.child("TOK_SELECT").or(() -> clauses.child("TOK_SELECTDI"));
  }

  /** The condition of {@code TOK_WHERE}, {@code TOK_HAVING} or {@code TOK_QUALIFY}. */
  public Optional<SqlNode> condition(String clause) {
    return clauses.child(clause).map(found -> found.child(0));
  }

  public Optional<SqlNode> groupBy() {
    return clauses.children().stream().filter(Expressions::isGroupBy).findFirst();
  }

  /** The expressions that it groups by. */
  public List<SqlNode> groupKeys() {
    return groupBy().stream().flatMap(Expressions::groupKeys).map(this::atPosition).toList();
  }

  /** The select item that a number in {@code GROUP BY} stands for, or else the key itself. */
  public SqlNode atPosition(SqlNode key) {
    List<SqlNode> items = items();
    if (key.is("Number") && key.token().matches("\\d{1,4}")) {
      int index = Integer.parseInt(key.token()) - 1;
      if (index >= 0 && index < items.size() && !holdsAggregate(items.get(index))) {
        return items.get(index).child(0);
      }
    }
    return key;
  }

  /** Whether a node is an aggregate over this block's groups, and not over a window. */
  public boolean isAggregate(SqlNode node) {
    return isAggregate.test(node) && !Expressions.isWindowed(node);
  }

  /** The keys of a window function's {@code PARTITION BY}. */
  public List<SqlNode> partitionKeys(SqlNode call) {
    return windowClause(call, "TOK_DISTRIBUTEBY", "TOK_CLUSTERBY")
        .map(SqlNode::children)
        .orElse(List.of());
  }

  /** The keys of a window function's {@code ORDER BY}, without their directions. */
  public List<SqlNode> sortKeys(SqlNode call) {
    return windowClause(call, "TOK_ORDERBY", "TOK_SORTBY").stream()
        .flatMap(sort -> sort.children().stream())
        .map(key -> key.child(0).child(0))
        .toList();
  }

  /** Looks in the function's own window, and then in the named windows that this builds on. */
  private Optional<SqlNode> windowClause(SqlNode call, String kind, String otherKind) {
    Set<SqlNode> seen = new HashSet<>();
    Optional<SqlNode> window = call.child("TOK_WINDOWSPEC");
    while (window.isPresent() && seen.add(window.get())) {
      Optional<SqlNode> found =
          window
              .flatMap(one -> one.child("TOK_PARTITIONINGSPEC"))
              .flatMap(one -> one.child(kind).or(() -> one.child(otherKind)));
      if (found.isPresent()) {
        return found;
      }
      String name = window.get().child("Identifier").map(SqlNode::name).orElse("");
      window =
          clauses.child("KW_WINDOW").stream()
              .flatMap(clause -> clause.children().stream())
              .filter(definition -> definition.child(0).name().equals(name))
              .map(definition -> definition.child(1))
              .findFirst();
    }
    return Optional.empty();
  }

  /** Its first aggregate, if it has any. */
  public Optional<SqlNode> firstAggregate() {
    return firstAggregate;
  }

  public boolean isGrouped() {
    return groupBy().isPresent() || firstAggregate().isPresent();
  }

  private boolean holdsAggregate(SqlNode node) {
    return Expressions.nodes(node).stream().anyMatch(this::isAggregate);
  }

  private List<SqlNode> items() {
    return select().stream()
        .flatMap(select -> select.children().stream())
        .filter(item -> item.is("TOK_SELEXPR"))
        .toList();
  }

  /** The columns of its result, or null if a star or a script hides them. */
  public @Nullable List<Output> outputs() {
    List<Output> outputs = new ArrayList<>();
    for (SqlNode item : items()) {
      SqlNode value = item.child(0);
      if (value.is("TOK_TRANSFORM")) {
        return null;
      } else if (value.is("TOK_ALLCOLREF", "TOK_SETCOLREF")) {
        for (Relation relation : relations) {
          if (relation.join().hidesRight()
              || !(value.children().isEmpty()
                  || relation.isCalled(value.child(0).child(0).name()))) {
            continue;
          }
          if (relation.columns() == null) {
            return null;
          }
          Stream.concat(relation.columns().stream(), relation.lateralColumns().stream())
              .filter(name -> !value.children().isEmpty() || !relation.using().contains(name))
              .forEach(name -> outputs.add(new Output(name, null, relation)));
        }
      } else if (item.children().size() > 1) {
        item.children().stream()
            .skip(1)
            .forEach(alias -> outputs.add(new Output(alias.name(), value, null)));
      } else {
        String name =
            Expressions.isColumn(value)
                ? value.child(value.children().size() - 1).name()
                : "_c" + outputs.size();
        outputs.add(new Output(name, value, null));
      }
    }
    return outputs;
  }

  /** The select item whose alias a node in {@code HAVING}, {@code QUALIFY} or a sort is. */
  public Optional<SqlNode> aliased(SqlNode node) {
    if (!node.is("TOK_TABLE_OR_COL")
        || Expressions.above(node).noneMatch(this::seesAliases)
        || Expressions.above(node).anyMatch(this::isAggregate)) {
      return Optional.empty();
    }
    String name = node.child(0).name();
    boolean isColumn =
        isGrouped()
            ? groupKeys().stream()
                .anyMatch(key -> column(key).filter(one -> one.column.equals(name)).isPresent())
            : relations.stream().anyMatch(relation -> relation.has(name));
    return items().stream()
        .filter(item -> !isColumn && item.children().size() == 2)
        .filter(item -> item.child(1).name().equals(name))
        .map(item -> item.child(0))
        .findFirst();
  }

  private boolean seesAliases(SqlNode clause) {
    return clause.is("TOK_HAVING", "TOK_QUALIFY", "TOK_ORDERBY", "TOK_SORTBY")
        && clauses.children().contains(clause);
  }

  /** The column that a node names, in this block or in one around it. */
  public Optional<Reference> column(SqlNode node) {
    if (node.is("DOT") && node.child(0).is("TOK_TABLE_OR_COL")) {
      String alias = node.child(0).child(0).name();
      return find(node, node.child(1).name(), relation -> relation.isCalled(alias));
    }
    if (!node.is("TOK_TABLE_OR_COL")) {
      return Optional.empty();
    }
    String name = node.child(0).name();
    return find(node, name, relation -> relation.has(name))
        .filter(found -> found.block.equals(this))
        .or(() -> find(node, name, relation -> relation.has(name) || relation.columns() == null));
  }

  private Optional<Reference> find(SqlNode node, String column, Predicate<Relation> test) {
    return relations.stream()
        .filter(test)
        .findFirst()
        .map(relation -> new Reference(node, this, relation, column))
        .or(() -> outer().flatMap(around -> around.find(node, column, test)));
  }

  /** The columns in one of its expressions, with those that subqueries there take from outside. */
  public List<Reference> columns(SqlNode expression) {
    List<Reference> found = new ArrayList<>();
    for (SqlNode node :
        Expressions.below(expression, one -> !one.is("TOK_QUERY") && column(one).isEmpty())) {
      if (aliased(node).isEmpty()) {
        column(node).ifPresent(found::add);
      }
      subqueries.getOrDefault(node, List.of()).forEach(inner -> found.addAll(inner.outerColumns()));
    }
    return found;
  }

  /** The columns of outer blocks that it uses. A subquery that has some is correlated. */
  public List<Reference> outerColumns() {
    return outer == null
        ? List.of()
        : columns(clauses).stream().filter(found -> !found.block.equals(this)).toList();
  }

  /** This block and all that it reads, through CTEs, subqueries and views; each once. */
  public Set<QueryBlock> withInputs() {
    return withInputs(relation -> false);
  }

  /** Some blocks and all that they read. */
  public static Set<QueryBlock> withInputs(List<QueryBlock> tops) {
    Set<QueryBlock> blocks = new LinkedHashSet<>();
    tops.forEach(top -> top.addTo(blocks, relation -> false));
    return blocks;
  }

  /** This block and all that it reads, without looking into some relations. */
  Set<QueryBlock> withInputs(Predicate<Relation> skipped) {
    Set<QueryBlock> blocks = new LinkedHashSet<>();
    addTo(blocks, skipped);
    return blocks;
  }

  private void addTo(Set<QueryBlock> blocks, Predicate<Relation> skipped) {
    if (blocks.add(this)) {
      relations.stream()
          .filter(skipped.negate())
          .forEach(relation -> relation.branches().forEach(one -> one.addTo(blocks, skipped)));
      subqueries.values().forEach(query -> query.forEach(one -> one.addTo(blocks, skipped)));
    }
  }

  /** The definitions of the CTEs that it needs and does not hold, each after those it needs. */
  List<SqlNode> neededCtes(Predicate<Relation> skipped) {
    Set<QueryBlock> inputs = withInputs(skipped);
    return ctes.keySet().stream()
        .filter(cte -> inputs.containsAll(requireNonNull(ctes.get(cte))))
        .filter(cte -> !requireNonNull(ctes.get(cte)).contains(this))
        .filter(this::isVisible)
        .toList();
  }

  /** A CTE is visible in the query whose {@code WITH} has it, and in all queries inside that. */
  private boolean isVisible(SqlNode cte) {
    SqlNode owner = cte.parent().flatMap(SqlNode::parent).orElseThrow();
    return Expressions.ancestors(clauses).anyMatch(owner::equals);
  }
}
