package dev.skep.cli.init.model;

import dev.skep.sql.internal.query.ParsedSql;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The statements that lead to one of a script's final outputs. They can be tested on their own.
 *
 * @param inputs the columns of each table that it reads or writes, and that a test can fill
 */
public record Flow(
    List<FlowStep> steps,
    Map<String, List<Slot>> inputs,
    List<OutputColumn> columns,
    List<Goal> goals) {

  /** A statement, with the tables and views that it reads and writes. */
  public record FlowStep(ParsedSql sql, String database, Set<String> reads, Set<String> writes) {}

  /** A column of an output. */
  public record OutputColumn(String output, int index, String name, Set<Slot> slots) {}

  /** Whether one of its queries reads this table. */
  public boolean reads(String table) {
    return steps.stream().anyMatch(step -> step.reads.contains(table));
  }
}
