package dev.skep.cli.init;

import static java.util.stream.Collectors.toSet;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.init.model.ScriptModel;
import dev.skep.cli.init.rows.Example;
import dev.skep.cli.init.rows.TestText;
import dev.skep.cli.init.rows.TestText.Expected;
import dev.skep.cli.report.FailureText;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.Variables;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import dev.skep.vary.Variations;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.TestRun;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs the script on Hive with made-up rows, and turns what it gives into tests. */
final class TestRecorder {

  /** Enough that a coin is unlikely to fall the same way in all. */
  private static final int RANDOM_RUNS = 10;

  /** The two ends of {@code rand()}, which show an outcome that is too rare for those runs. */
  private static final List<String> EXTREME_CHANCES =
      List.of("(rand() * 1E-9)", "(0.999999999 - rand() * 1E-9)");

  private final FileHeader header;
  private final YamlTest blank;
  private final Consumer<String> notes;
  private final RecordedRun onEmptyTables;
  private final Set<String> inserts;
  private final Set<String> names = new HashSet<>();
  private final Set<String> emptyColumns = new LinkedHashSet<>();
  private final Set<String> filledColumns = new HashSet<>();
  private final Set<String> testedOutputs = new HashSet<>();

  /**
   * Runs the script on empty tables, with the model listening.
   *
   * @throws IllegalStateException if Hive refuses one of its statements
   */
  TestRecorder(FileHeader header, ScriptModel model, Consumer<String> notes) {
    this.header = header;
    this.notes = notes;
    blank = header.blankTest();
    onEmptyTables = new RecordedRun(model.outputs());
    try {
      model.observe(blank, HiveShell.builder(), List.of(), onEmptyTables);
    } catch (IllegalArgumentException e) {
      boolean isRefused = e.equals(onEmptyTables.failure);
      throw new IllegalStateException(
          FailureText.describe(onEmptyTables.failure == null ? e : onEmptyTables.failure)
              + (isRefused ? "\nThe script does not compile" : "\nThe script cannot run")
              + ", so no test is written.",
          e);
    }
    // If the model has missed a statement, it does not know what reads their tables.
    inserts =
        model.flows().stream()
            .flatMap(flow -> flow.steps().stream())
            .filter(step -> step.sql().root().is("TOK_QUERY") && model.notUnderstood().isEmpty())
            .map(step -> step.sql().written().text())
            .collect(toSet());
  }

  /**
   * The text of a test that has passed, or nothing if the rows make none.
   *
   * @param isWhole whether the test must pass with all statements, and not only those that it needs
   */
  Optional<String> record(Example example, boolean isWhole) {
    try {
      List<Expected> expected = expectations(example);
      if (expected.isEmpty()) {
        return Optional.empty();
      }
      String name = example.name();
      for (int i = 2; !names.add(name); i++) {
        name = example.name() + " (" + i + ")";
      }
      String text = TestText.test(name, example.given(), "", expected);
      Variables.VARIABLE
          .matcher(expected.toString())
          .results()
          .forEach(found -> keepAsText(found.group(1)));
      HiveShell.Builder shell = isWhole ? HiveShell.builder() : onlyNeeded(example);
      TestRun.run(header.read(text), shell.setting(Setting.VARY.key(), "false"), List.of());
      expected.forEach(this::noteColumns);
      return Optional.of(text);
    } catch (IllegalArgumentException | IllegalStateException | AssertionError e) {
      notes.accept(
          "Left out the test '%s', which fails:\n%s"
              .formatted(example.name(), FailureText.describe(e).indent(2).stripTrailing()));
      return Optional.empty();
    }
  }

  /** Whether some test checks this output. */
  boolean hasTested(String output) {
    return testedOutputs.contains(output);
  }

  /** The columns that are NULL in all rows of all tests. */
  List<String> emptyColumns() {
    return emptyColumns.stream().filter(column -> !filledColumns.contains(column)).toList();
  }

  /** None unless the rows have made a difference, as a test must not pass without them. */
  private List<Expected> expectations(Example example) {
    YamlTest test = blank.with(blank.setup(), example.asGiven(), blank.steps());
    Collection<String> outputs = example.checked().keySet();
    List<RecordedRun> runs = new ArrayList<>(List.of(run(test, outputs, onlyNeeded(example))));
    for (Variations variations : Variations.probes()) {
      runs.add(run(test, outputs, onlyNeeded(example).listener(variations.listener(1))));
    }
    if (runs.get(0).functions.contains("rand")) {
      for (int i = 0; i < RANDOM_RUNS; i++) {
        runs.add(run(test, outputs, onlyNeeded(example)));
      }
      for (String chance : EXTREME_CHANCES) {
        runs.add(run(test, outputs, onlyNeeded(example).listener(inPlaceOfRand(chance))));
      }
    }
    List<Expected> expected = new ArrayList<>();
    boolean cameThrough = false;
    for (String output : runs.get(0).outputs.keySet()) {
      StableRows rows =
          new StableRows(output, example.checked().getOrDefault(output, List.of()), runs, notes);
      rows.expected(example.isOrdered()).ifPresent(expected::add);
      Table without = onEmptyTables.outputs.get(output);
      cameThrough |=
          rows.hasValue()
              && (example.given().isEmpty() || without == null || !rows.agreesWith(without));
    }
    return cameThrough ? expected : List.of();
  }

  /** Skips the inserts on which a test's outputs do not depend. They would be most of the time. */
  private HiveShell.Builder onlyNeeded(Example example) {
    StatementListener skipper =
        new StatementListener() {
          @Override
          public boolean sharesSetUp() {
            return true;
          }

          @Override
          public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
            boolean isSkipped =
                inserts.contains(statement.text())
                    && !example.statements().contains(statement.text());
            return isSkipped ? Result.NONE : hive.get();
          }
        };
    return HiveShell.builder().listener(skipper);
  }

  private static StatementListener inPlaceOfRand(String expression) {
    return new StatementListener() {
      @Override
      public Statement reached(Statement statement) {
        return statement.withText(
            statement.text().replaceAll("(?i)\\brand\\s*\\(\\s*\\)", expression));
      }
    };
  }

  private static RecordedRun run(
      YamlTest test, Collection<String> outputs, HiveShell.Builder shell) {
    RecordedRun run = new RecordedRun(outputs);
    TestRun.observe(test, shell, List.of(), List.of(run));
    if (run.failure != null) {
      throw run.failure;
    }
    return run;
  }

  /** A value may look like a variable, and the test must be told that it is none. */
  private void keepAsText(String name) {
    header.options.settings.merge(
        Setting.AS_TEXT.key(),
        name,
        (known, more) -> List.of(known.split(",")).contains(more) ? known : known + "," + more);
  }

  private void noteColumns(Expected check) {
    for (String column : check.rows().columnNames()) {
      boolean isFilled = check.rows().column(column).stream().anyMatch(value -> value != null);
      (isFilled ? filledColumns : emptyColumns)
          .add((check.table().isEmpty() ? "" : check.table() + ".") + column);
    }
    if (!check.rows().rows().isEmpty()) {
      testedOutputs.add(check.table());
    }
  }
}
