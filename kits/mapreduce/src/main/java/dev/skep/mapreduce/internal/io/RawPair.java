package dev.skep.mapreduce.internal.io;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;

/** A serialized key and value, as they travel from a mapper to a reducer. */
public final class RawPair {
  /**
   * The key starts after some padding, as in Hadoop's buffers, so that a comparator which ignores
   * its offsets fails here too.
   */
  private static final int KEY_START = 3;

  private final byte[] bytes;
  private final int keyLength;

  RawPair(byte[] key, byte[] value) {
    keyLength = key.length;
    bytes = new byte[KEY_START + keyLength + value.length];
    System.arraycopy(key, 0, bytes, KEY_START, keyLength);
    System.arraycopy(value, 0, bytes, KEY_START + keyLength, value.length);
  }

  /** Returns a pair that has a key alone, for comparing it. */
  public static RawPair ofKey(byte[] key) {
    return new RawPair(key, new byte[0]);
  }

  /** Tells whether two lists hold the same pairs, byte for byte and in the same order. */
  public static boolean sameBytes(List<RawPair> left, List<RawPair> right) {
    return left.size() == right.size()
        && IntStream.range(0, left.size())
            .allMatch(i -> Arrays.equals(left.get(i).bytes, right.get(i).bytes));
  }

  /** Compares the two keys as bytes. */
  public int compareKey(RawPair other, RawComparator<?> order) {
    return order.compare(bytes, KEY_START, keyLength, other.bytes, KEY_START, other.keyLength);
  }

  void expose(DataInputBuffer key, DataInputBuffer value) {
    int valueStart = KEY_START + keyLength;
    key.reset(bytes, KEY_START, keyLength);
    value.reset(bytes, valueStart, bytes.length - valueStart);
  }
}
