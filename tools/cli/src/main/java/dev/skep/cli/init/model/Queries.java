package dev.skep.cli.init.model;

import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.sql.internal.query.Expressions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs queries. Each method takes the row of the outer query, or else an empty row. */
final class Queries {
  private Queries() {}

  static Rows query(SqlNode query, Row start) {
    if (query.is("TOK_QUERY")) {
      return selects(query, start).values().iterator().next();
    }
    Rows left = query(query.child(0), start);
    List<List<Value>> right = query(query.child(1), start).values();
    List<List<Value>> rows = new ArrayList<>();
    if (query.is("TOK_UNIONALL") || start.run.isProbe()) {
      start.run.inOrder(List.of(left.values(), right)).forEach(rows::addAll);
    } else {
      List<String> keys = right.stream().map(Rows::key).toList();
      rows.addAll(Rows.distinct(left.values()));
      rows.removeIf(row -> keys.contains(Rows.key(row)) == query.kind().startsWith("TOK_EXCEPT"));
    }
    return start.run.produced(query, left.with(rows));
  }

  /** The result of each {@code TOK_INSERT} in a query. Only a multiple insert has several. */
  static Map<SqlNode, Rows> selects(SqlNode query, Row start) {
    Run run = start.run;
    Map<String, Rows> outside = run.ctes;
    run.ctes = new HashMap<>(outside);
    for (SqlNode cte : Select.parts(query, "TOK_CTE")) {
      if (run.catalog.usedCtes.computeIfAbsent(cte, any -> isUsed(cte, query))) {
        run.ctes.put(cte.child(1).name(), query(cte.child(0), start).named("", cte));
      }
    }
    Map<SqlNode, Rows> results = new LinkedHashMap<>();
    for (SqlNode clauses : query.children()) {
      if (clauses.is("TOK_INSERT")) {
        From from = new From(Select.parts(query, "TOK_FROM"), clauses, start);
        results.put(clauses, run.produced(clauses, run.catalog.select(clauses).rows(from)));
      }
    }
    run.ctes = outside;
    return results;
  }

  /** Hive does not look into a CTE that nothing reads, so its tables need not exist. */
  private static boolean isUsed(SqlNode cte, SqlNode query) {
    return Expressions.below(query, node -> !node.equals(cte)).stream()
        .filter(node -> node.is("TOK_TABNAME"))
        .anyMatch(name -> TableName.asWritten(name).equals(cte.child(1).name()));
  }

  /** A table, a view, a CTE or a subquery. */
  static Rows relation(SqlNode item, Row start) {
    if (item.is("TOK_SUBQUERY")) {
      return query(item.child(0), start).named(item.child(1).name(), item);
    }
    SqlNode name = item.is("TOK_TABNAME") ? item : item.child("TOK_TABNAME").orElseThrow();
    SqlNode last = item.child(item.children().size() - 1);
    String alias = (last.is("Identifier") ? last : name.child(name.children().size() - 1)).name();
    Rows cte = start.run.ctes.get(TableName.asWritten(name));
    return (cte == null ? start.run.read(start.run.tableIn(name)) : cte).named(alias, name);
  }

  /** Takes the {@code TOK_SELEXPR} of a call such as {@code explode(list) t AS item}. */
  static Rows tableFunction(SqlNode item, Row row) {
    List<String> names =
        item.children().stream().filter(one -> one.is("Identifier")).map(SqlNode::name).toList();
    SqlNode call = item.child(0);
    List<Value> arguments = row.values(Expressions.operands(call));
    Rows rows =
        row.run.catalog.functions.table(
            Expressions.function(call), arguments, Math.max(1, names.size()), row.run);
    String alias = item.child("TOK_TABALIAS").map(one -> one.child(0).name()).orElse("");
    return new Rows(alias, names.isEmpty() ? rows.names() : names, rows.values());
  }
}
