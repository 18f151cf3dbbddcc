package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.PairFormat;
import dev.skep.mapreduce.internal.io.RawPair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapred.OutputCollector;

/** What the mappers of a job wrote, serialized and divided among the reducers. */
final class MapOutput implements OutputCollector<Object, Object> {
  private final Map<Integer, List<RawPair>> partitions = new HashMap<>();
  private final HadoopApi<?> api;
  private final PairFormat format;
  private final Object partitioner;
  private final int reducers;

  MapOutput(HadoopApi<?> api, PairFormat format, Object partitioner, int reducers) {
    this.api = api;
    this.format = format;
    this.partitioner = partitioner;
    this.reducers = reducers;
  }

  @Override
  public synchronized void collect(Object key, Object value) throws IOException {
    RawPair pair = format.write(key, value);
    int partition = reducers == 1 ? 0 : api.partition(partitioner, key, value, reducers);
    if (partition < 0 || partition >= reducers) {
      throw new IOException(
          "Illegal partition for %s: %s returned %d, but the reducers are numbered 0 to %d"
              .formatted(key, partitioner.getClass().getName(), partition, reducers - 1));
    }
    partitions.computeIfAbsent(partition, unused -> new ArrayList<>()).add(pair);
  }

  synchronized List<RawPair> partition(int number) {
    return partitions.getOrDefault(number, List.of());
  }
}
