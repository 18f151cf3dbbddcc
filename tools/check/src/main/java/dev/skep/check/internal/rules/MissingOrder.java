package dev.skep.check.internal.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds what stores whichever rows come first, and so may store others in the next run. */
final class MissingOrder {

  private static final String[] ORDERS = {"TOK_ORDERBY", "TOK_SORTBY", "TOK_CLUSTERBY"};

  private MissingOrder() {}

  static List<Warning> in(ParsedSql sql, List<QueryBlock> outermost) {
    if (!storesRows(sql.root())) {
      return List.of();
    }
    Map<SqlNode, QueryBlock> blocks = new LinkedHashMap<>();
    QueryBlock.withInputs(outermost).forEach(block -> blocks.put(block.clauses(), block));

    List<Warning> warnings = new ArrayList<>();
    for (SqlNode limit : sql.root().find("TOK_LIMIT")) {
      SqlNode clauses = limit.parent().orElseThrow();
      // The LIMIT after a union is in no block.
      if (picksAnyRows(clauses, Optional.ofNullable(blocks.get(clauses)))) {
        warnings.add(
            new Warning(
                Rule.NO_ORDER,
                limit,
                "LIMIT has no ORDER BY, so each run may store other rows",
                "Add an ORDER BY that decides which rows are kept."));
      }
    }
    for (QueryBlock block : blocks.values()) {
      block.nodes().stream()
          .filter(call -> block.sql().equals(sql) && Expressions.isWindowed(call))
          .filter(call -> Expressions.calls(call, "row_number", "first_value", "last_value"))
          .filter(call -> block.sortKeys(call).isEmpty() && call.find("TOK_CLUSTERBY").isEmpty())
          .forEach(
              call ->
                  warnings.add(
                      new Warning(
                          Rule.NO_ORDER,
                          call,
                          "the window of %s has no ORDER BY, so each run may store other values"
                              .formatted(Expressions.function(call)),
                          "Add an ORDER BY that decides which row comes first.")));
    }
    return warnings;
  }

  private static boolean storesRows(SqlNode root) {
    return root.is("TOK_CREATETABLE", "TOK_CREATE_MATERIALIZED_VIEW", "TOK_MERGE")
        || (root.is("TOK_QUERY")
            && root.children().stream()
                .anyMatch(
                    one -> one.is("TOK_INSERT") && one.child(0).find("TOK_TMP_FILE").isEmpty()));
  }

  private static boolean picksAnyRows(SqlNode clauses, Optional<QueryBlock> block) {
    return clauses.children().stream().noneMatch(clause -> clause.is(ORDERS))
        && Blocks.limit(clauses).filter("0"::equals).isEmpty()
        && clauses.all().stream().noneMatch(node -> Expressions.calls(node, "rand"))
        && !Expressions.isInExists(clauses)
        && block.filter(one -> Blocks.needsNoLimit(one) || selectsConstants(one)).isEmpty();
  }

  /** As in {@code SELECT 'a', 1 FROM any_table LIMIT 1}, which older Hives needed for VALUES. */
  private static boolean selectsConstants(QueryBlock block) {
    return block.select().orElseThrow().find("TOK_TABLE_OR_COL", "TOK_ALLCOLREF").isEmpty();
  }
}
