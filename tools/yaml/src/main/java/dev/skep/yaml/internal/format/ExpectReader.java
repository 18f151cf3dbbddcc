package dev.skep.yaml.internal.format;

import dev.skep.table.internal.compare.Expectation;
import dev.skep.yaml.internal.format.YamlTest.ExpectedError;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one test's {@code expect}. */
final class ExpectReader {
  static final List<String> CHECK_KEYS =
      List.of("table", "query", "cte", "rows", "ordered", "tolerance", "anyOrderIn", "error");

  private final RowsReader rows;
  private final List<Check> checks = new ArrayList<>();
  private @Nullable ExpectedError error;

  ExpectReader(RowsReader rows, Value expect) {
    this.rows = rows;
    if (expect.isText()) {
      throw expect.mustBe("a map from tables to their rows, or a list of checks");
    }
    List<Value> items = expect.oneOrMore();
    if (items.isEmpty() || items.stream().anyMatch(it -> it.isNull() || it.entries().isEmpty())) {
      throw expect.error("'expect' is empty, or an item of it is, and so would check nothing");
    }
    items.forEach(this::add);
  }

  List<Check> checks() {
    return List.copyOf(checks);
  }

  @Nullable ExpectedError error() {
    return error;
  }

  private void add(Value item) {
    Map<String, Value> entries = item.entries();
    if (entries.keySet().stream().noneMatch(CHECK_KEYS::contains)) {
      entries.forEach(this::addTable);
      return;
    }
    entries.forEach(
        (key, value) -> {
          if (key.contains(".")) {
            throw value.error(
                "'%s' cannot stand beside the keys of a check; write 'table: %1$s' and 'rows:'"
                    .formatted(key));
          }
        });
    Value text = item.entries(CHECK_KEYS).get("error");
    if (text == null) {
      addCheck(item, entries);
    } else if (entries.size() > 1 || error != null) {
      throw text.error("a test expects one 'error', as a check of its own: '- error: TEXT'");
    } else {
      error = new ExpectedError(text.filledText().strip(), text.place());
    }
  }

  private void addTable(String table, Value expected) {
    if (expected.isMap() && expected.entries().containsKey("rows")) {
      throw expected.error(
          "to give a table's check more keys, write 'table: %s' with 'rows:' beside it"
              .formatted(table));
    }

    checks.add(
        new Check(
            new Check.OfTable(table),
            expected.place(),
            rows.readExpected(expected),
            source -> new Expectation(source, false, 0)));
  }

  private void addCheck(Value item, Map<String, Value> keys) {
    Value expected = keys.get("rows");
    if (expected == null) {
      throw item.error("this check has no 'rows', so it would compare nothing");
    }
    Value ordered = keys.get("ordered");
    Value tolerance = keys.get("tolerance");
    Value anyOrderIn = keys.get("anyOrderIn");
    Rows wanted = rows.readExpected(expected);
    boolean inOrder = ordered != null && ordered.flag();
    double within = tolerance == null ? 0 : tolerance.as(ExpectReader::tolerance);
    List<String> unordered =
        anyOrderIn == null
            ? List.of()
            : anyOrderIn.oneOrMore().stream().map(Value::filledText).toList();
    checks.add(
        new Check(
            subject(item, keys),
            item.place(),
            wanted,
            source -> new Expectation(source, inOrder, within, unordered)));
  }

  private static Check.Subject subject(Value item, Map<String, Value> keys) {
    if (Stream.of("table", "query", "cte").filter(keys::containsKey).count() > 1) {
      throw item.error("a check has one of 'table', 'query' and 'cte'; begin each check with '- '");
    }
    if (keys.containsKey("table")) {
      return new Check.OfTable(keys.get("table").filledText());
    }
    if (keys.containsKey("query")) {
      return new Check.OfQuery(Sources.inline(keys.get("query")));
    }
    return keys.containsKey("cte")
        ? new Check.OfCte(keys.get("cte").filledText())
        : new Check.OfResult();
  }

  private static double tolerance(String text) {
    try {
      double tolerance = new BigDecimal(text).doubleValue();
      Expectation.requireTolerance(tolerance);
      return tolerance;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("it is a number, 0 or more, such as 0.001", e);
    }
  }
}
