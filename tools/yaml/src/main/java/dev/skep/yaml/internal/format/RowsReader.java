package dev.skep.yaml.internal.format;

import dev.skep.internal.files.ProjectFiles;
import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.read.Input;
import dev.skep.table.internal.read.RowSource;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Reads rows: a list of maps, an inline table, or a fixture file with or without its format. */
record RowsReader(FileResolver sources) {
  static final List<String> FILE_KEYS =
      List.of(
          "file",
          "charset",
          "delimiter",
          "nullText",
          "header",
          "datePattern",
          "decimalSeparator",
          "zone");

  private static final String SHAPES =
      "a list of rows ([] for none), an inline table under '|', or a fixture file's name";

  /** As {@link #read}, but refuses a row that names no column, as it would compare nothing. */
  Rows readExpected(Value rows) {
    if (rows.isList()) {
      for (Value row : rows.oneOrMore()) {
        if (row.isMap() && row.entries().keySet().stream().allMatch(String::isBlank)) {
          throw row.error("this expected row names no column");
        }
      }
    }
    return read(rows);
  }

  Rows read(Value rows) {
    RowSource asWritten = read(rows, UnaryOperator.identity());
    return !rows.isMap() && rows.holdsVariable()
        ? variables -> read(rows, variables)
        : unused -> asWritten;
  }

  private RowSource read(Value rows, UnaryOperator<String> variables) {
    if (rows.isList()) {
      return maps(rows.oneOrMore(), variables);
    }
    if (rows.isMap()) {
      return formattedFile(rows);
    }
    if (rows.isNull()) {
      throw rows.mustBe(SHAPES);
    }
    if (rows.joinsLines()) {
      throw rows.error("YAML joins these lines into one; put the table under '|'");
    }
    if (!rows.filledText().contains("\n")) {
      return file(rows, TextFormat.DEFAULT);
    }
    String table = rows.resolved(rows.text(), variables);
    if (separators(table) != separators(rows.text())) {
      throw rows.error(
          "a variable in this table holds a | or a line break; write its rows as a list");
    }
    return RowSource.inline(Input.text(table, rows.textPlace()), TextFormat.DEFAULT);
  }

  private static long separators(String table) {
    return table.chars().filter(c -> c == '|' || c == '\n').count();
  }

  private static RowSource maps(List<Value> rows, UnaryOperator<String> variables) {
    for (Value row : rows) {
      if (!row.isMap()) {
        throw row.mustBe("a row, such as {id: 1, name: Ann}");
      }
    }
    return RowSource.maps(
        rows.stream().map(row -> row.plainMap(variables)).toList(),
        index -> rows.get(index).place(),
        TextFormat.DEFAULT);
  }

  private RowSource formattedFile(Value rows) {
    Value file = rows.entries().get("file");
    if (file == null) {
      throw rows.mustBe(SHAPES + "; each row of a list begins with '- '");
    }
    TextFormat format = TextFormat.DEFAULT;
    for (Map.Entry<String, Value> entry : rows.entries(FILE_KEYS).entrySet()) {
      format = with(format, entry.getKey(), entry.getValue());
    }
    return file(file, format);
  }

  private static TextFormat with(TextFormat format, String key, Value value) {
    return switch (key) {
      case "charset" -> format.withCharset(value.as(RowsReader::charset));
      case "delimiter" -> value.as(format::withDelimiter);
      case "nullText" -> format.withNullText(value.text());
      case "header" -> value.flag() ? format.withHeader() : format.withoutHeader();
      case "datePattern" -> value.as(format::withDatePattern);
      case "decimalSeparator" -> value.as(text -> format.withDecimalSeparator(single(text)));
      case "zone" -> format.withZone(value.as(ZoneId::of));
      default -> format;
    };
  }

  private RowSource file(Value name, TextFormat format) {
    Path file = sources.file(name);
    try {
      return RowSource.file(Input.of(ProjectFiles.shorten(file)), format);
    } catch (IllegalArgumentException e) {
      throw name.error(String.valueOf(e.getMessage()));
    }
  }

  private static Charset charset(String name) {
    if (!Charset.isSupported(name)) {
      throw new IllegalArgumentException("Java knows no such encoding");
    }
    return Charset.forName(name);
  }

  private static char single(String text) {
    if (text.length() != 1) {
      throw new IllegalArgumentException("it is one character");
    }
    return text.charAt(0);
  }
}
