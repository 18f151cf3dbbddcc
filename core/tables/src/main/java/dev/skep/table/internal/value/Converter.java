package dev.skep.table.internal.value;

import dev.skep.table.format.TextFormat;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.CharType;
import dev.skep.table.schema.ColumnType.DecimalType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.VarcharType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one place where text or a Java object becomes a value of a column's type, in the class that
 * {@link ColumnType} names.
 *
 * <p>Use one converter for one source of rows, on one thread: it refuses a number whose meaning
 * another number in that source has put in doubt.
 */
public final class Converter {

  private static final Set<ColumnType> NUMERIC =
      Set.of(
          Primitive.TINYINT,
          Primitive.SMALLINT,
          Primitive.INT,
          Primitive.BIGINT,
          Primitive.FLOAT,
          Primitive.DOUBLE);

  private final boolean exact;
  private final Numbers numbers;
  private final Times times;

  private Converter(TextFormat format, boolean exact) {
    this.exact = exact;
    this.numbers = new Numbers(format, exact);
    this.times = new Times(format, exact);
  }

  /**
   * Rounds decimals and cuts text as SQL's INSERT does, and refuses what does not fit. A decimal
   * comes at the column's scale; a {@code char} is not padded.
   */
  public static Converter forFixtures(TextFormat format) {
    return new Converter(format, false);
  }

  /**
   * Never rounds or cuts. What the column cannot hold, such as 4.5 in an {@code int}, comes in a
   * wider class and so equals none of the column's values.
   */
  public static Converter exact(TextFormat format) {
    return new Converter(format, true);
  }

  /** Whether this converter is for expected values, which are never rounded, cut or guessed. */
  public boolean isExact() {
    return exact;
  }

  /**
   * Converts one cell.
   *
   * @param place its {@code toString} starts an error's message, as {@code orders.csv:3} or {@code
   *     row 3} would, and is not called otherwise
   * @throws IllegalArgumentException naming the place, column, value, type and reason
   */
  public @Nullable Object convert(@Nullable Object value, Column column, Object place) {
    try {
      return toType(value, column.type());
    } catch (ConversionException e) {
      throw new IllegalArgumentException(
          "%s: column '%s' (%s) cannot take %s: %s"
              .formatted(
                  place, column.name(), column.type(), ValueText.brief(value), e.getMessage()));
    }
  }

  @Nullable Object toType(@Nullable Object value, ColumnType type) {
    if (value == null) {
      return null;
    } else if (value instanceof BareScalar scalar) {
      return toType(isNumeric(type) ? scalar.number() : scalar.text(), type);
    } else if (type instanceof Primitive primitive) {
      return toPrimitive(value, primitive);
    } else if (type instanceof DecimalType decimal) {
      return numbers.toDecimal(value, decimal);
    } else if (type instanceof CharType text) {
      return toText(value, text.length());
    } else if (type instanceof VarcharType text) {
      return toText(value, text.length());
    }
    return new NestedValues(this).convert(value, type);
  }

  private static boolean isNumeric(ColumnType type) {
    return type instanceof DecimalType || NUMERIC.contains(type);
  }

  private Object toPrimitive(Object value, Primitive type) {
    return switch (type) {
      case STRING -> Scalars.text(value);
      case BOOLEAN -> Scalars.truth(value);
      case TINYINT, SMALLINT, INT, BIGINT -> numbers.toWhole(value, type);
      case FLOAT, DOUBLE -> numbers.toFloating(value, type);
      case BINARY -> Bytes.from(value);
      case DATE -> times.toDate(value);
      case TIMESTAMP -> times.toTimestamp(value);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> times.toInstant(value);
      case INTERVAL_YEAR_MONTH -> Intervals.toPeriod(value);
      case INTERVAL_DAY_TIME -> Intervals.toDuration(value);
      case VOID -> {
        if (!exact) {
          throw new ConversionException("the type has no value but NULL");
        }
        yield Scalars.text(value);
      }
    };
  }

  private String toText(Object value, int length) {
    return exact ? Scalars.text(value) : Scalars.cut(Scalars.text(value), length);
  }
}
