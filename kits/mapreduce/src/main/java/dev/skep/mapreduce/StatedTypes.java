package dev.skep.mapreduce;

/** The classes of the keys and values that a mapper or reducer reads and writes. */
public interface StatedTypes<K1, V1, K2, V2> {
  Class<K1> getKeyInType();

  Class<V1> getValueInType();

  Class<K2> getKeyOutType();

  Class<V2> getValueOutType();
}
