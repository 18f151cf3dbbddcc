package dev.skep.mapreduce.internal;

import java.math.BigDecimal;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Wraps plain Java values into Writables. A number is never rounded or cut to fit. */
final class WritableWrapping {
  private static final Map<Class<?>, Function<BigDecimal, Writable>> NUMBERS =
      Map.of(
          ByteWritable.class, number -> new ByteWritable(number.byteValueExact()),
          ShortWritable.class, number -> new ShortWritable(number.shortValueExact()),
          IntWritable.class, number -> new IntWritable(number.intValueExact()),
          VIntWritable.class, number -> new VIntWritable(number.intValueExact()),
          LongWritable.class, number -> new LongWritable(number.longValueExact()),
          VLongWritable.class, number -> new VLongWritable(number.longValueExact()),
          FloatWritable.class, number -> new FloatWritable(number.floatValue()),
          DoubleWritable.class, number -> new DoubleWritable(number.doubleValue()));

  private WritableWrapping() {}

  /** Returns {@code value} as a {@code type}; {@code role} names it in an error. */
  static Object wrap(@Nullable Object value, Class<?> type, String role) {
    Object natural = natural(value);
    if (type.isInstance(natural)) {
      return natural;
    }
    if (value != null && type.isInstance(value)) {
      return value;
    }
    Writable number = value instanceof Number plain ? convert(plain, type) : null;
    if (number == null) {
      throw new IllegalArgumentException(
          "Cannot wrap %s into %s, the %s: pass a value of that type"
              .formatted(
                  value == null
                      ? "null"
                      : "the %s '%s'".formatted(value.getClass().getName(), value),
                  type.getName(),
                  role));
    }
    return number;
  }

  private static Object natural(@Nullable Object value) {
    if (value == null) {
      return NullWritable.get();
    } else if (value instanceof CharSequence || value instanceof Character) {
      return new Text(value.toString());
    } else if (value instanceof Boolean bool) {
      return new BooleanWritable(bool);
    } else if (value instanceof byte[] bytes) {
      return new BytesWritable(bytes);
    } else if (value instanceof Byte number) {
      return new ByteWritable(number);
    } else if (value instanceof Short number) {
      return new ShortWritable(number);
    } else if (value instanceof Integer number) {
      return new IntWritable(number);
    } else if (value instanceof Long number) {
      return new LongWritable(number);
    } else if (value instanceof Float number) {
      return new FloatWritable(number);
    } else if (value instanceof Double number) {
      return new DoubleWritable(number);
    }
    return value;
  }

  private static @Nullable Writable convert(Number number, Class<?> type) {
    Function<BigDecimal, Writable> constructor = NUMBERS.get(type);
    if (constructor == null) {
      return null;
    }
    try {
      var exact = new BigDecimal(number.toString());
      Writable wrapped = constructor.apply(exact);
      return new BigDecimal(wrapped.toString()).compareTo(exact) == 0 ? wrapped : null;
    } catch (ArithmeticException | NumberFormatException doesNotFit) {
      return null;
    }
  }
}
