package dev.skep.coverage.mutation;

import static java.util.stream.Collectors.toSet;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the expressions of a {@code GROUP BY} that its query repeats, as in its {@code SELECT}, and
 * those of a {@code SELECT DISTINCT} that its {@code ORDER BY} repeats. Hive refuses a query in
 * which only one of the copies has changed.
 */
final class GroupKeys {

  private GroupKeys() {}

  /** For each node of such an expression, the same node in the first copy. */
  static Map<SqlNode, SqlNode> firstCopies(SqlNode root) {
    Map<SqlNode, SqlNode> firstCopies = new HashMap<>();
    for (SqlNode groupBy : root.all().stream().filter(Expressions::isGroupBy).toList()) {
      addCopies(groupBy.parent().orElseThrow(), Expressions.groupKeys(groupBy), firstCopies);
    }
    for (SqlNode distinct : root.find("TOK_SELECTDI")) {
      SqlNode query = distinct.parent().orElseThrow();
      if (query.hasChild("TOK_ORDERBY")) {
        Stream<SqlNode> items = distinct.children().stream().filter(one -> one.is("TOK_SELEXPR"));
        addCopies(query, items.map(item -> item.child(0)), firstCopies);
      }
    }
    return firstCopies;
  }

  private static void addCopies(SqlNode query, Stream<SqlNode> all, Map<SqlNode, SqlNode> into) {
    List<SqlNode> keys =
        all.filter(key -> !Expressions.isColumn(key) && !key.children().isEmpty()).toList();
    Set<String> kinds = keys.stream().map(SqlNode::kind).collect(toSet());
    Set<String> signatures = keys.stream().map(Expressions::signature).collect(toSet());
    Predicate<SqlNode> isKey =
        node -> kinds.contains(node.kind()) && signatures.contains(Expressions.signature(node));
    Map<String, List<SqlNode>> firstOfKey = new HashMap<>();
    for (SqlNode node : Expressions.below(query, one -> seesGroups(one) && !isKey.test(one))) {
      if (isKey.test(node)) {
        List<SqlNode> parts = Expressions.below(node, one -> !Expressions.isColumn(one));
        List<SqlNode> first = firstOfKey.computeIfAbsent(Expressions.signature(node), any -> parts);
        for (int i = 0; i < Math.min(parts.size(), first.size()); i++) {
          into.putIfAbsent(parts.get(i), first.get(i));
        }
      }
    }
  }

  /** A filter and an aggregate's arguments see single rows, so they need not agree with a key. */
  private static boolean seesGroups(SqlNode node) {
    return !node.is("TOK_WHERE", "TOK_QUERY")
        && (!Expressions.callsAggregate(node) || Expressions.isWindowed(node));
  }
}
