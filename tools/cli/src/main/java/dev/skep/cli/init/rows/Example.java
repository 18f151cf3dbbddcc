package dev.skep.cli.init.rows;

import dev.skep.table.Table;
import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.internal.read.SourceLine;
import dev.skep.yaml.internal.format.YamlTest.Given;
import java.util.List;
import java.util.Map;

/**
 * The rows of one small test.
 *
 * @param given by the full names of their tables. Each cell is text or null
 * @param checked for each output, the names of the columns that the rows are meant to show
 * @param isOrdered whether the script's result has an order in which no two rows tie
 * @param statements the text of those on which the checked outputs depend
 */
public record Example(
    String name,
    Map<String, Table> given,
    Map<String, List<String>> checked,
    boolean isOrdered,
    List<String> statements) {

  /** Rows that are not meant for any statements in particular. */
  public Example(
      String name, Map<String, Table> given, Map<String, List<String>> checked, boolean isOrdered) {
    this(name, given, checked, isOrdered, List.of());
  }

  /** The rows as a test holds them. */
  public List<Given> asGiven() {
    return given.entrySet().stream()
        .map(
            table ->
                new Given(
                    table.getKey(),
                    new SourceLine("the made-up rows", 1),
                    variables -> RowSource.inline(table.getValue().toString(), TextFormat.DEFAULT)))
        .toList();
  }
}
