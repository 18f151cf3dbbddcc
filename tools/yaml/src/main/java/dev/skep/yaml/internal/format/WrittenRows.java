package dev.skep.yaml.internal.format;

import dev.skep.table.internal.read.RowSource;
import java.util.function.UnaryOperator;

/** Expected rows, with the part of the test file that gives them. */
record WrittenRows(Value value, Rows rows) implements Rows {

  @Override
  public RowSource with(UnaryOperator<String> variables) {
    return rows.with(variables);
  }
}
