package dev.skep.table.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.table.internal.value.Json;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.DecimalType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a nested value as Hive prints it. No JSON parser can: keys may be numbers or nested values,
 * field names are not escaped, and binary values and intervals have no quotes. Text that could
 * stand for two values is refused.
 */
final class HiveJson {

  private static final Pattern BINARY = Pattern.compile("[<,:]binary[,>]");

  private final String text;
  private final Column column;
  private int position;

  HiveJson(String text, Column column) {
    this.text = text;
    this.column = column;
  }

  static boolean isNested(ColumnType type) {
    return type instanceof ArrayType
        || type instanceof MapType
        || type instanceof StructType
        || type instanceof UnionType;
  }

  @Nullable Object read() {
    Object value = value(column.type(), "");
    if (position < text.length()) {
      throw unreadable();
    }
    return value;
  }

  /**
   * Reads a value, which ends before one of the characters in {@code ends} if nothing else says.
   */
  private @Nullable Object value(ColumnType type, String ends) {
    if (type != Primitive.BINARY && accept("null")) {
      return null;
    } else if (type instanceof ArrayType array) {
      return array(array);
    } else if (type instanceof MapType map) {
      return map(map);
    } else if (type instanceof StructType struct) {
      return struct(struct);
    } else if (type instanceof UnionType union) {
      return union(union);
    } else if (type != Primitive.BINARY && accept("\"")) {
      return quoted();
    }
    return bare(type, ends);
  }

  private List<?> array(ArrayType type) {
    List<@Nullable Object> elements = new ArrayList<>();
    items("[", () -> elements.add(value(type.element(), ",]")), "]");
    // One empty binary value prints like none, and one with a comma like two.
    if ((elements.isEmpty() && type.element() == Primitive.BINARY)
        || (elements.size() > 1 && holdsBinary(type))) {
      throw unreadable();
    }
    return elements;
  }

  private Map<?, ?> map(MapType type) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    Runnable entry =
        () -> {
          Object key = value(type.key(), ":");
          expect(":");
          entries.put(key, value(type.value(), ",}"));
        };
    items("{", entry, "}");
    if (entries.size() > 1 && holdsBinary(type)) {
      throw unreadable();
    }
    return entries;
  }

  private List<?> struct(StructType type) {
    List<@Nullable Object> values = new ArrayList<>();
    expect("{");
    for (Column field : type.fields()) {
      expect((values.isEmpty() ? "\"" : ",\"") + field.name() + "\":");
      values.add(value(field.type(), ",}"));
    }
    expect("}");
    return values;
  }

  private Map<?, ?> union(UnionType type) {
    for (int tag = 0; tag < type.alternatives().size(); tag++) {
      if (accept("{" + tag + ":")) {
        Object value = value(type.alternatives().get(tag), "}");
        expect("}");
        return Collections.<Integer, @Nullable Object>singletonMap(tag, value);
      }
    }
    throw unreadable();
  }

  private void items(String open, Runnable item, String close) {
    expect(open);
    if (!accept(close)) {
      do {
        item.run();
      } while (accept(","));
      expect(close);
    }
  }

  private @Nullable Object bare(ColumnType type, String ends) {
    int start = position;
    int ownColons = type == Primitive.INTERVAL_DAY_TIME ? 2 : 0;
    for (; position < text.length(); position++) {
      char c = text.charAt(position);
      if (c == ':' && ownColons > 0) {
        ownColons--;
      } else if (ends.indexOf(c) >= 0) {
        break;
      }
    }
    String token = text.substring(start, position);
    if (type == Primitive.BINARY) {
      // Hive has replaced the bytes that are not UTF-8, and prints NULL like the word.
      if (token.indexOf('\ufffd') >= 0 || token.equals("null")) {
        throw unreadable();
      }
      return token.getBytes(UTF_8);
    } else if (type instanceof DecimalType decimal) {
      BigDecimal number = new BigDecimal(token);
      return number.setScale(Math.max(number.scale(), decimal.scale()));
    } else if (type == Primitive.FLOAT) {
      return Float.valueOf(token);
    }
    return type == Primitive.DOUBLE ? Double.valueOf(token) : token;
  }

  /** Reads on from an opening quote. Inside a string, Hive does follow JSON's rules. */
  private String quoted() {
    int start = position;
    while (position < text.length() && text.charAt(position) != '"') {
      position += text.charAt(position) == '\\' ? 2 : 1;
    }
    expect("\"");
    String written = text.substring(start, position - 1);
    String value = written.contains("\\") ? Json.unquote('"' + written + '"') : written;
    if (value == null) {
      throw unreadable();
    }
    return value;
  }

  private boolean accept(String token) {
    // Hive may give a field's name in another case than its type does.
    boolean found = text.regionMatches(true, position, token, 0, token.length());
    position += found ? token.length() : 0;
    return found;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw unreadable();
    }
  }

  private IllegalArgumentException unreadable() {
    String advice =
        holdsBinary(column.type())
            ? "; HiveServer2 sends binary inside a nested value as bare text, which is ambiguous here, so select its hex() instead"
            : "";
    return new IllegalArgumentException(
        "Cannot read %s in column '%s' (%s)%s"
            .formatted(ValueText.brief(text), column.name(), column.type(), advice));
  }

  private static boolean holdsBinary(ColumnType type) {
    return BINARY.matcher(type.toString()).find();
  }
}
