package dev.skep.table.schema;

import dev.skep.table.internal.SqlNames;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.CharType;
import dev.skep.table.schema.ColumnType.DecimalType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import dev.skep.table.schema.ColumnType.VarcharType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Hive's type syntax. */
final class TypeParser {

  private static final Pattern WORDS = Pattern.compile("\\s*+([A-Za-z_][A-Za-z_\\s]*+)");
  private static final Pattern NUMBER = Pattern.compile("\\s*+(\\d{1,9})");
  private static final Pattern ZONE = Pattern.compile("\\s*+('[^']++')");
  private static final Pattern FIELD = Pattern.compile("\\s*+(`(?:[^`]|``)*+`|[^:,<>`]++)");

  private final String text;
  private int position;
  private int depth;

  TypeParser(String text) {
    this.text = text;
  }

  ColumnType parse() {
    ColumnType type = type();
    if (!text.substring(position).isBlank()) {
      throw expected("nothing more");
    }
    return type;
  }

  private ColumnType type() {
    String name = token(WORDS, "a type").replaceAll("\\s+", "_").toUpperCase(Locale.ROOT);
    return switch (name) {
      case "INTEGER" -> Primitive.INT;
      case "DOUBLE_PRECISION" -> Primitive.DOUBLE;
      case "DECIMAL", "DEC", "NUMERIC" -> decimal();
      case "CHAR" -> new CharType(length());
      case "VARCHAR" -> new VarcharType(length());
      case "ARRAY" -> nested(() -> new ArrayType(type()));
      case "MAP" -> nested(this::map);
      case "STRUCT" -> nested(() -> new StructType(list(this::field)));
      case "UNIONTYPE" -> nested(() -> new UnionType(list(this::type)));
      case "TIMESTAMP_WITH_LOCAL_TIME_ZONE" -> withoutZone(primitive(name));
      default -> primitive(name);
    };
  }

  private ColumnType primitive(String name) {
    for (Primitive primitive : Primitive.values()) {
      if (primitive.name().equals(name)) {
        return primitive;
      }
    }
    throw refusal("Hive has no type '" + name.toLowerCase(Locale.ROOT) + "'");
  }

  /** Hive 3 may put the session's zone after this type's name. It is no part of a value. */
  private ColumnType withoutZone(ColumnType type) {
    if (accept('(')) {
      token(ZONE, "a zone");
      expect(')');
    }
    return type;
  }

  private ColumnType decimal() {
    if (!accept('(')) {
      return new DecimalType(10, 0);
    }
    ColumnType type = new DecimalType(number(), accept(',') ? number() : 0);
    expect(')');
    return type;
  }

  private int length() {
    expect('(');
    int length = number();
    expect(')');
    return length;
  }

  private ColumnType map() {
    ColumnType key = type();
    expect(',');
    return new MapType(key, type());
  }

  private Column field() {
    String name = token(FIELD, "a field's name");
    expect(':');
    return new Column(SqlNames.unquote(name), type());
  }

  private ColumnType nested(Supplier<ColumnType> inside) {
    if (++depth > ColumnType.MAX_DEPTH) {
      throw refusal("it nests more than " + ColumnType.MAX_DEPTH + " deep");
    }
    expect('<');
    ColumnType type = inside.get();
    expect('>');
    depth--;
    return type;
  }

  private <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    if (!text.startsWith(">", position)) {
      do {
        items.add(item.get());
      } while (accept(','));
    }
    return items;
  }

  private int number() {
    return Integer.parseInt(token(NUMBER, "a number"));
  }

  private String token(Pattern pattern, String what) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      throw expected(what);
    }
    position = matcher.end();
    return matcher.group(1).strip();
  }

  private boolean accept(char symbol) {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    boolean found = position < text.length() && text.charAt(position) == symbol;
    if (found) {
      position++;
    }
    return found;
  }

  private void expect(char symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  private IllegalArgumentException expected(String what) {
    return refusal("expected " + what + " at character " + (position + 1));
  }

  private IllegalArgumentException refusal(String reason) {
    String shown = text.length() > 200 ? text.substring(0, 200) + "..." : text;
    return new IllegalArgumentException("Cannot read the type '" + shown + "': " + reason);
  }
}
