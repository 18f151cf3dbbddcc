package dev.skep.table.schema;

import static java.util.stream.Collectors.joining;

import dev.skep.table.internal.SqlNames;
import java.util.List;
import java.util.Locale;

/**
 * One of Hive's types. Its {@code toString} is in Hive's syntax, which {@link #parse} reads back.
 *
 * <p>Each type names the Java class of its values. Any value may also be null.
 */
public sealed interface ColumnType {

  /** How deep types, and so the values in one cell, may nest. */
  int MAX_DEPTH = 100;

  /**
   * Reads a type such as {@code array<struct<a:int>>}, in any letter case.
   *
   * @throws IllegalArgumentException if the text is not a type, or nests deeper than {@link
   *     #MAX_DEPTH}
   */
  static ColumnType parse(String text) {
    return new TypeParser(text).parse();
  }

  /** The types that take no parameters. */
  enum Primitive implements ColumnType {
    /** The type of a bare {@code NULL}, which has no other value. */
    VOID,
    /** {@link Boolean}. */
    BOOLEAN,
    /** {@link Byte}. */
    TINYINT,
    /** {@link Short}. */
    SMALLINT,
    /** {@link Integer}. */
    INT,
    /** {@link Long}. */
    BIGINT,
    /** {@link Float}. */
    FLOAT,
    /** {@link Double}. */
    DOUBLE,
    /** {@link String}. */
    STRING,
    /** {@code byte[]}. */
    BINARY,
    /** {@link java.time.LocalDate}. */
    DATE,
    /** {@link java.time.LocalDateTime}. */
    TIMESTAMP,
    /** {@link java.time.Instant}. */
    TIMESTAMP_WITH_LOCAL_TIME_ZONE,
    /** {@link java.time.Period}, normalized and without days. */
    INTERVAL_YEAR_MONTH,
    /** {@link java.time.Duration}. */
    INTERVAL_DAY_TIME;

    @Override
    public String toString() {
      String name = name().toLowerCase(Locale.ROOT);
      return this == TIMESTAMP_WITH_LOCAL_TIME_ZONE ? name.replace('_', ' ') : name;
    }
  }

  /** {@link java.math.BigDecimal}. */
  record DecimalType(int precision, int scale) implements ColumnType {
    public DecimalType {
      requireRange("A decimal's precision", precision, 1, 38);
      requireRange("This decimal's scale", scale, 0, precision);
    }

    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /** {@link String}, in which trailing spaces are padding and do not count. */
  record CharType(int length) implements ColumnType {
    public CharType {
      requireRange("A char's length", length, 1, 255);
    }

    @Override
    public String toString() {
      return "char(" + length + ")";
    }
  }

  /** {@link String}. */
  record VarcharType(int length) implements ColumnType {
    public VarcharType {
      requireRange("A varchar's length", length, 1, 65_535);
    }

    @Override
    public String toString() {
      return "varchar(" + length + ")";
    }
  }

  /** {@link List}. */
  record ArrayType(ColumnType element) implements ColumnType {
    @Override
    public String toString() {
      return "array<" + element + ">";
    }
  }

  /** {@link java.util.Map}. */
  record MapType(ColumnType key, ColumnType value) implements ColumnType {
    @Override
    public String toString() {
      return "map<" + key + "," + value + ">";
    }
  }

  /** {@link java.util.Map} from the name of each field to its value, in the fields' order. */
  record StructType(List<Column> fields) implements ColumnType {
    public StructType {
      fields = List.copyOf(fields);
    }

    @Override
    public String toString() {
      return fields.stream()
          .map(field -> quoteIfNeeded(field.name()) + ":" + field.type())
          .collect(joining(",", "struct<", ">"));
    }

    private static String quoteIfNeeded(String name) {
      return name.matches("[^:,<>`]+") ? name : SqlNames.quote(name);
    }
  }

  /** {@link java.util.Map} with one entry, from the {@link Integer} tag to the value. */
  record UnionType(List<ColumnType> alternatives) implements ColumnType {
    public UnionType {
      alternatives = List.copyOf(alternatives);
    }

    @Override
    public String toString() {
      return alternatives.stream().map(Object::toString).collect(joining(",", "uniontype<", ">"));
    }
  }

  private static void requireRange(String what, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          what + " must be from " + min + " to " + max + ", not " + value);
    }
  }
}
