package dev.skep.table.internal.value;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.CharType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints typed values so that an inline table reads them back, alike on every JVM and in every
 * locale and zone. Users' approved files hold this text, so it must not change.
 */
public final class ValueText {

  private static final int BRIEF_LENGTH = 80;

  private ValueText() {}

  /**
   * A cell of a table: {@code NULL}, JSON for a nested value, and text in quotes if it must be.
   * Text with a character that cannot be seen is escaped, as in {@code e"a\tb"}.
   */
  public static String cell(@Nullable Object value, ColumnType type) {
    if (value == null) {
      return "NULL";
    }
    if (value instanceof List || value instanceof Map) {
      return json(value, type).replace("|", "\\|");
    }
    String text = plain(value, type);
    if (text.codePoints().anyMatch(ValueText::isInvisible)) {
      return "e" + quote(text);
    }
    return needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  /** A value as JSON, with a map's entries in the order of their text. */
  public static String json(@Nullable Object value, ColumnType type) {
    if (value == null) {
      return "null";
    } else if (value instanceof List<?> list && type instanceof ArrayType array) {
      return list.stream().map(item -> json(item, array.element())).collect(joining(",", "[", "]"));
    } else if (value instanceof Map<?, ?> map) {
      return members(map, type).collect(joining(",", "{", "}"));
    }
    String text = plain(value, type);
    return value instanceof Number || value instanceof Boolean ? text : quote(text);
  }

  /** A value that is neither null nor nested, as bare text. */
  public static String plain(Object value) {
    if (value instanceof Double number) {
      // Double.toString gives other digits for some numbers since Java 19.
      return NumberOutput.toString(number.doubleValue(), true);
    } else if (value instanceof Float number) {
      return NumberOutput.toString(number.floatValue(), true);
    } else if (value instanceof BigDecimal number) {
      return Math.abs((long) number.scale()) < 100 ? number.toPlainString() : number.toString();
    } else if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    } else if (value instanceof Instant instant) {
      return plain(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + " UTC";
    } else if (value instanceof byte[] bytes) {
      return Bytes.print(bytes);
    } else if (value instanceof Period period) {
      return Intervals.print(period);
    } else if (value instanceof Duration duration) {
      return Intervals.print(duration);
    }
    return value.toString();
  }

  /** Any object, short enough for a message. */
  public static String brief(@Nullable Object value) {
    String shown = value == null ? "NULL" : shorten(plain(value));
    return value instanceof String || value instanceof BareScalar ? quote(shown) : shown;
  }

  /** The text, or its beginning if it is too long for a message. */
  public static String shorten(String text) {
    String start = Scalars.cut(text, BRIEF_LENGTH);
    return start.length() < text.length() ? start + "..." : text;
  }

  private static String plain(Object value, ColumnType type) {
    return type instanceof CharType ? Spaces.unpad(plain(value)) : plain(value);
  }

  private static Stream<String> members(Map<?, ?> map, ColumnType type) {
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> quote(field.name()) + ":" + json(map.get(field.name()), field.type()));
    }
    return map.entrySet().stream().map(entry -> member(entry, type)).sorted();
  }

  private static String member(Map.Entry<?, ?> entry, ColumnType type) {
    if (type instanceof UnionType union && entry.getKey() instanceof Integer tag) {
      return key(tag, Primitive.INT) + ":" + json(entry.getValue(), union.alternatives().get(tag));
    }
    MapType map = (MapType) type;
    return key(entry.getKey(), map.key()) + ":" + json(entry.getValue(), map.value());
  }

  private static String key(@Nullable Object key, ColumnType type) {
    String json = json(key, type);
    return key == null || json.startsWith("\"") ? json : quote(json);
  }

  private static boolean needsQuotes(String text) {
    return text.isEmpty()
        || text.equals("NULL")
        || text.startsWith("\"")
        || text.startsWith("e\"")
        || text.startsWith(" ")
        || text.endsWith(" ")
        || text.contains("|")
        || text.chars().allMatch(c -> "-:+= ".indexOf(c) >= 0);
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints().forEach(c -> quoted.append(escape(c)));
    return quoted.append('"').toString();
  }

  private static String escape(int c) {
    return switch (c) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default ->
          isInvisible(c) ? "\\u" + HexFormat.of().toHexDigits((char) c) : Character.toString(c);
    };
  }

  /** Lists them by number, as the JDK's character classes change with its version of Unicode. */
  private static boolean isInvisible(int c) {
    return c < 0x20
        || (c >= 0x7f && c <= 0xa0)
        || (c >= 0x2000 && c <= 0x200f)
        || (c >= 0x2028 && c <= 0x202f)
        || (c >= 0x205f && c <= 0x206f)
        || (c >= 0xd800 && c <= 0xdfff)
        || c == 0xad
        || c == 0x1680
        || c == 0x3000
        || c == 0xfeff;
  }
}
