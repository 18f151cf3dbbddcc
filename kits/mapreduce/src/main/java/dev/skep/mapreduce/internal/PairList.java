package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.Serializations;
import dev.skep.mapreduce.types.Pair;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Collects copies of pairs, because tasks write the same objects again and again. */
final class PairList implements Destination {
  private final List<Pair<Object, Object>> pairs = new ArrayList<>();
  private final Serializations serializations;

  PairList(Configuration conf) {
    this.serializations = new Serializations(conf);
  }

  @Override
  public synchronized void collect(Object key, Object value) {
    pairs.add(new Pair<>(serializations.copy(key), serializations.copy(value)));
  }

  @Override
  public synchronized List<Pair<Object, Object>> finish() {
    return pairs;
  }
}
