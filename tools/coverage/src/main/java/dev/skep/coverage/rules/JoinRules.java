package dev.skep.coverage.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.skep.coverage.rules.Counts.Count;
import dev.skep.coverage.rules.Probe.Chain;
import dev.skep.coverage.rules.Probe.Item;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.BlockText;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.Relation;
import dev.skep.sql.internal.query.Relation.Join;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The rules of the joins in one block, and the probes that measure them. */
final class JoinRules {
  private final QueryBlock block;
  private final BlockText text;
  private final ExpressionRules expressions;
  private final BiFunction<List<Item>, Boolean, ProbeColumns> destinations;

  /** Takes what adds to a probe's items, given whether they {@link Item#needsAllRows}. */
  JoinRules(
      QueryBlock block,
      BlockText text,
      ExpressionRules expressions,
      BiFunction<List<Item>, Boolean, ProbeColumns> destinations) {
    this.block = block;
    this.text = text;
    this.expressions = expressions;
    this.destinations = destinations;
  }

  /** A full join of a relation with those before it shows the unmatched rows of both sides. */
  Optional<Probe> probe(int index) {
    Relation right = block.relations().get(index);
    String on = text.on(right);
    if (on.isEmpty()) {
      return Optional.empty();
    }
    String leftRow =
        IntStream.range(0, index)
            .filter(i -> !block.relations().get(i).join().hidesRight())
            .mapToObj(BlockText::marker)
            .collect(joining(", ", "nullif(concat_ws(',', ", "), '')"));
    // A chain also has the rows that an earlier join would have dropped.
    String hasLeftRow = isChained(index) ? keptByInnerJoins(index) : leftRow + " IS NOT NULL";
    String paired = "%s AND %s IS NOT NULL".formatted(hasLeftRow, BlockText.marker(index));
    List<String> pair =
        List.of(
            "IF(%s, %s, NULL)".formatted(hasLeftRow, leftRow),
            BlockText.marker(index),
            "IF(%s AND %s, 1, 0)".formatted(paired, on));
    List<Item> items = new ArrayList<>(List.of(new Item(pair.subList(0, 2), Map.of(), false)));
    destinations.apply(items, false).add(right.node(), List.of(), pair, joinRules(right));
    for (SqlNode condition : block.conditions().ofJoin(right)) {
      addJoinCondition(condition, right, pair, paired, items);
      ExpressionRules.choicesIn(condition)
          .forEach(
              choice ->
                  expressions.addArms(choice, destinations.apply(items, true), List.of(paired)));
    }
    for (int i = 0; i < right.using().size(); i++) {
      String column = right.using().get(i);
      expressions.addOutcomes(
          requireNonNull(right.on()).child(i),
          "`USING (" + column + ")`",
          text.usingEquality(right, column),
          true,
          destinations.apply(items, true),
          List.of(paired));
    }
    String pairs = text.from(index, true) + "\nFULL JOIN " + text.marked(index) + " ON ";
    return Optional.of(
        new Probe(
            text.with(),
            pairs + on,
            null,
            pairs + "1 = 1",
            isChained(index) ? new Chain(chain(index), null) : null,
            items));
  }

  /** The chain that has the rows of all the block's joins, if their kinds allow one. */
  Optional<Chain> wholeChain() {
    int last = block.relations().size() - 1;
    if (last < 1
        || !isChained(last)
        || text.on(block.relations().get(last)).isEmpty()
        || block.relations().stream().anyMatch(one -> !one.using().isEmpty())) {
      return Optional.empty();
    }
    String left = "(" + keptByInnerJoins(last) + ")";
    String right = "(" + BlockText.marker(last) + " IS NOT NULL)";
    Optional<String> isOwnRow =
        switch (block.relations().get(last).join()) {
          case INNER -> Optional.of(left + " AND " + right);
          case LEFT -> Optional.of(left);
          case RIGHT -> Optional.of(right).filter(any -> last == 1);
          case FULL -> Optional.of(left + " OR " + right).filter(any -> last == 1);
          case SEMI, ANTI -> Optional.empty();
        };
    return isOwnRow.map(condition -> new Chain(chain(last), condition));
  }

