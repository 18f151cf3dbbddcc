package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.PairFormat;
import dev.skep.mapreduce.internal.io.RawPair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapred.OutputCollector;

/** What one map task wrote, serialized and divided among the reducers. */
final class MapOutput implements OutputCollector<Object, Object> {
  private final Map<Integer, List<RawPair>> partitions = new HashMap<>();
  private final PairFormat format;
  private final Partitioning partitioning;

  MapOutput(PairFormat format, Partitioning partitioning) {
    this.format = format;
    this.partitioning = partitioning;
  }

  @Override
  public synchronized void collect(Object key, Object value) throws IOException {
    RawPair pair = format.write(key, value);
    partitions
        .computeIfAbsent(partitioning.partition(pair, key, value), unused -> new ArrayList<>())
        .add(pair);
  }

  synchronized List<RawPair> partition(int number) {
    return partitions.getOrDefault(number, List.of());
  }
}
