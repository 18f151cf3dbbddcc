package dev.skep.vary.runs;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.ResultRows;
import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sum of doubles depends on the order of its terms, in its last digits. This gives the numbers of
 * one run the last digits that they had in another, so that only real differences are left.
 */
public final class Rounding {
  private static final int DIGITS_OF_NOISE = 15;
  private static final double RELATIVE = 1e-10;
  private static final double ABSOLUTE = 1e-9;
  private static final Pattern NUMBER_IN_TEXT =
      Pattern.compile("-?(?<![\\d.])\\d{1,20}\\.\\d{1,20}(E-?\\d{1,2})?(?![\\d.])");

  private Rounding() {}

  /** Whether two numbers are equal, or differ as two orders of the same sum can. */
  public static boolean isClose(double a, double b) {
    if (!Double.isFinite(a) || !Double.isFinite(b) || a == b) {
      return a == b || Double.compare(a, b) == 0;
    }
    return Math.max(digits(a), digits(b)) >= DIGITS_OF_NOISE
        && Math.abs(a - b) <= Math.max(ABSOLUTE, RELATIVE * Math.abs(a));
  }

  private static int digits(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().precision();
  }

  /** Returns {@code result}, with its numbers rounded as they are in {@code model}. */
  public static Result as(Result model, Result result) {
    if (result.types().isEmpty() || !model.types().equals(result.types())) {
      return result;
    }
    ResultRows rounded =
        new ResultRows() {
          @Override
          public List<@Nullable Object[]> asRowSet() {
            return as(lists(model.rows()), lists(result.rows()), result.types()).stream()
                .<@Nullable Object[]>map(List::toArray)
                .toList();
          }

          @Override
          public Table asTable(List<Column> columns) {
            Table table = result.content().asTable(columns);
            List<List<?>> rows =
                as(model.content().asTable(columns).rows(), table.rows(), result.types());
            return rows.equals(table.rows()) ? table : Table.of(columns, rows);
          }
        };
    return new Result(
        result.names(), result.types(), rounded, result.changedRows(), result.statement());
  }

  private static List<List<?>> lists(List<@Nullable Object[]> rows) {
    return rows.stream().<List<?>>map(Arrays::asList).toList();
  }

  /** Replaces each number with a close one from the same column of {@code model}, if it has one. */
  static List<List<?>> as(
      List<? extends List<?>> model, List<? extends List<?>> rows, List<String> types) {
    List<List<@Nullable Object>> rounded = new ArrayList<>();
    rows.forEach(row -> rounded.add(new ArrayList<>(row)));
    for (int column = 0; column < types.size(); column++) {
      if (!types.get(column).contains("double") && !types.get(column).contains("string")) {
        continue;
      }
      NavigableMap<Double, String> known = new TreeMap<>();
      for (List<?> row : model) {
        var unused =
            withNumbers(
                row.get(column),
                number -> {
                  known.put(Double.valueOf(number), number);
                  return number;
                });
      }
      for (int i = 0; i < rounded.size() && !known.isEmpty(); i++) {
        List<@Nullable Object> row = rounded.get(i);
        row.set(column, withNumbers(row.get(column), number -> nearest(number, known)));
      }
    }
    return new ArrayList<>(rounded);
  }

  private static String nearest(String number, NavigableMap<Double, String> known) {
    double value = Double.parseDouble(number);
    if (known.containsKey(value)) {
      return number;
    }
    return Stream.of(known.floorEntry(value), known.ceilingEntry(value))
        .filter(entry -> entry != null && isClose(entry.getKey(), value))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(number);
  }

  /** Changes the text of each double in a value, also where Hive has made a string of it. */
  private static @Nullable Object withNumbers(
      @Nullable Object value, UnaryOperator<String> change) {
    if (value instanceof Double number) {
      return Double.valueOf(change.apply(number.toString()));
    } else if (value instanceof String text) {
      return NUMBER_IN_TEXT.matcher(text).replaceAll(number -> change.apply(number.group()));
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> items = new ArrayList<>();
      list.forEach(item -> items.add(withNumbers(item, change)));
      return items;
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach((key, item) -> entries.put(key, withNumbers(item, change)));
      return entries;
    }
    return value;
  }
}
