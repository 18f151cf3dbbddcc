package dev.skep.cli.init.rows;

import dev.skep.cli.init.model.Flow;
import dev.skep.cli.init.model.Flow.OutputColumn;
import dev.skep.cli.init.model.Goal;
import dev.skep.cli.init.model.ScriptModel;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.cli.init.model.ValueKind;
import dev.skep.cli.init.rows.InputTables.Trial;
import dev.skep.cli.init.rows.RowSearch.Draft;
import dev.skep.sql.internal.text.ScriptText;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The rows for a script: several small sets, which together tell it from most of its mutants. */
public final class MadeUpRows {

  /** A test of an edge shows a table of up to this many columns in full. */
  private static final int FEW_COLUMNS = 12;

  /** A leap day, a skipped hour, a year's last week, and days before 1970 and before 1582. */
  private static final List<String> AWKWARD_TIMES =
      List.of(
          "2024-02-29T23:59:59",
          "2021-03-14T02:30:00",
          "2019-12-30T00:00:00",
          "1969-12-31T23:59:59",
          "1500-03-01T12:00:00",
          "9999-12-31T00:00:00");

  private static final List<String> AWKWARD_NUMBERS =
      List.of("0.005", "-2.5", "0", "0.1", "99999999.99", "-0.01");

  private final List<Example> examples = new ArrayList<>();
  private final List<Example> awkward = new ArrayList<>();
  private final List<String> obstacles = new ArrayList<>();

  private MadeUpRows() {}

  /** Takes a model that has listened to a whole run of its script. Hive runs no query for this. */
  public static MadeUpRows of(ScriptModel model) {
    MadeUpRows rows = new MadeUpRows();
    List<Flow> flows = model.flows();
    flows.forEach(flow -> rows.add(new InputTables(model, flow), flows.size() > 1));
    return rows;
  }

  /** For each final output, the ordinary case and then the edges. The same in every run. */
  public List<Example> examples() {
    return examples;
  }

  /** The ordinary cases again, with dates, times and fractions on which Hives may disagree. */
  public List<Example> awkwardExamples() {
    return awkward;
  }

  /** A sentence about each condition that keeps all rows from an output. */
  public List<String> obstacles() {
    return obstacles;
  }

  private void add(InputTables tables, boolean namesOutput) {
    RowSearch search = new RowSearch(tables);
    search.obstacle().ifPresent(goal -> obstacles.add(describe(goal)));
    List<OutputColumn> all = tables.flow.columns();
    String output = all.get(0).output().replaceFirst(".*\\.", "");
    String prefix = namesOutput ? (output.isEmpty() ? "the result" : output) + ": " : "";
    List<Draft> drafts = search.drafts();
    for (Draft draft : drafts) {
      boolean isWhole = draft.topic() == Topic.ORDINARY;
      String name = prefix + draft.topic().title(draft.goals());
      examples.add(example(name, draft.trial(), isWhole ? all : neededColumns(draft, all), tables));
    }
    for (int i = 0; i < AWKWARD_TIMES.size(); i++) {
      Trial trial = withAwkwardValues(drafts.get(0).trial(), i, tables, search);
      if (!trial.rows().equals(drafts.get(0).trial().rows())) {
        awkward.add(example(prefix + "awkward values " + (i + 1), trial, all, tables));
      }
    }
  }

  private static String describe(Goal goal) {
    var sql = goal.sql();
    if (!sql.isWritten(goal.node()) || goal.node().kind().matches("TOK_(INSERT|.*MATCHED)")) {
      return sql.written().location() + ": found no row that comes through this statement";
    }
    var span = sql.span(goal.node());
    int line = new ScriptText(sql.scriptOf(span).text()).line(sql.inScript(span).start());
    return "%s:%s: found no row that passes `%s`"
        .formatted(sql.scriptOf(span).name(), line, sql.label(goal.node()));
  }

  /** Drops the outputs, and the columns of wide outputs, without which the test is as strong. */
  private static List<OutputColumn> neededColumns(Draft draft, List<OutputColumn> all) {
    List<OutputColumn> needed = new ArrayList<>(all);
    Consumer<Predicate<OutputColumn>> tryWithout =
        isDropped -> {
          List<OutputColumn> fewer = needed.stream().filter(isDropped.negate()).toList();
          if (!fewer.isEmpty()
              && draft.goals().stream()
                  .allMatch(goal -> draft.trial().outcome().meets(goal, fewer))) {
            needed.retainAll(fewer);
          }
        };
    for (String output : all.stream().map(OutputColumn::output).distinct().toList()) {
      tryWithout.accept(column -> column.output().equals(output));
      List<OutputColumn> own =
          needed.stream().filter(column -> column.output().equals(output)).toList();
      // The first two columns tell a reader which row is which.
      for (int i = own.size() - 1; i > 1 && own.size() > FEW_COLUMNS; i--) {
        tryWithout.accept(own.get(i)::equals);
      }
    }
    return needed;
  }

  private static Example example(
      String name, Trial trial, List<OutputColumn> checked, InputTables tables) {
    Set<Slot> shown = new HashSet<>();
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (OutputColumn column : checked) {
      column.slots().forEach(slot -> shown.add(slot.column()));
      names.computeIfAbsent(column.output(), any -> new ArrayList<>()).add(column.name());
    }
    Predicate<Slot> isNeeded =
        column ->
            checked.size() == tables.flow.columns().size()
                || shown.contains(column)
                || column.is(Trait.SHAPES_ROWS)
                || column.isRequired();
    return new Example(
        name,
        tables.asText(trial.rows(), isNeeded),
        names,
        trial.outcome().isOrdered(),
        tables.flow.steps().stream().map(step -> step.sql().written().text()).toList());
  }

  /** Changes each date, time and fraction with which rows still come through. */
  private static Trial withAwkwardValues(
      Trial start, int choice, InputTables tables, RowSearch search) {
    Trial best = start;
    for (int i = 0; i < start.rows().size(); i++) {
      for (Slot slot : tables.slots(start.rows().get(i).table())) {
        ValueKind kind = slot.kind();
        String value =
            kind.isMoment()
                ? kind.format(LocalDateTime.parse(AWKWARD_TIMES.get(choice)))
                : AWKWARD_NUMBERS.get(choice);
        if ((kind.isMoment() || kind == ValueKind.FRACTION)
            && slot.parts().isEmpty()
            && tables.values.fits(value, slot)) {
          List<MadeUpRow> rows = new ArrayList<>(best.rows());
          rows.set(i, rows.get(i).with(slot, value));
          Trial changed = tables.run(rows);
          best = search.isSound(changed) ? changed : best;
        }
      }
    }
    return best;
  }
}
