package dev.skep.mapreduce.types;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A key and its value. Either may be null, as in the output of a job. */
public final class Pair<K extends @Nullable Object, V extends @Nullable Object>
    implements Comparable<Pair<K, V>> {
  private final K first;
  private final V second;

  public Pair(K first, V second) {
    this.first = first;
    this.second = second;
  }

  /** Returns the key. */
  public K getFirst() {
    return first;
  }

  /** Returns the value. */
  public V getSecond() {
    return second;
  }

  /** Orders by key, then by value. Both must be {@link Comparable}, and not null. */
  @Override
  public int compareTo(Pair<K, V> other) {
    int byKey = compare(first, other.first);
    return byKey != 0 ? byKey : compare(second, other.second);
  }

  @SuppressWarnings("unchecked")
  private static int compare(@Nullable Object left, @Nullable Object right) {
    return ((Comparable<Object>) Objects.requireNonNull(left))
        .compareTo(Objects.requireNonNull(right));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Pair<?, ?> pair
        && Objects.equals(first, pair.first)
        && Objects.equals(second, pair.second);
  }

  @Override
  public int hashCode() {
    return Objects.hash(first, second);
  }

  @Override
  public String toString() {
    return "(" + first + ", " + second + ")";
  }
}
