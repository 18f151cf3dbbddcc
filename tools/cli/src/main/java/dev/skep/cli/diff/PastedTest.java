package dev.skep.cli.diff;

import static java.util.stream.Collectors.joining;

import dev.skep.cli.init.rows.TestText;
import dev.skep.cli.init.rows.TestText.Expected;
import dev.skep.table.Table;
import dev.skep.vary.runs.Observation;
import dev.skep.vary.runs.Observation.Kind;
import dev.skep.vary.runs.RunComparison;
import dev.skep.vary.runs.RunComparison.Side;
import dev.skep.vary.runs.SeenRows;
import dev.skep.yaml.internal.format.Step;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Prints a difference as a test that expects what the first side gave. */
final class PastedTest {
  private PastedTest() {}

  /**
   * Returns a paragraph with the test.
   *
   * @param base the test whose rows were replaced
   * @param first the side whose rows are expected
   */
  static String of(YamlTest base, GivenTables rows, Side first, RunComparison found) {
    Path file = Path.of(base.place().source()).toAbsolutePath();
    Path folder = TestFiles.isTest(file) ? file.resolveSibling("") : base.project().root();
    List<Expected> expected = expectations(first, found);
    String name = "gives what " + first.name() + " gave";
    String test = TestText.test(name, rows.filled(), "", expected);
    int expect = test.lastIndexOf("\n    expect:\n") + 1;
    if (expected.isEmpty()) {
      return "The input that shows it:\n"
          + test.substring(test.indexOf('\n') + 1, expect).stripTrailing();
    }
    String own = ownKeys(base, folder) + "    run: " + list(base.steps(), folder);
    return "This test shows it. Save it as a .skep.yaml file in %s:\n\ntests:\n%s"
        .formatted(
            folder.equals(Path.of("").toAbsolutePath()) ? "this folder" : TestFiles.nameOf(folder),
            (test.substring(0, expect) + own + test.substring(expect)).stripTrailing());
  }

  /** The outputs that differ, or all of them if the other side failed. */
  private static List<Expected> expectations(Side first, RunComparison found) {
    List<String> differing =
        found.findings().stream()
            .filter(finding -> !finding.isRefusal() && finding.about() != null)
            .map(finding -> finding.about().subject())
            .toList();
    List<Observation> again = first.again().outcome().observations();
    // A test can only check the last of the results.
    Map<String, Expected> expected = new LinkedHashMap<>();
    for (Observation seen : first.run().outcome().observations()) {
      SeenRows rows = seen.rows();
      boolean isShown = differing.isEmpty() ? seen.isOutput() : differing.contains(seen.subject());
      if (rows != null && isShown && (seen.isTable() || seen.kind() == Kind.STATEMENT)) {
        String table = seen.isTable() ? seen.subject() : "";
        Table stable =
            stableColumns(
                rows,
                again.stream()
                    .filter(one -> one.id().equals(seen.id()))
                    .map(Observation::rows)
                    .findFirst()
                    .orElse(rows));
        expected.put(table, new Expected(table, stable, rows.ordered(), List.of()));
      }
    }
    return new ArrayList<>(expected.values());
  }

  private static Table stableColumns(SeenRows rows, SeenRows again) {
    Table table = rows.table();
    if (table.columnNames().stream().distinct().count() < table.columns().size()) {
      return table;
    }
    String[] stable =
        table.columnNames().stream()
            .filter(name -> sortedValues(table, name).equals(sortedValues(again.table(), name)))
            .toArray(String[]::new);
    return stable.length == 0 ? table : table.select(stable);
  }

  private static List<String> sortedValues(Table table, String column) {
    return table.select(column).toString().lines().map(String::strip).sorted().toList();
  }

  /** What the base test has from its own file, and a test in a new file would not inherit. */
  private static String ownKeys(YamlTest base, Path folder) {
    YamlTest inherited = base.project().testOf("", List.of());
    List<Step> setup =
        base.setup().stream().skip(inherited.setup().size()).<Step>map(Step.Sql::new).toList();
    return map("variables", base.variables().texts(), inherited.variables().texts())
        + map("settings", base.settings(), inherited.settings())
        + (setup.isEmpty() ? "" : "    setup: " + list(setup, folder));
  }

  private static String map(String key, Map<String, String> all, Map<String, String> inherited) {
    Map<String, String> own = new TreeMap<>(all);
    own.entrySet().removeAll(inherited.entrySet());
    return own.isEmpty()
        ? ""
        : own.entrySet().stream()
            .map(one -> quoted(one.getKey()) + ": " + quoted(one.getValue()))
            .collect(joining(", ", "    " + key + ": {", "}\n"));
  }

  private static String list(List<Step> steps, Path folder) {
    List<String> items = steps.stream().map(step -> step(step, folder)).toList();
    return (items.size() == 1 ? items.get(0) : items) + "\n";
  }

  private static String step(Step step, Path folder) {
    if (step instanceof Step.Shell job) {
      return "{shell: %s, args: %s}"
          .formatted(
              quoted(folder.relativize(job.script())),
              job.args().stream().map(PastedTest::quoted).toList());
    }
    var script = ((Step.Sql) step).script();
    return script.file() == null
        ? "{sql: " + quoted(script.text()) + "}"
        : quoted(folder.relativize(script.file().normalize()));
  }

  /** Inside brackets, YAML gives commas and braces a meaning that they do not have elsewhere. */
  private static String quoted(Object value) {
    String scalar = TestText.scalar(value.toString());
    return scalar.matches("['\"].*|[\\w./-]+") ? scalar : "'" + scalar.replace("'", "''") + "'";
  }
}
