package dev.skep.yaml.internal.format;

import dev.skep.table.internal.compare.Expectation;
import dev.skep.yaml.internal.format.YamlTest.ExpectedError;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one test's {@code expect}. */
final class ExpectReader {
  static final List<String> CHECK_KEYS =
      List.of("table", "query", "cte", "rows", "ordered", "tolerance", "anyOrderIn", "error");

  /** In a test with no shell job, these are the names of tables. */
  static final List<String> JOB_KEYS = List.of("exitCode", "stdout", "stderr");

  private final RowsReader rows;
  private final boolean runsJob;
  private final Map<String, Value> ofJob = new LinkedHashMap<>();
  private final List<Check> checks = new ArrayList<>();
  private @Nullable ExpectedError error;

  ExpectReader(RowsReader rows, boolean runsJob) {
    this.rows = rows;
    this.runsJob = runsJob;
  }

  /** Adds the checks of a test, or those of one of its cases. */
  void read(Value expect) {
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

  @Nullable ExpectedOutput output() {
    if (ofJob.isEmpty()) {
      return null;
    }
    Value code = ofJob.get("exitCode");
    return new ExpectedOutput(
        code == null ? 0 : code.as(ExpectReader::exitCode),
        printed(ofJob.get("stdout")),
        printed(ofJob.get("stderr")),
        (code == null ? ofJob.values().iterator().next() : code).place());
  }

  private static int exitCode(String text) {
    if (!text.matches("\\d{1,3}") || Integer.parseInt(text) > 255) {
      throw new IllegalArgumentException("it is a number from 0 to 255");
    }
    return Integer.parseInt(text);
  }

  private static ExpectedOutput.@Nullable Text printed(@Nullable Value value) {
    if (value == null) {
      return null;
    }
    if (value.isText()) {
      return new ExpectedOutput.Text(value.text(), false, value.place());
    }
    Value part = value.isMap() ? value.entries(List.of("contains")).get("contains") : null;
    if (part == null) {
      throw value.mustBe("all that the job prints (\"\" for nothing), or {contains: TEXT}");
    }
    return new ExpectedOutput.Text(part.filledText(), true, value.place());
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
      Value expected = entries.get("rows");
      if (expected == null) {
        throw item.error("this check has no 'rows', so it would compare nothing");
      }
      addCheck(subject(item, entries), item, expected, entries);
    } else if (entries.size() > 1 || error != null) {
      throw text.error("a test expects one 'error', as a check of its own: '- error: TEXT'");
    } else {
      error = new ExpectedError(text.filledText().strip(), text.place());
    }
  }

  private void addTable(String table, Value expected) {
    if (runsJob && JOB_KEYS.contains(table)) {
      Value earlier = ofJob.put(table, expected);
      if (earlier != null) {
        throw expected.error(
            "'%s' is also expected on line %s".formatted(table, earlier.place().line()));
      }
      return;
    }
    if (table.equals("exitCode") && expected.isText() && expected.text().matches("\\d+")) {
      throw expected.error("only a shell job has an exit code; for a script, write 'error: TEXT'");
    }
    if (expected.isMap() && expected.entries().containsKey("rows")) {
      throw expected.error(
          "to give a table's check more keys, write 'table: %s' with 'rows:' beside it"
              .formatted(table));
    }

    addCheck(new Check.OfTable(table), expected, expected, Map.of());
  }

  private void addCheck(
      Check.Subject subject, Value item, Value expected, Map<String, Value> keys) {
    Value ordered = keys.get("ordered");
    Value tolerance = keys.get("tolerance");
    Value anyOrderIn = keys.get("anyOrderIn");

    boolean inOrder = ordered != null && ordered.flag();
    double within = tolerance == null ? 0 : tolerance.as(ExpectReader::tolerance);
    List<String> unordered = anyOrderIn == null ? List.of() : anyOrderIn.each(Value::filledText);
    checks.add(
        new Check(
            subject,
            item.place(),
            expected,
            rows.readExpected(expected),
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
      return new Check.OfQuery(FileResolver.inline(keys.get("query")));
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
