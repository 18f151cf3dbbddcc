package dev.skep.pig;

import com.google.common.collect.Streams;
import dev.skep.pig.internal.engine.ScriptServer.Relation;
import dev.skep.table.internal.compare.Difference;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.junit.ComparisonFailure;
import org.opentest4j.AssertionFailedError;

/** Shows how two lists of tuples differ: field by field if each text has the alias's fields. */
record TupleDifference(Relation relation, List<String> expected, List<String> actual) {

  AssertionError failure(boolean inOrder) {
    Difference difference = describe(inOrder);
    try {
      return JUnit4Failure.of(difference);
    } catch (NoClassDefFoundError withoutJUnit4) {
      return new AssertionFailedError(
          difference.message(), difference.expected(), difference.actual());
    }
  }

  private Difference describe(boolean inOrder) {
    Schema schema = relation.schema();
    int width =
        schema != null
            ? schema.size()
            : fields(actual.isEmpty() ? expected.get(0) : actual.get(0)).size();
    boolean aligned =
        width > 0
            && Streams.concat(expected.stream(), actual.stream())
                .allMatch(tuple -> fields(tuple).size() == width);
    List<String> names = aligned ? PigTables.names(schema, width) : List.of("tuple");
    Function<String, List<?>> cells = aligned ? TupleDifference::fields : List::of;
    return Expectation.difference(
            relation.alias(),
            names.stream().map(name -> new Column(name, Primitive.STRING)).toList(),
            expected.stream().map(cells).toList(),
            actual.stream().map(cells).toList(),
            inOrder,
            0)
        .orElseThrow();
  }

  /** Splits at the commas outside any brackets. A text that is no tuple has no fields. */
  private static List<String> fields(String tuple) {
    List<String> fields = new ArrayList<>();
    if (tuple.startsWith("(") && tuple.endsWith(")")) {
      int start = 1;
      int depth = 0;
      for (int i = 1; i < tuple.length() - 1; i++) {
        switch (tuple.charAt(i)) {
          case '(', '{', '[' -> depth++;
          case ')', '}', ']' -> depth--;
          default -> {}
        }
        if (depth == 0 && tuple.charAt(i) == ',') {
          fields.add(tuple.substring(start, i));
          start = i + 1;
        }
      }
      fields.add(tuple.substring(start, tuple.length() - 1));
    }
    return fields;
  }

  /** What PigUnit throws, and so what some tests catch. It loads only where JUnit 4 is at hand. */
  private static final class JUnit4Failure extends ComparisonFailure {
    private static final long serialVersionUID = 1L;

    private final String message;

    private JUnit4Failure(Difference difference) {
      super(null, difference.expected(), difference.actual());
      message = difference.message();
    }

    static AssertionError of(Difference difference) {
      return new JUnit4Failure(difference);
    }

    /** The superclass would add both sides in full. */
    @Override
    public String getMessage() {
      return message;
    }
  }
}
