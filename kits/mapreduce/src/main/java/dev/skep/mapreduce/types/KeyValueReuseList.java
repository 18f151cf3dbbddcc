package dev.skep.mapreduce.types;

import dev.skep.mapreduce.internal.io.Serializations;
import java.util.ArrayList;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;

/** The input of one call to a reducer, in which every value has a key of its own. */
@SuppressWarnings("serial") // a list only by inheritance; it is never serialized
public final class KeyValueReuseList<K, V> extends ArrayList<Pair<K, V>> {
  private final Serializations serializations;
  private K key;
  private V value;

  /** Creates an empty list whose {@link #valueIterator} refills {@code key} and {@code value}. */
  public KeyValueReuseList(K key, V value, Configuration conf) {
    this.serializations = new Serializations(conf);
    this.key = key;
    this.value = value;
  }

  /** Returns the key of the value that {@link #valueIterator} gave last. */
  public K getCurrentKey() {
    return key;
  }

  /** Returns the values as a reducer sees them: one object, refilled at each step. */
  public Iterator<V> valueIterator() {
    return stream().map(this::moveTo).iterator();
  }

  /** Returns a deep copy, made with the serializations of {@code conf}. */
  public KeyValueReuseList<K, V> clone(Configuration conf) {
    var copier = new Serializations(conf);
    var clone = new KeyValueReuseList<K, V>(copier.copy(key), copier.copy(value), conf);
    for (Pair<K, V> pair : this) {
      clone.add(new Pair<>(copier.copy(pair.getFirst()), copier.copy(pair.getSecond())));
    }
    return clone;
  }

  private V moveTo(Pair<K, V> pair) {
    key = serializations.copy(pair.getFirst(), key);
    value = serializations.copy(pair.getSecond(), value);
    return value;
  }
}
