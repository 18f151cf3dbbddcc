package dev.skep.mapreduce.internal.io;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;

/** The one key class and one value class of a reducer's input. The first pair settles them. */
public final class PairFormat {
  private final Serializations serializations;
  private Class<?> keyClass = NullWritable.class;
  private Class<?> valueClass = NullWritable.class;
  private boolean settled;

  public PairFormat(Serializations serializations) {
    this.serializations = serializations;
  }

  public Class<?> keyClass() {
    return keyClass;
  }

  public Class<?> valueClass() {
    return valueClass;
  }

  /** Serializes a pair, and refuses those that Hadoop's shuffle refuses. */
  public RawPair write(@Nullable Object key, @Nullable Object value) throws IOException {
    if (key == null || value == null) {
      throw new IOException(
          "(%s, %s) cannot reach a reducer: write NullWritable.get() in place of null"
              .formatted(key, value));
    }
    if (!settled) {
      keyClass = key.getClass();
      valueClass = value.getClass();
      settled = true;
    }
    requireClass("key", keyClass, key);
    requireClass("value", valueClass, value);
    return new RawPair(serializations.bytes(key), serializations.bytes(value));
  }

  private static void requireClass(String part, Class<?> type, Object object) throws IOException {
    if (object.getClass() != type) {
      throw new IOException(
          """
          Type mismatch in %s: '%s' is a %s, but earlier ones were %s. Hadoop carries a single \
          %s class to the reducers, and no subclasses of it.\
          """
              .formatted(part, object, object.getClass().getName(), type.getName(), part));
    }
  }
}
