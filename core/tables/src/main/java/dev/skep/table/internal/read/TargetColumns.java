package dev.skep.table.internal.read;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.value.Converter;
import dev.skep.table.internal.value.Spaces;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.CharType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.VarcharType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns that one reading fills, and where its rows go. */
final class TargetColumns {

  /** In a layout, a cell that belongs to no column. */
  static final int NONE = -1;

  /** Hive prints a table's name before that of each of its columns: {@code sale.amount}. */
  private static final Pattern TABLE_NAME = Pattern.compile("^\\h*[\\p{L}_]\\w*\\.");

  private final List<Column> columns;
  private final List<String> names;
  private final ToIntFunction<String> index;
  private final @Nullable List<String> chosen;
  private final boolean leadingCells;
  private final Converter converter;
  private final Consumer<TypedRow> receiver;
  private final BitSet named = new BitSet();
  private int[] lastLayout = {};
  private BitSet given = new BitSet();

  TargetColumns(
      List<Column> columns,
      @Nullable List<String> chosen,
      boolean leadingCells,
      Converter converter,
      Consumer<TypedRow> receiver) {
    this.columns = List.copyOf(columns);
    this.names = columns.stream().map(Column::name).toList();
    this.index = Names.index(names);
    this.chosen = chosen;
    this.leadingCells = leadingCells;
    this.converter = converter;
    this.receiver = receiver;
  }

  /** The column of each cell in a row that has no header. */
  int[] positions(SourceLine place) {
    return chosen == null ? IntStream.range(0, names.size()).toArray() : layout(chosen, place);
  }

  boolean takesLeadingCells() {
    return leadingCells;
  }

  /**
   * Whether the rows are expected ones. A wrong guess about those could let a wrong result pass.
   */
  boolean isStrict() {
    return converter.isExact();
  }

  /** Whether the text is a value of this column. */
  boolean accepts(int column, String text, TextFormat format) {
    try {
      Object unused = Converter.forFixtures(format).convert(text, columns.get(column), "");
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  boolean isName(String text) {
    return index.applyAsInt(text) >= 0 || index.applyAsInt(unqualified(text)) >= 0;
  }

  /** Takes a table's name off a header's cells, if they all begin with it. */
  List<String> withoutTableName(List<String> header) {
    String table = null;
    for (String cell : header) {
      Matcher prefix = TABLE_NAME.matcher(cell);
      if (index.applyAsInt(cell) >= 0
          || !prefix.find()
          || (table != null && !table.equals(prefix.group().strip()))) {
        return header;
      }
      table = prefix.group().strip();
    }
    return header.stream().map(TargetColumns::unqualified).toList();
  }

  private static String unqualified(String name) {
    return TABLE_NAME.matcher(name).replaceFirst("");
  }

  /** The column of each cell under this header; {@link #NONE} under an empty name. */
  int[] layout(List<String> header, SourceLine place) {
    int[] layout = new int[header.size()];
    BitSet taken = new BitSet();
    for (int i = 0; i < layout.length; i++) {
      String name = Spaces.trim(header.get(i));
      layout[i] = name.isEmpty() ? NONE : take(name, taken, place);
    }
    for (int column : taken.stream().toArray()) {
      if (!taken.get(names.lastIndexOf(names.get(column)))) {
        throw place.error(
            "several columns are named '%s'; name them all, or give them aliases in the query"
                .formatted(names.get(column)));
      }
    }
    named.or(taken);
    return layout;
  }

  String describe(int[] layout) {
    return Names.list(Arrays.stream(layout).filter(i -> i != NONE).mapToObj(names::get).toList());
  }

  /** Whether any text at all is a value of this column. */
  boolean holdsText(int column) {
    ColumnType type = columns.get(column).type();
    return type == Primitive.STRING
        || type == Primitive.BINARY
        || type == Primitive.VOID
        || type instanceof VarcharType
        || type instanceof CharType;
  }

  /** Converts the cells of a row and hands it over. */
  void add(SourceLine place, int[] layout, @Nullable Object[] cells) {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < layout.length; i++) {
      if (layout[i] != NONE) {
        values[layout[i]] = converter.convert(cells[i], columns.get(layout[i]), place);
      } else if (cells[i] != null) {
        throw place.error(
            "%s stands in a column without a name; name that column or remove it"
                .formatted(ValueText.brief(cells[i])));
      }
    }
    if (!Arrays.equals(layout, lastLayout)) {
      lastLayout = layout;
      given = new BitSet();
      Arrays.stream(layout).filter(column -> column != NONE).forEach(given::set);
    }
    receiver.accept(new TypedRow(place, Arrays.asList(values), given));
  }

  /** The columns named so far; a source that names none speaks of all. */
  List<Integer> namedColumns() {
    return (named.isEmpty() ? IntStream.range(0, names.size()) : named.stream()).boxed().toList();
  }

  /**
   * Finds the column for a header's cell. If a query returns two columns of one name, the second
   * such cell gets the second column.
   */
  private int take(String name, BitSet taken, SourceLine place) {
    int first = index.applyAsInt(name);
    if (first < 0) {
      throw place.error(
          "there is no column '%s'%s".formatted(ValueText.shorten(name), Names.hint(name, names)));
    }
    for (int column = first; column < names.size(); column++) {
      if (!taken.get(column) && names.get(column).equals(names.get(first))) {
        taken.set(column);
        return column;
      }
    }
    throw place.error("the column '" + names.get(first) + "' is named twice");
  }
}
