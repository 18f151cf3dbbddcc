package dev.skep.internal.cluster;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.util.stream.Collectors.joining;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.table.internal.SqlNames;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes types and values as SQL. Each value is an expression of exactly its column's type. */
final class Literals {

  /** These mean something to Hive's lexer, its substitution or its search for comments. */
  private static final String SPECIAL = "'\"\\$;";

  private Literals() {}

  /** A type for a column's definition, where a field named like a keyword needs its quotes. */
  static String type(ColumnType type) {
    if (type instanceof ArrayType array) {
      return "array<" + type(array.element()) + ">";
    } else if (type instanceof MapType map) {
      return "map<" + type(map.key()) + "," + type(map.value()) + ">";
    } else if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> SqlNames.quote(field.name()) + ":" + type(field.type()))
          .collect(joining(",", "struct<", ">"));
    } else if (type instanceof UnionType union) {
      return union.alternatives().stream()
          .map(Literals::type)
          .collect(joining(",", "uniontype<", ">"));
    }
    return type.toString();
  }

  /** A literal of printable ASCII with one kind of escape, which each layer of Hive reads alike. */
  static String string(String text) {
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || SPECIAL.indexOf(c) >= 0) {
        literal.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        literal.append(c);
      }
    }
    return literal.append('\'').toString();
  }

  /** An expression for a value in the class that its type names. */
  static String of(@Nullable Object value, ColumnType type) {
    if (value == null && (type instanceof UnionType || (isNested(type) && isHive3()))) {
      // Hive has no constant of this type, so the NULL takes its type from the other branch.
      return "IF(FALSE, " + holdingNulls(type) + ", NULL)";
    } else if (value == null) {
      // A bare NULL cannot be cast to a timestamp with a zone.
      return isNested(type) ? fromJson("null", type) : cast(cast("NULL", Primitive.STRING), type);
    } else if (type instanceof ArrayType array) {
      List<?> elements = (List<?>) value;
      return elements.isEmpty()
          ? empty("[]", "array<string>", "array()", type)
          : call("array", elements.stream().map(element -> of(element, array.element())));
    } else if (value instanceof Map<?, ?> members) {
      return keyed(members, type);
    } else if (value instanceof byte[] bytes) {
      String hex = "'" + HexFormat.of().formatHex(bytes) + "'";
      // Hive 3 fails on a binary constant in VALUES, so there it must not look like a constant.
      return "unhex(" + (isHive3() ? "concat(" + hex + ", substr(rand(), 0, 0))" : hex) + ")";
    }
    return type == Primitive.STRING ? string((String) value) : cast(string(text(value)), type);
  }

  private static boolean isNested(ColumnType type) {
    return type instanceof ArrayType || type instanceof MapType || type instanceof StructType;
  }

  /** Among other things, Hive 3 has no {@code json_read}. */
  private static boolean isHive3() {
    return !HiveVersion.installed().isAtLeast("4.0");
  }

  /** Some value of a nested type. */
  private static String holdingNulls(ColumnType type) {
    if (type instanceof ArrayType) {
      return of(Collections.singletonList(null), type);
    }
    return keyed(Collections.singletonMap(type instanceof UnionType ? 0 : null, null), type);
  }

  private static String empty(String json, String ofStrings, String constructor, ColumnType type) {
    if (!isHive3()) {
      return fromJson(json, type);
    }
    if (type.toString().equals(ofStrings)) {
      return constructor;
    }
    throw new IllegalArgumentException(
        "Hive 3 has no expression for an empty %s, so a fixture cannot put one on a cluster. Give NULL, or fill the table with SQL."
            .formatted(type));
  }

  private static String keyed(Map<?, ?> members, ColumnType type) {
    if (type instanceof MapType map) {
      return members.isEmpty()
          ? empty("{}", "map<string,string>", "map()", type)
          : call(
              "map",
              members.entrySet().stream()
                  .map(
                      one -> of(one.getKey(), map.key()) + ", " + of(one.getValue(), map.value())));
    } else if (type instanceof StructType struct) {
      return call(
          "named_struct",
          struct.fields().stream()
              .map(one -> string(one.name()) + ", " + of(members.get(one.name()), one.type())));
    }
    List<ColumnType> alternatives = ((UnionType) type).alternatives();
    return call(
        "create_union",
        Stream.concat(
            members.keySet().stream().map(String::valueOf),
            IntStream.range(0, alternatives.size())
                .mapToObj(tag -> of(members.get(tag), alternatives.get(tag)))));
  }

  private static String text(Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof LocalDateTime time) {
      return ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    } else if (value instanceof Instant instant) {
      return text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + " UTC";
    }
    return value.toString();
  }

  /** Hive's {@code array()} and {@code map()} hold strings, and it casts neither to other types. */
  private static String fromJson(String json, ColumnType type) {
    return "json_read('" + json + "', " + string(type.toString()) + ")";
  }

  private static String cast(String expression, ColumnType type) {
    return "CAST(" + expression + " AS " + type + ")";
  }

  private static String call(String function, Stream<String> arguments) {
    return arguments.collect(joining(", ", function + "(", ")"));
  }
}
