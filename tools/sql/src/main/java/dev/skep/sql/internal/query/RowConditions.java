package dev.skep.sql.internal.query;

import static java.util.stream.Collectors.toSet;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.QueryBlock.Reference;
import dev.skep.sql.internal.query.Relation.Join;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The conditions of a block's {@code ON} and {@code WHERE}, as those that join and those that
 * filter.
 */
public final class RowConditions {

  private final QueryBlock block;
  private final List<Relation> relations;
  private final Map<SqlNode, Integer> tiedRelation = new HashMap<>();

  RowConditions(QueryBlock block, List<Relation> relations) {
    this.block = block;
    this.relations = relations;
  }

  /**
   * The conditions on which a relation joins those before it. Where a join has none of its own, as
   * after a comma, they are the parts of {@code WHERE} that tie it to them.
   */
  public List<SqlNode> ofJoin(Relation relation) {
    if (relation.on() != null) {
      return relation.using().isEmpty() ? Expressions.conjuncts(relation.on()) : List.of();
    }
    int position = relations.indexOf(relation);
    if (relation.join() != Join.INNER
        || relations.stream().skip(position).anyMatch(one -> one.join().keepsUnmatchedRight())) {
      return List.of();
    }
    return whereParts().stream()
        .filter(part -> tiedRelation.computeIfAbsent(part, this::lastJoinedBy) == position)
        .toList();
  }

  /**
   * The two sides of a condition that compares columns of earlier relations with columns of a
   * joined one, in that order; or nothing for any other condition.
   */
  public List<SqlNode> sidesOfKey(SqlNode condition, Relation joined) {
    Map<Set<Boolean>, SqlNode> sides = new HashMap<>();
    if (condition.is("EQUAL")) {
      for (SqlNode side : condition.children()) {
        sides.put(
            block.columns(side).stream().map(one -> one.relation().equals(joined)).collect(toSet()),
            side);
      }
    }
    SqlNode left = sides.get(Set.of(false));
    SqlNode right = sides.get(Set.of(true));
    return left == null || right == null ? List.of() : List.of(left, right);
  }

  /** The earlier relation that the conditions of a join name first. */
  public Relation partnerOf(Relation joined) {
    List<Relation> earlier = relations.subList(0, relations.indexOf(joined));
    return Stream.concat(
            ofJoin(joined).stream()
                .flatMap(on -> block.columns(on).stream())
                .map(Reference::relation),
            earlier.stream().filter(one -> joined.using().stream().anyMatch(one::has)))
        .filter(earlier::contains)
        .findFirst()
        .orElse(earlier.get(0));
  }

  /** The parts of {@code WHERE} that are no condition {@link #ofJoin of a join}. */
  public List<SqlNode> filters() {
    List<SqlNode> filters = new ArrayList<>(whereParts());
    relations.forEach(relation -> filters.removeAll(ofJoin(relation)));
    return filters;
  }

  /** The parts that {@code AND} joins in each {@code ON} and in the {@code WHERE}. */
  public List<SqlNode> all() {
    return Stream.concat(
            relations.stream().flatMap(one -> ofJoin(one).stream()), filters().stream())
        .toList();
  }

  /** The parts that {@code AND} joins in the {@code WHERE}. */
  public List<SqlNode> whereParts() {
    return block.condition("TOK_WHERE").map(Expressions::conjuncts).orElse(List.of());
  }

  /** The position of the last of the relations that a condition ties together, or -1. */
  private int lastJoinedBy(SqlNode condition) {
    TreeSet<Integer> positions = new TreeSet<>();
    for (Reference column : block.columns(condition)) {
      positions.add(column.block().equals(block) ? relations.indexOf(column.relation()) : -1);
    }
    boolean plain = condition.find("TOK_QUERY").isEmpty() && !positions.contains(-1);
    return plain && positions.size() > 1 ? positions.last() : -1;
  }
}
