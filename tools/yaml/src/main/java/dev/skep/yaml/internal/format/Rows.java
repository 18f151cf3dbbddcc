package dev.skep.yaml.internal.format;

import dev.skep.table.internal.read.RowSource;
import java.util.function.UnaryOperator;

/** Rows that a test file holds or names. Those that it holds may use variables. */
public interface Rows {

  /** Returns the rows, given what replaces the variables in a text. */
  RowSource with(UnaryOperator<String> variables);
}
