package dev.skep.check.internal.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Finds a join that pairs every row with every other, and does not say that it means to. */
final class JoinConditions {

  private JoinConditions() {}

  static List<Warning> in(QueryBlock block) {
    List<Relation> relations = block.relations();
    if (relations.size() < 2 || relations.stream().anyMatch(one -> one.columns() == null)) {
      return List.of();
    }
    List<Warning> warnings = new ArrayList<>();
    boolean hasManyRows = false;
    for (List<Relation> group : tiedGroups(block)) {
      if (group.stream().anyMatch(JoinConditions::readsManyRows)) {
        Relation joined = group.get(0);
        if (hasManyRows && !isExplained(joined, block)) {
          warnings.add(
              new Warning(
                  Rule.JOIN_CONDITION,
                  joined.on() == null ? joined.base() : joined.on(),
                  "no condition ties %s to the tables before it, so every row meets every other"
                      .formatted(joined.name()),
                  "Add the condition, or write CROSS JOIN if that is meant."));
        }
        hasManyRows = true;
      }
    }
    return warnings;
  }

  /** The relations in groups that conditions tie together, in the order of the {@code FROM}. */
  private static List<List<Relation>> tiedGroups(QueryBlock block) {
    List<Relation> relations = block.relations();
    List<List<Relation>> ties = new ArrayList<>();
    block.conditions().all().forEach(part -> ties.add(Blocks.relationsIn(part, block)));
    relations.stream()
        .filter(relation -> !relation.using().isEmpty())
        .forEach(relation -> ties.add(List.of(relation, block.conditions().partnerOf(relation))));

    int[] groupOf = IntStream.range(0, relations.size()).toArray();
    for (List<Relation> tie : ties) {
      // A correlated subquery's condition may name a relation of the outer block.
      List<Integer> merged =
          tie.stream().filter(relations::contains).map(r -> groupOf[relations.indexOf(r)]).toList();
      for (int i = 0; i < groupOf.length; i++) {
        if (merged.contains(groupOf[i])) {
          groupOf[i] = merged.get(0);
        }
      }
    }
    return IntStream.of(groupOf)
        .distinct()
        .mapToObj(
            group ->
                IntStream.range(0, groupOf.length)
                    .filter(i -> groupOf[i] == group)
                    .mapToObj(relations::get)
                    .toList())
        .toList();
  }

  /** A list that the query spells out, such as of periods, is there to be crossed with rows. */
  private static boolean readsManyRows(Relation relation) {
    return relation.isTable()
        || (!Blocks.givesOneRow(relation)
            && relation.branches().stream()
                .filter(branch -> !Blocks.givesOneRow(branch))
                .flatMap(branch -> branch.relations().stream())
                .anyMatch(JoinConditions::readsManyRows));
  }

  /** Whether the join says that it is meant, or another warning already shows its cause. */
  private static boolean isExplained(Relation joined, QueryBlock block) {
    SqlNode on = joined.on();
    return joined.node().parent().orElseThrow().is("TOK_CROSSJOIN")
        || !block.outerColumns().isEmpty()
        || (on != null && Expressions.isConstant(on))
        || (on == null ? block.conditions().whereParts() : Expressions.conjuncts(on))
            .stream().anyMatch(part -> Comparisons.isSelfComparison(part, block));
  }
}
