package dev.skep.coverage.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.QueryBlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells which parts of a statement must not run once more for a probe: those that may do something
 * besides giving a value, and those that would give another.
 */
final class Repeatability {
  private final Definitions definitions;

  private final Map<QueryBlock, Optional<String>> ofBlocks = new HashMap<>();
  private final Map<SqlNode, Optional<String>> ofParts = new HashMap<>();

  Repeatability(Definitions definitions) {
    this.definitions = definitions;
  }

  /** Why an expression cannot be worked out again on the rows of its block, if it cannot. */
  Optional<String> obstacle(QueryBlock block, @Nullable SqlNode expression) {
    return Optional.ofNullable(expression)
        .flatMap(this::obstacleIn)
        .or(() -> ofBlocks.computeIfAbsent(block, this::obstacleToRows));
  }

  private Optional<String> obstacleToRows(QueryBlock block) {
    // A position in GROUP BY, and an alias in a later clause, stand for a part of the SELECT.
    List<SqlNode> parts = new ArrayList<>(block.groupKeys());
    Expressions.nodes(block.clauses()).forEach(node -> block.aliased(node).ifPresent(parts::add));
    for (QueryBlock user = block; user != null; user = user.outer().orElse(null)) {
      for (QueryBlock input : user.withInputs()) {
        input.relations().forEach(relation -> parts.add(relation.node()));
        input.relations().forEach(relation -> parts.addAll(input.conditions().ofJoin(relation)));
        for (SqlNode clause : input.clauses().children()) {
          if (!input.equals(user) || !(clause.is("TOK_SELECT", "TOK_SELECTDI") || isSort(clause))) {
            parts.add(clause);
          }
        }
      }
    }
    return parts.stream().flatMap(part -> obstacleIn(part).stream()).findFirst();
  }

  private Optional<String> obstacleIn(SqlNode part) {
    return ofParts.computeIfAbsent(
        part,
        any ->
            Expressions.nodes(part).stream().flatMap(node -> obstacle(node).stream()).findFirst());
  }

  private Optional<String> obstacle(SqlNode node) {
    if (node.is("TOK_TRANSFORM")) {
      return Optional.of("it would run the script of a TRANSFORM again");
    }
    boolean onlyShuffles =
        Expressions.calls(node, "rand")
            && Expressions.above(node).anyMatch(Repeatability::onlyOrders);
    return !definitions.isRepeatable(node) && !onlyShuffles
        ? Optional.of("a second call of " + Expressions.function(node) + " may not do the same")
        : Optional.empty();
  }

  /** A sort decides which rows there are, if a window or a limit depends on it. */
  private static boolean onlyOrders(SqlNode clause) {
    return isSort(clause)
        && clause
            .parent()
            .filter(up -> up.is("TOK_INSERT") && !up.hasChild("TOK_LIMIT"))
            .isPresent();
  }

  private static boolean isSort(SqlNode clause) {
    return clause.is("TOK_ORDERBY", "TOK_SORTBY", "TOK_DISTRIBUTEBY", "TOK_CLUSTERBY");
  }
}
