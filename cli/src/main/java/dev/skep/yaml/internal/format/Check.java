package dev.skep.yaml.internal.format;

import dev.skep.script.Script;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.internal.read.SourceLine;

/** The rows that something must have. */
public record Check(Subject subject, SourceLine place, Expectation rows) {

  /** What has the rows. */
  public sealed interface Subject {}

  /** A table or a view, after the scripts have run. */
  public record OfTable(String name) implements Subject {}

  /** A query of the test's own, after the scripts have run. */
  public record OfQuery(Script query) implements Subject {}

  /** A common table expression in the scripts, just before its statement runs. */
  public record OfCte(String name) implements Subject {}

  /** The last of the scripts' statements that returns rows. */
  public record OfResult() implements Subject {}
}
