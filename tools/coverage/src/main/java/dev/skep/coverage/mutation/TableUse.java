package dev.skep.coverage.mutation;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The tables and views that one step of a test reads and writes. Names go without their database,
 * which can only make steps seem to depend on each other that do not.
 *
 * @param isSkippable whether the step does nothing but read and write these
 */
record TableUse(Set<String> reads, Set<String> writes, boolean isSkippable) {

  /** Stands for every table, where Skep cannot tell which ones a step touches. */
  private static final String ANY = "*";

  static final TableUse NONE = new TableUse(Set.of(), Set.of(), false);
  private static final TableUse UNKNOWN = new TableUse(Set.of(ANY), Set.of(ANY), false);

  /** Works out what the steps of one session use, given one after the other. */
  static final class Tracker {

    /** For each table that has its files to itself, and each view, what reading it reads. */
    private final Map<String, Set<String>> known = new HashMap<>();

    private final Set<String> withPaths = new HashSet<>();

    /** Takes over what the steps of another session have defined. */
    void add(Tracker other) {
      other.known.forEach(
          (name, parts) -> known.computeIfAbsent(name, any -> new HashSet<>()).addAll(parts));
      withPaths.addAll(other.withPaths);
    }

    /** About how many tables there are. */
    int size() {
      return known.size() + withPaths.size();
    }

    TableUse ofRowsFor(String table) {
      Set<String> names = resolve(Stream.of(table.toLowerCase(Locale.ROOT)));
      return new TableUse(names, names, false);
    }

    TableUse of(HiveStatement statement) {
      if (statement instanceof HiveStatement.Sql sql) {
        return of(sql.root());
      }
      return statement instanceof HiveStatement.Dfs ? UNKNOWN : NONE;
    }

    TableUse of(SqlNode root) {
      List<SqlNode> names = root.find("TOK_TABNAME");
      if (root.is("TOK_SWITCHDATABASE", "TOK_CREATEDATABASE")) {
        return NONE;
      }
      if (!root.is(
              "TOK_QUERY",
              "TOK_CREATETABLE",
              "TOK_CREATEVIEW",
              "TOK_DROPTABLE",
              "TOK_DROPVIEW",
              "TOK_TRUNCATETABLE",
              "TOK_UPDATE_TABLE",
              "TOK_DELETE_FROM",
              "TOK_MERGE")
          || root.all().stream().anyMatch(Tracker::reachesFiles)) {
        // It may give a table the files of another, as LOCATION and RENAME do.
        boolean onlyAsks = root.is("TOK_QUERY", "TOK_DESCTABLE", "TOK_SHOWPARTITIONS");
        names.stream().filter(any -> !onlyAsks).forEach(name -> withPaths.add(nameOf(name)));
        return UNKNOWN;
      }
      List<SqlNode> ctes =
          root.find("TOK_CTE").stream().flatMap(with -> with.children().stream()).toList();
      List<String> used =
          names.stream().filter(name -> !isCte(name, ctes)).map(Tracker::nameOf).toList();
      String first = names.isEmpty() ? "" : nameOf(names.get(0));
      if (root.is("TOK_CREATETABLE", "TOK_CREATEVIEW", "TOK_DROPTABLE", "TOK_DROPVIEW")) {
        Set<String> parts = known.computeIfAbsent(first, any -> new HashSet<>(Set.of(first)));
        if (root.is("TOK_CREATEVIEW")) {
          parts.addAll(used);
        }
      }
      Stream<String> written =
          root.is("TOK_QUERY")
              ? root.find("TOK_TAB").stream().map(target -> nameOf(target.child(0)))
              : Stream.of(first);
      return new TableUse(resolve(used.stream()), resolve(written), true);
    }

    /** Inside its own definition, the name of a CTE means the table that it hides. */
    private boolean isCte(SqlNode name, List<SqlNode> ctes) {
      String written = TableName.asWritten(name);
      return !known.containsKey(written)
          && ctes.stream()
              .anyMatch(cte -> cte.child(1).name().equals(written) && cte.end() <= name.start());
    }

    /** The names, with all that the views among them read. */
    private Set<String> resolve(Stream<String> names) {
      Set<String> all = new HashSet<>();
      Deque<String> waiting = new ArrayDeque<>(names.toList());
      while (!waiting.isEmpty()) {
        String name = waiting.pop();
        if (all.add(name)) {
          waiting.addAll(
              withPaths.contains(name) ? Set.of(ANY) : known.getOrDefault(name, Set.of(ANY)));
        }
      }
      return all;
    }

    private static boolean reachesFiles(SqlNode node) {
      return node.is("TOK_TABLELOCATION", "TOK_STORAGEHANDLER", "TOK_TRANSFORM")
          || (node.is("TOK_DIR") && !node.hasChild("TOK_TMP_FILE"));
    }

    private static String nameOf(SqlNode name) {
      return TableName.of(name, "").table();
    }
  }

  /**
   * The steps that need not run when others are changed, as they read nothing that the change can
   * reach and write nothing that a running step reads.
   */
  static BitSet unaffected(List<TableUse> steps, BitSet changed) {
    BitSet running = (BitSet) changed.clone();
    Set<String> reached = new HashSet<>();
    int first = changed.isEmpty() ? steps.size() : changed.nextSetBit(0);
    for (int i = first; i < steps.size(); i++) {
      TableUse step = steps.get(i);
      if (changed.get(i) || overlap(step.reads, reached)) {
        running.set(i);
        reached.addAll(step.writes);
      }
    }
    BitSet skipped = new BitSet();
    Set<String> needed = new HashSet<>();
    for (int i = steps.size() - 1; i >= first; i--) {
      TableUse step = steps.get(i);
      if (running.get(i) || !step.isSkippable || overlap(step.writes, needed)) {
        needed.addAll(step.reads);
      } else {
        skipped.set(i);
      }
    }
    return skipped;
  }

  private static boolean overlap(Set<String> few, Set<String> many) {
    return !few.isEmpty()
        && !many.isEmpty()
        && (few.contains(ANY) || many.contains(ANY) || few.stream().anyMatch(many::contains));
  }
}
