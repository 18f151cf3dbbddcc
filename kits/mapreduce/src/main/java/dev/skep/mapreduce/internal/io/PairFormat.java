package dev.skep.mapreduce.internal.io;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;

/** The one key class and one value class of a reducer's input. */
public final class PairFormat {
  private final Serializations serializations;
  private @Nullable Class<?> keyClass;
  private @Nullable Class<?> valueClass;

  /** Takes the classes that the job declares. Where one is null, the first pair settles it. */
  public PairFormat(
      Serializations serializations, @Nullable Class<?> keyClass, @Nullable Class<?> valueClass) {
    this.serializations = serializations;
    this.keyClass = keyClass;
    this.valueClass = valueClass;
  }

  public Class<?> keyClass() {
    return keyClass == null ? NullWritable.class : keyClass;
  }

  public Class<?> valueClass() {
    return valueClass == null ? NullWritable.class : valueClass;
  }

  /** Serializes a pair, and refuses those that Hadoop's shuffle refuses. */
  public RawPair write(@Nullable Object key, @Nullable Object value) throws IOException {
    if (key == null || value == null) {
      throw new IOException(
          "(%s, %s) cannot reach a reducer: write NullWritable.get() in place of null"
              .formatted(key, value));
    }
    keyClass = requireClass("key", keyClass, key);
    valueClass = requireClass("value", valueClass, value);
    return new RawPair(serializations.bytes(key), serializations.bytes(value));
  }

  private static Class<?> requireClass(String part, @Nullable Class<?> type, Object object)
      throws IOException {
    if (type != null && object.getClass() != type) {
      throw new IOException(
          """
          Type mismatch in %s: '%s' is a %s, but the job's are %s. Hadoop carries a single \
          %s class to the reducers, and no subclasses of it.\
          """
              .formatted(part, object, object.getClass().getName(), type.getName(), part));
    }
    return object.getClass();
  }
}
