package dev.skep.mapreduce.internal.io;

import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** Feeds serialized pairs to Hadoop's own reduce-side iterators. */
public final class RawPairCursor implements RawKeyValueIterator {
  private final List<RawPair> pairs;
  private final PairFormat format;
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private int position = -1;

  public RawPairCursor(List<RawPair> pairs, PairFormat format) {
    this.pairs = pairs;
    this.format = format;
  }

  /** Returns the index of the current pair. */
  public int position() {
    return position;
  }

  @SuppressWarnings("unchecked")
  public Class<Object> keyClass() {
    return (Class<Object>) format.keyClass();
  }

  @SuppressWarnings("unchecked")
  public Class<Object> valueClass() {
    return (Class<Object>) format.valueClass();
  }

  @Override
  public boolean next() {
    if (position + 1 == pairs.size()) {
      return false;
    }
    pairs.get(++position).expose(key, value);
    return true;
  }

  @Override
  public DataInputBuffer getKey() {
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    return value;
  }

  @Override
  public Progress getProgress() {
    return new Progress();
  }

  @Override
  public void close() {}
}
