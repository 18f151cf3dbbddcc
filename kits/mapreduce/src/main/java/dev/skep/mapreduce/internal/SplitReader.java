package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.Serializations;
import dev.skep.mapreduce.types.Pair;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Reads a split as Hadoop's record readers do: into one key and one value, over and over. */
final class SplitReader extends RecordReader<Object, Object> {
  private final Path path;
  private final List<Pair<Object, Object>> pairs;
  private final Serializations serializations;
  private @Nullable Object key;
  private @Nullable Object value;
  private int read;

  SplitReader(Split split, Serializations serializations) {
    this.path = split.path();
    this.pairs = split.pairs();
    this.serializations = serializations;
  }

  Path path() {
    return path;
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) {}

  @Override
  public boolean nextKeyValue() {
    if (read == pairs.size()) {
      return false;
    }
    Pair<Object, Object> pair = pairs.get(read++);
    key = serializations.copy(pair.getFirst(), key);
    value = serializations.copy(pair.getSecond(), value);
    return true;
  }

  @Override
  public @Nullable Object getCurrentKey() {
    return key;
  }

  @Override
  public @Nullable Object getCurrentValue() {
    return value;
  }

  @Override
  public float getProgress() {
    return pairs.isEmpty() ? 1 : (float) read / pairs.size();
  }

  @Override
  public void close() {}
}
