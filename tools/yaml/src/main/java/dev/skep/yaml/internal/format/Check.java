package dev.skep.yaml.internal.format;

import dev.skep.script.Script;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.internal.read.SourceLine;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The rows that something must have.
 *
 * @param written the rows as the test file gives them, which {@code --approve} edits
 * @param comparison says how to compare, given those rows
 */
public record Check(
    Subject subject,
    SourceLine place,
    Value written,
    Rows rows,
    Function<RowSource, Expectation> comparison) {

  public Expectation expectation(UnaryOperator<String> variables) {
    return comparison.apply(rows.with(variables));
  }

  /** What has the rows. */
  public sealed interface Subject {}

  /** A table or a view, after the scripts have run. */
  public record OfTable(String name) implements Subject {}

  /** A query of the test's own, after the scripts have run. */
  public record OfQuery(Script query) implements Subject {}

  /**
   * A common table expression in the scripts, just before its statement runs. One in a view is read
   * after the scripts have run.
   */
  public record OfCte(String name) implements Subject {}

  /** The last of the scripts' statements that returns rows. */
  public record OfResult() implements Subject {}
}
