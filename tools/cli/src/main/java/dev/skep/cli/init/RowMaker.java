package dev.skep.cli.init;

import dev.skep.cli.init.Cell.Slot;
import dev.skep.cli.init.RowGroup.MadeUpRow;
import dev.skep.coverage.internal.measure.Rule;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.text.ScriptText;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Place;
import dev.skep.table.schema.Column;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns scenarios into rows. */
final class RowMaker {

  /** A cell, in any scenario of one statement. */
  private record Position(QueryBlock top, List<SqlNode> place, Slot slot) {}

  /**
   * Up to this many rows, a scenario is easier to read with keys of its own than with shared rows.
   */
  private static final int FEW_ROWS = 2;

  private final MadeUpValues values;
  private final Map<Position, @Nullable String> plain = new HashMap<>();
  private final Set<Position> solved = new HashSet<>();
  private final Map<String, Integer> rowCounts = new HashMap<>();
  private int scenarios;
  private int keys;

  RowMaker(MadeUpValues values) {
    this.values = values;
  }

  /** The rows that go all the way through a statement. */
  RowGroup plainWay(Scenario scenario, QueryBlock top, Solver solver) {
    List<Cell> cells = fill(scenario, top, false);
    List<@Nullable String> before = cells.stream().<@Nullable String>map(Cell::value).toList();
    solver.solve(scenario.conditions());
    for (int i = 0; i < cells.size(); i++) {
      Position position = position(top, cells.get(i));
      plain.put(position, cells.get(i).value());
      if (!Objects.equals(before.get(i), cells.get(i).value())) {
        solved.add(position);
      }
    }
    String statement =
        top.sql().written().script().file() == null
            ? "the view"
            : "the statement at " + place(top.sql().written().placeOf(0));
    String way = solver.failsAny(scenario.conditions()) ? "part of the way" : "all the way";
    return new RowGroup("Goes " + way + " through " + statement, rows(scenario, List.of()));
  }

  /**
   * The rows that meet a rule, where those of other groups do not. None if no values are found.
   *
   * @param isFirstTry whether to add as few rows as can be; else they share no key with others
   */
  RowGroup forRule(
      Rule rule,
      Scenario scenario,
      QueryBlock top,
      boolean isFirstTry,
      List<RowGroup> others,
      Solver solver) {
    boolean shares =
        isFirstTry && (scenario.rows().size() > FEW_ROWS || !scenario.doubled().isEmpty());
    var unused = fill(scenario, top, shares);
    List<Term> conditions = new ArrayList<>(scenario.conditions());
    List<Term> keyed = scenario.ruledKeys().stream().filter(key -> !key.cells().isEmpty()).toList();
    if (shares && !keyed.isEmpty()) {
      conditions.add(
          0,
          Term.of(
              Stream.concat(
                      Stream.<Object>of("FALSE"),
                      keyed.stream()
                          .flatMap(key -> Stream.of(" OR ", key, " <> ", Term.constant(key.sql()))))
                  .toArray()));
    }
    solver.solve(conditions);
    String wish = Character.toUpperCase(rule.wish().charAt(0)) + rule.wish().substring(1);
    Place place = new Place(rule.script(), rule.inScript().start());
    return new RowGroup(
        wish + " (" + place(place) + ")",
        solver.failsAny(scenario.ruledConditions()) ? List.of() : rows(scenario, others));
  }

  /** Gives a first value to each cell that something depends on, and returns these. */
  private List<Cell> fill(Scenario scenario, QueryBlock top, boolean shares) {
    values.addUses(scenario);
    scenarios++;
    List<Cell> cells =
        Stream.of(
                scenario.conditions(),
                scenario.keys(),
                scenario.unmatched().stream().map(Term::of).toList())
            .flatMap(List::stream)
            .flatMap(term -> term.cells().stream())
            .flatMap(cell -> cell.tied().stream())
            .distinct()
            .toList();
    for (Cell cell : cells) {
      if (cell.isSet()) {
        continue;
      }
      boolean isUnmatched = !Collections.disjoint(cell.tied(), scenario.unmatched());
      Position position = position(top, cell);
      if (plain.containsKey(position) && !isUnmatched && (shares || solved.contains(position))) {
        cell.set(plain.get(position));
      } else {
        cell.set(
            values.forTied(cell, isUnmatched || cell.tied().size() > 1 ? 100 + ++keys : scenarios));
      }
    }
    return cells;
  }

  private List<MadeUpRow> rows(Scenario scenario, List<RowGroup> others) {
    List<DraftRow> extra = new ArrayList<>(scenario.doubled());
    for (QueryCopy copy : scenario.copies()) {
      String count = copy.count().value();
      if (count != null && !copy.rows().isEmpty()) {
        extra.addAll(Collections.nCopies(Integer.parseInt(count) - 1, copy.rows().get(0)));
      }
    }
    List<MadeUpRow> rows = new ArrayList<>();
    for (DraftRow draft : scenario.rows()) {
      Map<Slot, @Nullable String> set = draft.setValues();
      boolean isThere =
          Stream.concat(others.stream().flatMap(group -> group.rows().stream()), rows.stream())
              .anyMatch(
                  row ->
                      row.table().equals(draft.table())
                          && row.set().entrySet().containsAll(set.entrySet()));
      int count = (isThere ? 0 : 1) + Collections.frequency(extra, draft);
      for (int i = 0; i < count && !draft.isLeftOut(); i++) {
        rows.add(row(draft.table(), set, scenario.lineage()));
      }
    }
    rows.removeIf(row -> row.values().isEmpty());
    return rows;
  }

  private MadeUpRow row(String table, Map<Slot, @Nullable String> set, Lineage lineage) {
    int number = rowCounts.merge(table, 1, Integer::sum);
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    boolean readsNone =
        lineage.columns(table).stream().noneMatch(one -> lineage.mayRead(one.name()));
    for (Column column : lineage.columns(table)) {
      Slot slot = new Slot(table, List.of(column.name()));
      if (readsNone || lineage.mayRead(column.name()) || values.isRequired(slot)) {
        row.put(column.name(), values.whole(slot, column.type(), set, number));
      }
    }
    return new MadeUpRow(table, set, row);
  }

  private static Position position(QueryBlock top, Cell cell) {
    return new Position(top, cell.row().place(), cell.slot());
  }

  private static String place(Place place) {
    String name = place.script().name();
    return name.substring(name.lastIndexOf(File.separatorChar) + 1)
        + ":"
        + new ScriptText(place.script().text()).line(place.offset());
  }
}
