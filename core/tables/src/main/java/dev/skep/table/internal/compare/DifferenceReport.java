package dev.skep.table.internal.compare;

import static java.text.Normalizer.Form.NFKC;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.skep.table.internal.compare.RowChange.Kind;
import dev.skep.table.internal.value.Grid;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the message for rows that differ, and the two texts that an IDE compares. */
final class DifferenceReport {

  private static final int ROWS_OF_A_KIND_IN_MESSAGE = 10;
  private static final int ROWS_OF_A_KIND_IN_DIFF = 200;
  private static final int COLUMNS_IN_MESSAGE = 12;

  /** How many of its first columns a wide table always shows, as they tend to name the row. */
  private static final int LEADING_COLUMNS = 3;

  /** How many characters of two long cells are shown before the first that differs. */
  private static final int LEAD_IN = 30;

  private final String name;
  private final List<Column> columns;
  private final ValueEquality equality;

  DifferenceReport(String name, List<Column> columns, ValueEquality equality) {
    this.name = name;
    this.columns = columns;
    this.equality = equality;
  }

  Difference ofRows(List<RowChange> changes) {
    Map<Kind, List<RowChange>> byKind =
        changes.stream()
            .collect(groupingBy(RowChange::kind, () -> new EnumMap<>(Kind.class), toList()));
    StringJoiner counts = new StringJoiner(", ");
    List<RowChange> inMessage = new ArrayList<>();
    List<RowChange> inDiff = new ArrayList<>();
    byKind.forEach(
        (kind, rows) -> {
          String noun = counts.length() > 0 ? "" : rows.size() == 1 ? " row" : " rows";
          counts.add(count(rows.size()) + noun + " " + kind.verb(rows.size()));
          inMessage.addAll(first(rows, kind == Kind.MATCHES ? 0 : ROWS_OF_A_KIND_IN_MESSAGE));
          inDiff.addAll(first(rows, ROWS_OF_A_KIND_IN_DIFF));
        });
    int wrong = changes.size() - byKind.getOrDefault(Kind.MATCHES, List.of()).size();
    return difference(counts.toString(), inMessage, wrong - inMessage.size(), inDiff);
  }

  Difference ofOrder(ComparedRows sides, int firstOutOfPlace) {
    int remaining = sides.actual().size() - firstOutOfPlace;
    List<RowChange> rows =
        IntStream.range(firstOutOfPlace, sides.actual().size())
            .limit(ROWS_OF_A_KIND_IN_DIFF)
            .mapToObj(i -> atSamePlace(sides.expected().get(i), sides.actual().get(i)))
            .toList();
    List<RowChange> inMessage = first(rows, ROWS_OF_A_KIND_IN_MESSAGE);
    String summary =
        "all %s rows match, but their order differs from row %s on"
            .formatted(count(sides.actual().size()), count(firstOutOfPlace + 1));
    return difference(summary, inMessage, remaining - inMessage.size(), rows);
  }

  private RowChange atSamePlace(List<?> expected, List<?> actual) {
    Kind kind = equality.sameRow(expected, actual, columns) ? Kind.MATCHES : Kind.DIFFERS;
    return new RowChange(kind, expected, actual);
  }

  private Difference difference(
      String summary, List<RowChange> inMessage, int rowsLeftOut, List<RowChange> inDiff) {
    List<Integer> shown = columnsToShow(inMessage);
    List<String> names = Grid.header(columns);
    List<List<String>> grid = new ArrayList<>();
    grid.add(marked(' ', shown.stream().map(i -> ValueText.shorten(names.get(i)))));
    for (RowChange change : inMessage) {
      grid.add(marked(change.kind().mark, shown.stream().map(i -> cell(change, i))));
    }
    StringBuilder message = new StringBuilder(name + ": " + summary);
    Grid.align(grid).forEach(line -> message.append("\n  ").append(line));
    if (rowsLeftOut > 0) {
      message.append("\n  ... and ").append(count(rowsLeftOut)).append(" more");
    }
    if (shown.size() < columns.size()) {
      message.append("\n  (%s of %s columns shown)".formatted(shown.size(), columns.size()));
    }
    return withSides(message.toString(), inDiff);
  }

  /**
   * Adds the two texts for an IDE. They are aligned alike and spell matching values alike, so that
   * the IDE marks only real differences.
   */
  private Difference withSides(String message, List<RowChange> changes) {
    List<List<String>> grid = new ArrayList<>(List.of(Grid.header(columns)));
    for (RowChange change : changes) {
      grid.add(IntStream.range(0, columns.size()).mapToObj(i -> expected(change, i)).toList());
      grid.add(Grid.cells(columns, change.actual()));
    }
    List<String> lines = Grid.align(grid);
    StringJoiner expected = new StringJoiner("\n").add(lines.get(0));
    StringJoiner actual = new StringJoiner("\n").add(lines.get(0));
    for (int i = 0; i < changes.size(); i++) {
      if (changes.get(i).kind() != Kind.UNEXPECTED) {
        expected.add(lines.get(2 * i + 1));
      }
      if (changes.get(i).kind() != Kind.MISSING) {
        actual.add(lines.get(2 * i + 2));
      }
    }
    return new Difference(message, expected.toString(), actual.toString());
  }

  private List<Integer> columnsToShow(List<RowChange> changes) {
    Comparator<Integer> tellingFirst =
        Comparator.comparing(
            i -> i >= LEADING_COLUMNS && changes.stream().noneMatch(change -> differs(change, i)));
    return IntStream.range(0, columns.size())
        .boxed()
        .sorted(tellingFirst)
        .limit(COLUMNS_IN_MESSAGE)
        .sorted()
        .toList();
  }

  private String cell(RowChange change, int column) {
    String actual = text(change.actual(), column);
    if (!differs(change, column)) {
      return ValueText.shorten(actual);
    }
    String expected = text(change.expected(), column);
    if (Normalizer.normalize(actual, NFKC).equals(Normalizer.normalize(expected, NFKC))) {
      actual = spellOut(actual);
      expected = spellOut(expected);
    }
    int skip = Arrays.mismatch(actual.toCharArray(), expected.toCharArray()) - LEAD_IN;
    return excerpt(actual, skip) + " (expected " + excerpt(expected, skip) + ")";
  }

  /** Tells apart texts that look alike, such as an accent composed in two ways. */
  private static String spellOut(String text) {
    return text.chars()
        .mapToObj(c -> c < 0x80 ? Character.toString(c) : "\\u%04x".formatted(c))
        .collect(joining());
  }

  private static String excerpt(String text, int skip) {
    return ValueText.shorten(skip > LEAD_IN ? "..." + text.substring(skip) : text);
  }

  private String expected(RowChange change, int column) {
    return text(differs(change, column) ? change.expected() : change.actual(), column);
  }

  private boolean differs(RowChange change, int column) {
    return change.kind() == Kind.DIFFERS
        && !equality.sameCell(
            change.expected().get(column), change.actual().get(column), columns.get(column));
  }

  private String text(List<?> row, int column) {
    return ValueText.cell(row.get(column), columns.get(column).type());
  }

  private static List<String> marked(char mark, Stream<String> cells) {
    return Stream.concat(Stream.of(String.valueOf(mark)), cells).toList();
  }

  private static List<RowChange> first(List<RowChange> changes, int limit) {
    return changes.subList(0, Math.min(changes.size(), limit));
  }

  private static String count(int number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
