package dev.skep.check.internal.rules;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.TableDefinition;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds an {@code INSERT} that is written as if Hive matched its columns by name. */
final class ColumnOrder {

  private static final int MAX_SHOWN = 4;

  private ColumnOrder() {}

  static List<Warning> in(
      ParsedSql sql, List<QueryBlock> outermost, Definitions definitions, LocalSandbox sandbox) {
    List<Warning> warnings = new ArrayList<>();
    for (SqlNode insert : sql.root().children()) {
      if (insert.is("TOK_INSERT") && insert.child(0).hasChild("TOK_TAB")) {
        SqlNode destination = insert.child(0);
        TableName name = TableName.of(destination.child(0).child(0), definitions.database());
        // A union takes its names from its first side. Another side may swap columns on purpose.
        QueryBlock query =
            outermost.stream()
                .filter(block -> block.clauses().equals(insert))
                .findFirst()
                .orElse(outermost.get(0));
        sandbox
            .definition(name.database(), name.table())
            .flatMap(table -> compare(query, filledColumns(destination, table)))
            .ifPresent(warnings::add);
      }
    }
    return warnings;
  }

  private static List<String> filledColumns(SqlNode destination, TableDefinition table) {
    Optional<SqlNode> listed = destination.child("TOK_TABCOLNAME");
    if (listed.isPresent()) {
      return listed.get().children().stream().map(SqlNode::name).toList();
    }
    List<String> fixed =
        destination.find("TOK_PARTVAL").stream()
            .filter(partition -> partition.children().size() > 1)
            .map(partition -> partition.child(0).name())
            .toList();
    return Stream.concat(table.columns().stream(), table.partitionColumns().stream())
        .map(Column::name)
        .filter(column -> !fixed.contains(column))
        .toList();
  }

  private static Optional<Warning> compare(QueryBlock query, List<String> target) {
    List<Output> outputs = query.outputs();
    if (outputs == null || outputs.size() != target.size()) {
      return Optional.empty();
    }
    List<String> selected = outputs.stream().map(Output::name).toList();
    List<Integer> misplaced =
        IntStream.range(0, selected.size())
            .filter(i -> isMisplaced(selected.get(i), selected, target))
            .boxed()
            .toList();
    // One such name is often a column that the target calls otherwise.
    if (misplaced.size() < 2) {
      return Optional.empty();
    }
    String shown =
        misplaced.stream()
            .limit(MAX_SHOWN)
            .map(i -> selected.get(i) + " goes into " + target.get(i))
            .collect(joining(", "));
    SqlNode first = outputs.get(misplaced.get(0)).expression();
    return Optional.of(
        new Warning(
            Rule.COLUMN_ORDER,
            first == null ? query.select().orElseThrow() : first,
            "Hive fills columns by position, so "
                + shown
                + (misplaced.size() > MAX_SHOWN ? ", and so on" : ""),
            "Select the columns in the target's order."));
  }

  /** Whether the target has a column of this name, and something else fills that column. */
  private static boolean isMisplaced(String name, List<String> selected, List<String> target) {
    int home = target.indexOf(name);
    return home >= 0 && !selected.get(home).equals(name);
  }
}
