package dev.skep.mapreduce;

import dev.skep.mapreduce.internal.KeyOrder;
import dev.skep.mapreduce.internal.Shuffle;
import dev.skep.mapreduce.types.KeyValueReuseList;
import dev.skep.mapreduce.types.Pair;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Turns pairs into input for a {@link ReduceDriver}, as for testing a secondary sort. */
public final class ReduceFeeder<K, V> {
  private final Configuration conf;

  public ReduceFeeder(Configuration conf) {
    this.conf = conf;
  }

  /** Sorts and groups pairs with the configuration's comparators, or the keys' own. */
  public List<KeyValueReuseList<K, V>> sortAndGroup(List<Pair<K, V>> pairs) {
    return sortAndGroup(pairs, null, null);
  }

  /** Sorts and groups pairs with one comparator. */
  public List<KeyValueReuseList<K, V>> sortAndGroup(List<Pair<K, V>> pairs, Comparator<K> order) {
    return sortAndGroup(pairs, order, order);
  }

  /** Sorts pairs by key, then groups neighbours. Null stands for the default comparator. */
  public List<KeyValueReuseList<K, V>> sortAndGroup(
      List<Pair<K, V>> pairs, @Nullable Comparator<K> order, @Nullable Comparator<K> grouping) {
    return KeyOrder.sortAndGroup(conf, pairs, order, grouping).stream().map(this::group).toList();
  }

  /** Returns a group in which all values have the same key. */
  public KeyValueReuseList<K, V> updateInput(K key, List<V> values) {
    return group(values.stream().map(value -> new Pair<>(key, value)).toList());
  }

  public KeyValueReuseList<K, V> updateInput(Pair<K, List<V>> input) {
    return updateInput(input.getFirst(), input.getSecond());
  }

  public List<KeyValueReuseList<K, V>> updateAll(List<Pair<K, List<V>>> inputs) {
    return inputs.stream().map(this::updateInput).toList();
  }

  private KeyValueReuseList<K, V> group(List<Pair<K, V>> pairs) {
    Pair<K, V> first = Shuffle.requireValues(pairs).get(0);
    var group = new KeyValueReuseList<>(first.getFirst(), first.getSecond(), conf);
    group.addAll(pairs);
    // The list refills its first key and value, which must not be the caller's.
    return group.clone(conf);
  }
}
