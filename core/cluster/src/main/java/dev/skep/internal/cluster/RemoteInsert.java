package dev.skep.internal.cluster;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.sandbox.FixtureRow;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.table.internal.SqlNames;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A fixture as SQL. It reaches its table in one statement, and so whole or not at all.
 *
 * @param batches {@code VALUES} lists, each small enough for Hive to compile
 */
record RemoteInsert(List<String> batches) {
  private static final int BATCH_CHARACTERS = 500_000;

  /** A description spoils a text that has escapes, tabs or line breaks. */
  private static final Pattern WHOLE_EXPRESSION =
      Pattern.compile("(?:[\\w .,()+-]|'[^'\\\\]*+'|\"[^\"\\\\]*+\")++");

  /** The optimizer has nothing to gain on constants, and is slow on thousands of them. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "hive.cbo.enable", "false",
          "hive.exec.dynamic.partition", "true",
          "hive.exec.dynamic.partition.mode", "nonstrict",
          "hive.exec.max.dynamic.partitions", "100000",
          "hive.exec.max.dynamic.partitions.pernode", "100000");

  static RemoteInsert of(RemoteTable table, List<FixtureRow> rows) {
    List<Column> columns = table.columns();
    Consumer<FixtureRow> textCheck = table.textCheck();
    List<String> batches = new ArrayList<>();
    StringBuilder batch = new StringBuilder();
    for (FixtureRow row : rows) {
      List<@Nullable Object> values = row.values();
      textCheck.accept(row);
      batch.append(
          IntStream.range(0, columns.size())
              .mapToObj(
                  i ->
                      row.leavesOut(i)
                          ? leftOut(table, columns.get(i), row)
                          : Literals.of(values.get(i), columns.get(i).type()))
              .collect(joining(", ", batch.isEmpty() ? "VALUES (" : ",\n(", ")")));
      if (batch.length() > BATCH_CHARACTERS) {
        batches.add(batch.toString());
        batch.setLength(0);
      }
    }
    if (!batch.isEmpty()) {
      batches.add(batch.toString());
    }
    return new RemoteInsert(batches);
  }

  /** SQL's word DEFAULT would not pass through a temporary table, so this gives the expression. */
  private static String leftOut(RemoteTable table, Column column, FixtureRow row) {
    String expression = table.details().defaults().get(column.name());
    if (expression == null) {
      return Literals.of(null, column.type());
    }
    if (!WHOLE_EXPRESSION.matcher(expression).matches()) {
      throw new IllegalArgumentException(
          "%s: the cluster does not tell the exact DEFAULT of column '%s'; give its value"
              .formatted(row.place(), column.name()));
    }
    return "CAST(" + expression + " AS " + Literals.type(column.type()) + ")";
  }

  void into(RemoteTable table, ServerSession server, BooleanSupplier cancelled) {
    try {
      // Without the optimizer, Hive fails to plan VALUES into dynamic partitions.
      if (batches.size() == 1 && table.stored() == table.columns().size()) {
        insert(table.sqlName(), batches.get(0), server, cancelled);
      } else if (!batches.isEmpty()) {
        throughTemporaryTable(table, server, cancelled);
      }
    } catch (StatementException e) {
      throw new IllegalArgumentException(
          "Cannot insert into " + table.name() + ": " + e.getMessage(), e);
    }
  }

  private void throughTemporaryTable(
      RemoteTable table, ServerSession server, BooleanSupplier cancelled) {
    String staging = SqlNames.quote(table.database()) + ".skep_fixture";
    // The format that Hive moves rows between tasks in, which keeps every value as it is.
    server.ask(
        """
        CREATE TEMPORARY TABLE %s (%s)
        ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe'
        STORED AS SEQUENCEFILE\
        """
            .formatted(
                staging,
                table.columns().stream()
                    .map(
                        column ->
                            SqlNames.quote(column.name()) + " " + Literals.type(column.type()))
                    .collect(joining(", "))));
    try {
      batches.forEach(values -> insert(staging, values, server, cancelled));
      insert(table.sqlName(), "SELECT * FROM " + staging, server, cancelled);
    } finally {
      server.ask("DROP TABLE " + staging);
    }
  }

  private static void insert(
      String table, String rows, ServerSession server, BooleanSupplier cancelled) {
    server.run("INSERT INTO TABLE " + table + " " + rows, SETTINGS, 0, cancelled);
  }
}