  /** Whether full joins give the rows on the left of a relation, among others. */
  private boolean isChained(int index) {
    return block.relations().subList(1, index).stream()
        .allMatch(
            one ->
                (one.join() == Join.INNER || one.join() == Join.LEFT) && !text.on(one).isEmpty());
  }

  /** The condition for those rows of a chain that the joins of the first relations keep. */
  private String keptByInnerJoins(int count) {
    return IntStream.range(0, count)
        .filter(i -> block.relations().get(i).join() == Join.INNER)
        .mapToObj(i -> BlockText.marker(i) + " IS NOT NULL")
        .collect(joining(" AND "));
  }

  private String chain(int last) {
    StringBuilder from = new StringBuilder("FROM " + text.marked(0));
    for (int i = 1; i <= last; i++) {
      String on = text.on(block.relations().get(i));
      from.append("\nFULL JOIN " + text.marked(i) + " ON " + on);
    }
    return from.toString();
  }

  /**
   * Most conditions need a second query, of all pairs. But the outcomes of a key, which compares
   * one side with the other, follow from the join itself: NULL always, and all if it stands alone.
   */
  private void addJoinCondition(
      SqlNode condition, Relation right, List<String> pair, String paired, List<Item> items) {
    List<SqlNode> sides = block.conditions().sidesOfKey(condition, right);
    ProbeColumns split =
        (about, guards, columns, counts) -> {
          Map<Rule, Count> derived = new LinkedHashMap<>();
          Map<Rule, Count> rest = new LinkedHashMap<>();
          counts.forEach(
              (rule, count) -> {
                if (rule.goal() == Goal.NULL) {
                  derived.put(rule, Counts::pairsWithNull);
                } else if (block.conditions().ofJoin(right).size() > 1) {
                  rest.put(rule, count);
                } else {
                  derived.put(
                      rule, rule.goal() == Goal.TRUE ? Counts::matches : Counts::pairsThatDiffer);
                }
              });
          List<String> withNulls = new ArrayList<>(pair);
          sides.forEach(side -> withNulls.add("IF(" + text.of(side) + " IS NULL, 1, 0)"));
          destinations.apply(items, false).add(about, List.of(), withNulls, derived);
          destinations.apply(items, true).add(about, guards, columns, rest);
        };
    expressions.addCondition(
        condition, sides.isEmpty() ? destinations.apply(items, true) : split, List.of(paired));
  }

  Map<Rule, Count> joinRules(Relation right) {
    Relation left = block.conditions().partnerOf(right);
    boolean isSelfJoin = left.name().equals(right.name());
    String one = isSelfJoin ? left.alias() : left.name();
    String other = isSelfJoin ? right.alias() : right.name();
    Function<String, String> has = wish -> "has a row of " + wish.formatted(one, other);
    SqlNode node = right.node();
    Map<Rule, Count> counts = new LinkedHashMap<>();
    counts.put(
        expressions.rule(node, Goal.MATCH, has.apply("%s with a match in %s")), Counts::matches);
    counts.put(
        expressions.rule(node, Goal.UNMATCHED_LEFT, has.apply("%s without a match in %s")),
        Counts::unmatchedLeft);
    counts.put(
        expressions.rule(node, Goal.UNMATCHED_RIGHT, has.apply("%2$s without a match in %1$s")),
        Counts::unmatchedRight);
    // Hive refuses a MERGE in which a row of the target has several.
    if (!block.clauses().is("TOK_MERGE")) {
      counts.put(
          expressions.rule(node, Goal.SEVERAL_MATCHES, has.apply("%s or %s with several matches")),
          Counts::severalMatches);
    }
    return counts;
  }
}
