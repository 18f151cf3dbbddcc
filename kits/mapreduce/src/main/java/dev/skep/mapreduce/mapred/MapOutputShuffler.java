package dev.skep.mapreduce.mapred;

import dev.skep.mapreduce.internal.DefaultConfiguration;
import dev.skep.mapreduce.internal.KeyOrder;
import dev.skep.mapreduce.types.Pair;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Turns the output of a {@link MapDriver} into input for a {@link ReduceDriver}. */
public final class MapOutputShuffler<K, V> {
  private final Configuration conf;
  private final @Nullable Comparator<K> order;
  private final @Nullable Comparator<K> grouping;

  /** Creates a shuffler. Null stands for Hadoop's default. */
  public MapOutputShuffler(
      @Nullable Configuration conf,
      @Nullable Comparator<K> order,
      @Nullable Comparator<K> grouping) {
    this.conf = conf == null ? DefaultConfiguration.newConfiguration() : conf;
    this.order = order;
    this.grouping = grouping;
  }

  /** Sorts pairs by key, and returns the first key and the values of each group. */
  public List<Pair<K, List<V>>> shuffle(List<Pair<K, V>> pairs) {
    return KeyOrder.sortAndGroup(conf, pairs, order, grouping).stream().map(this::join).toList();
  }

  private Pair<K, List<V>> join(List<Pair<K, V>> group) {
    return new Pair<>(group.get(0).getFirst(), group.stream().map(Pair::getSecond).toList());
  }
}
