package dev.skep.yaml.internal.run;

import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened in a run of a test, in a form that another JVM can compare with its own.
 *
 * @param place the file and line
 * @param visit counts the times that the run had been at this place, as a script can run twice
 * @param subject names what was done or read, such as {@code the statement} or {@code mart.peak}
 * @param failure why it failed, or null if it did not
 * @param rows null if there are none to compare
 */
public record Observation(
    String place,
    int visit,
    String subject,
    Role role,
    @Nullable String failure,
    @Nullable SeenRows rows)
    implements Serializable {

  /** What a failure would mean for the test. */
  public enum Role {
    /** The test would fail. */
    REQUIRED,
    /** The scripts would end, in the error that the test expects. */
    MAY_END_THE_TEST,
    /** The script would go on, as it has asked to. */
    OPTIONAL,
    /** Nothing: it is Skep that looks at a table or a folder. */
    INSPECTION
  }

  /**
   * A table, in classes that can be serialized.
   *
   * @param ordered whether Hive promises their order
   */
  public record SeenRows(
      List<String> names, List<String> types, List<List<?>> values, boolean ordered)
      implements Serializable {

    static SeenRows of(Table table, boolean ordered) {
      return new SeenRows(
          table.columnNames(),
          table.columns().stream().map(column -> column.type().toString()).toList(),
          new ArrayList<>(table.rows()),
          ordered);
    }

    public List<Column> columns() {
      return IntStream.range(0, names.size())
          .mapToObj(i -> Column.of(names.get(i), types.get(i)))
          .toList();
    }
  }

  /** The same for a statement and for the tables that it wrote. */
  public String step() {
    return place + "#" + visit;
  }

  /** The same for the same observation in another run. */
  public String id() {
    return step() + " " + subject;
  }
}
