package dev.skep.internal.remote;

import dev.skep.internal.sandbox.FixtureRow;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.hive.serde2.lazy.LazyUtils;
import org.jspecify.annotations.Nullable;

/** Refuses a value that a text table on the cluster would silently split, or read as NULL. */
final class TextLimits {
  private final RemoteTable table;
  private final boolean lines;
  private final boolean delimited;
  private final String nullText;

  /** What parts the fields of a row, and then what parts the members of each level of nesting. */
  private final String separators;

  TextLimits(RemoteTable table) {
    this.table = table;
    String serDe = detail("SerDe Library:", "");
    boolean escaped = table.details().containsKey("escape.delim");
    this.lines =
        detail("OutputFormat:", "").endsWith("IgnoreKeyTextOutputFormat")
            && !serDe.endsWith("JsonSerDe")
            && !Boolean.parseBoolean(detail("serialization.escape.crlf", "false"));
    this.delimited = serDe.matches(".*\\.(LazySimple|Columnar)SerDe") && !escaped;
    this.nullText = detail("serialization.null.format", "\\N");
    this.separators =
        ""
            + separator(detail("field.delim", detail("serialization.format", "1")))
            + separator(detail("collection.delim", "2"))
            + separator(detail("mapkey.delim", "3"))
            + "\4\5\6\7\10";
  }

  private String detail(String key, String otherwise) {
    String value = table.details().get(key);
    return value == null ? otherwise : StringEscapeUtils.unescapeJava(value);
  }

  /** Hive pads what it describes, so a space comes as nothing. */
  private static char separator(String property) {
    return (char) LazyUtils.getByte(property, (byte) ' ');
  }

  void check(FixtureRow row, List<@Nullable Object> values) {
    for (int i = 0; i < table.stored(); i++) {
      Optional<String> fault = faults(values.get(i), 1).findFirst();
      if (fault.isPresent()) {
        Column column = table.columns().get(i);
        throw new IllegalArgumentException(
            "%s: column '%s' (%s) cannot take %s: %s is stored as text, so %s; store the table as ORC or Parquet"
                .formatted(
                    row.place(),
                    column.name(),
                    column.type(),
                    ValueText.brief(values.get(i)),
                    table.name(),
                    fault.get()));
      }
    }
  }

  private Stream<String> faults(@Nullable Object value, int levels) {
    if (value instanceof List<?> elements) {
      return elements.stream().flatMap(element -> faults(element, levels + 1));
    } else if (value instanceof Map<?, ?> members) {
      return Stream.<Object>concat(members.keySet().stream(), members.values().stream())
          .flatMap(member -> faults(member, levels + 2));
    } else if (value == null || value instanceof byte[]) {
      return Stream.empty();
    }
    String text = ValueText.plain(value);
    if (lines && (text.contains("\n") || text.contains("\r"))) {
      return Stream.of("the line break would end the row");
    } else if (delimited && separators.chars().limit(levels).anyMatch(c -> text.indexOf(c) >= 0)) {
      return Stream.of("its delimiter would split the value");
    }
    return delimited && text.equals(nullText) ? Stream.of("it would read as NULL") : Stream.empty();
  }
}
