package dev.skep.sql.internal.query;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.QueryBlock.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values that are the same in all those rows of a block that agree in some given values. Rows
 * that agree in the keys of a {@code GROUP BY}, for example, also agree in its sums.
 */
final class FixedValues {

  /** A column, by the position of its relation in the block's {@code FROM}. */
  private record Column(int relation, String name) {}

  private record Question(QueryBlock block, List<Output> given) {}

  private final QueryBlock block;
  private final Map<Question, FixedValues> answers;
  private final Set<Column> columns = new HashSet<>();
  private final Set<String> expressions = new HashSet<>();
  private final Set<SqlNode> rowNumbers = new HashSet<>();
  private boolean isOneRow;

  static FixedValues given(QueryBlock block, List<Output> given) {
    return given(block, given, new HashMap<>());
  }

  /** A CTE may be read many times, so each question about it is answered once. */
  private static FixedValues given(
      QueryBlock block, List<Output> given, Map<Question, FixedValues> answers) {
    Question question = new Question(block, given);
    FixedValues answer = answers.get(question);
    if (answer == null) {
      answer = new FixedValues(block, given, answers);
      answers.put(question, answer);
    }
    return answer;
  }

  private FixedValues(QueryBlock block, List<Output> given, Map<Question, FixedValues> answers) {
    this.block = block;
    this.answers = answers;
    given.forEach(this::add);
    List<SqlNode> conditions = new ArrayList<>(block.conditions().all());
    block.condition("TOK_QUALIFY").map(Expressions::conjuncts).ifPresent(conditions::addAll);
    int known;
    do {
      known = columns.size() + expressions.size();
      conditions.stream().filter(one -> one.is("EQUAL", "EQUAL_NS")).forEach(this::addOtherSide);
      block.relations().forEach(this::addColumnsOf);
      isOneRow |=
          rowNumbers.stream()
              .anyMatch(call -> block.partitionKeys(call).stream().allMatch(this::has));
    } while (columns.size() + expressions.size() > known);
  }

  boolean has(Output output) {
    SqlNode value = output.expression();
    return value == null
        ? has(column(requireNonNull(output.relation()), output.name()))
        : has(value);
  }

  private boolean has(Column column) {
    return isOneRow || columns.contains(column);
  }

  private boolean has(SqlNode value) {
    Optional<Reference> reference = block.column(value);
    if (isOneRow || expressions.contains(value.toString())) {
      return true;
    } else if (block.aliased(value).isPresent()) {
      return has(block.aliased(value).get());
    } else if (reference.isPresent()) {
      Reference found = reference.get();
      return !found.block().equals(block) || has(column(found.relation(), found.column()));
    } else if (block.isAggregate(value)) {
      return block.groupKeys().stream().allMatch(this::has);
    } else if (Expressions.isWindowed(value)) {
      return !Tie.isPositional(value)
          && block.partitionKeys(value).stream().allMatch(this::has)
          && block.sortKeys(value).stream().allMatch(this::has);
    }
    return !value.is("TOK_QUERY", "TOK_TABLE_OR_COL")
        && !Expressions.calls(value, "rand", "uuid", "explode", "posexplode", "inline")
        && value.children().stream().allMatch(this::has);
  }

  private void add(Output output) {
    SqlNode written = output.expression();
    if (written == null) {
      columns.add(column(requireNonNull(output.relation()), output.name()));
      return;
    }
    SqlNode value = block.aliased(written).orElse(written);
    expressions.add(value.toString());
    block.column(value).ifPresent(found -> columns.add(column(found.relation(), found.column())));
    if (Expressions.calls(value, "row_number")) {
      rowNumbers.add(value);
    }
  }

  private void addOtherSide(SqlNode equality) {
    if (equality.children().stream().anyMatch(this::has)) {
      equality.children().forEach(side -> add(Output.of(side)));
    }
  }

  /** What is fixed among the columns of a subquery, a CTE or a view may fix its other columns. */
  private void addColumnsOf(Relation relation) {
    List<String> names = relation.columns();
    List<List<Output>> branches =
        relation.branches().stream()
            .flatMap(branch -> Stream.ofNullable(branch.outputs()))
            .filter(outputs -> names != null && outputs.size() == names.size())
            .toList();
    if (names == null || branches.isEmpty() || branches.size() < relation.branches().size()) {
      return;
    }
    List<Integer> known =
        IntStream.range(0, names.size())
            .filter(i -> has(column(relation, names.get(i))))
            .boxed()
            .toList();
    if (branches.size() > 1 && known.stream().noneMatch(i -> tellsApart(branches, i))) {
      return;
    }
    Set<String> fixed = new HashSet<>(names);
    for (int branch = 0; branch < branches.size(); branch++) {
      List<Output> outputs = branches.get(branch);
      List<Output> given = known.stream().map(outputs::get).toList();
      FixedValues inner = given(relation.branches().get(branch), given, answers);
      IntStream.range(0, names.size())
          .filter(i -> !inner.has(outputs.get(i)))
          .forEach(i -> fixed.remove(names.get(i)));
    }
    fixed.forEach(name -> columns.add(column(relation, name)));
  }

  /** Whether each branch of a union has a literal of its own in one column. */
  private static boolean tellsApart(List<List<Output>> branches, int column) {
    return branches.stream()
            .flatMap(outputs -> Stream.ofNullable(outputs.get(column).expression()))
            .filter(Expressions::isLiteral)
            .map(SqlNode::toString)
            .distinct()
            .count()
        == branches.size();
  }

  private Column column(Relation relation, String name) {
    return new Column(block.relations().indexOf(relation), name);
  }
}
