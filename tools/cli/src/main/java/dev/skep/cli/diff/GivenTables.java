package dev.skep.cli.diff;

import dev.skep.cli.init.model.ScriptModel;
import dev.skep.cli.init.rows.Example;
import dev.skep.cli.init.rows.MadeUpRows;
import dev.skep.cli.options.ShellOptions;
import dev.skep.table.Table;
import dev.skep.vary.runs.SeenRows;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The input rows of one run, by the names of their tables. */
record GivenTables(Map<String, SeenRows> tables) implements Serializable {
  static final GivenTables NONE = new GivenTables(Map.of());

  /** Enough to shrink some thousands of rows to a few, and each trial takes two runs. */
  private static final int MAX_TRIALS = 120;

  /** Makes up sets of rows for the rules and boundaries of a test's scripts, and awkward ones. */
  static List<GivenTables> madeUpFor(
      YamlTest test, ShellOptions options, Map<String, String> clock) {
    ScriptModel model = new ScriptModel();
    model.observe(
        NONE.in(test), RecordedTest.builder(options, clock), options.jars, new RunObserver() {});
    MadeUpRows rows = MadeUpRows.of(model);
    return Stream.concat(rows.examples().stream(), rows.awkwardExamples().stream())
        .map(example -> of(example.given()))
        .distinct()
        .toList();
  }

  /** Reads the rows that a test gives, whether it holds them itself or names files. */
  static GivenTables givenBy(YamlTest test, ShellOptions options, Map<String, String> clock) {
    Map<String, Table> given = new LinkedHashMap<>();
    RunObserver reader =
        new RunObserver() {
          @Override
          public void started(TestRun run) {
            test.given()
                .forEach(
                    one -> given.put(one.table(), run.tables().content(one.table(), one.place())));
          }
        };
    YamlTest idle = test.with(test.setup(), test.given(), List.of());
    TestRun.observe(idle, RecordedTest.builder(options, clock), options.jars, List.of(reader));
    return of(given);
  }

  private static GivenTables of(Map<String, Table> tables) {
    Map<String, SeenRows> seen = new LinkedHashMap<>();
    tables.forEach((name, table) -> seen.put(name, SeenRows.of(table, false)));
    return new GivenTables(seen);
  }

  /** The tables that have rows. */
  Map<String, Table> filled() {
    Map<String, Table> filled = new LinkedHashMap<>();
    tables.forEach((name, rows) -> filled.put(name, rows.table()));
    filled.values().removeIf(table -> table.rows().isEmpty());
    return filled;
  }

  /** Returns a test with these rows in place of its own. */
  YamlTest in(YamlTest test) {
    return test.with(
        test.setup(), new Example("", filled(), Map.of(), false).asGiven(), test.steps());
  }

  int size() {
    return tables.values().stream().mapToInt(rows -> rows.values().size()).sum();
  }

  /**
   * Drops rows, first many at a time and then singly, for as long as the rest shows a difference.
   */
  GivenTables shrunk(Predicate<GivenTables> showsDifference) {
    GivenTables fewest = this;
    int trials = 0;
    boolean hasDropped = true;
    for (int chunk = Math.max(1, size() / 2);
        chunk > 1 || hasDropped;
        chunk = Math.max(1, chunk / 2)) {
      hasDropped = chunk > 1;
      for (int start = 0; start < fewest.size() && trials++ < MAX_TRIALS; ) {
        GivenTables fewer = fewest.without(start, start + chunk);
        if (showsDifference.test(fewer)) {
          // Rows before these may have become needless too.
          hasDropped |= start > 0;
          fewest = fewer;
        } else {
          start += chunk;
        }
      }
    }
    return fewest;
  }

  /** The positions count through all the tables. */
  private GivenTables without(int start, int end) {
    Map<String, SeenRows> fewer = new LinkedHashMap<>();
    int position = 0;
    for (Map.Entry<String, SeenRows> table : tables.entrySet()) {
      List<List<?>> kept = new ArrayList<>();
      for (List<?> row : table.getValue().values()) {
        if (position < start || position >= end) {
          kept.add(row);
        }
        position++;
      }
      fewer.put(table.getKey(), table.getValue().with(kept, false));
    }
    return new GivenTables(fewer);
  }
}
