package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Chooses the comparators of a shuffle: the test's, or the configuration's, or the key's own. */
@SuppressWarnings("unchecked")
public final class KeyOrder {
  private final JobConf conf;
  private final Class<?> keyClass;

  KeyOrder(JobConf conf, Class<?> keyClass) {
    this.conf = conf;
    this.keyClass = keyClass;
  }

  /** Sorts pairs as objects, outside any job, and splits them where the key changes. */
  public static <K, V> List<List<Pair<K, V>>> sortAndGroup(
      Configuration conf,
      List<Pair<K, V>> pairs,
      @Nullable Comparator<K> order,
      @Nullable Comparator<K> grouping) {
    if (pairs.isEmpty()) {
      return List.of();
    }
    var defaults = new KeyOrder(new JobConf(conf), pairs.get(0).getFirst().getClass());
    Comparator<? super K> sort = order != null ? order : defaults.sort(null);
    Comparator<? super K> sameGroup =
        grouping != null ? grouping : defaults.choose(null, MRJobConfig.GROUP_COMPARATOR_CLASS);
    if (sameGroup == null) {
      sameGroup = sort;
    }
    List<Pair<K, V>> sorted = new ArrayList<>(pairs);
    sorted.sort(Comparator.comparing(Pair::getFirst, sort));

    List<List<Pair<K, V>>> groups = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= sorted.size(); end++) {
      if (end == sorted.size()
          || sameGroup.compare(sorted.get(end - 1).getFirst(), sorted.get(end).getFirst()) != 0) {
        groups.add(sorted.subList(start, end));
        start = end;
      }
    }
    return groups;
  }

  /** Returns the order in which keys reach a reducer. */
  RawComparator<Object> sort(@Nullable RawComparator<?> given) {
    RawComparator<Object> chosen = choose(given, MRJobConfig.KEY_COMPARATOR);
    if (chosen != null) {
      return chosen;
    }
    if (!WritableComparable.class.isAssignableFrom(keyClass)) {
      throw new IllegalStateException(
          """
          Hadoop cannot sort keys of %s. Implement WritableComparable, or call \
          withKeyOrderComparator(comparator).\
          """
              .formatted(keyClass.getName()));
    }
    return WritableComparator.get(keyClass.asSubclass(WritableComparable.class), conf);
  }

  /** Returns the comparator that tells which neighbouring keys share a call to the reducer. */
  RawComparator<Object> grouping(@Nullable RawComparator<?> given, RawComparator<Object> sort) {
    RawComparator<Object> chosen = choose(given, MRJobConfig.GROUP_COMPARATOR_CLASS);
    return chosen != null ? chosen : sort;
  }

  /** Returns the same for a combiner, to which the reducer's grouping does not apply. */
  RawComparator<Object> combinerGrouping(RawComparator<Object> sort) {
    RawComparator<Object> chosen = choose(null, MRJobConfig.COMBINER_GROUP_COMPARATOR_CLASS);
    return chosen != null ? chosen : sort;
  }

  private @Nullable RawComparator<Object> choose(@Nullable RawComparator<?> given, String setting) {
    if (given != null) {
      return new BytesFirst((RawComparator<Object>) TaskAttempt.configure(given, conf));
    }
    Class<?> type = conf.getClass(setting, null);
    return type == null
        ? null
        : new BytesFirst((RawComparator<Object>) ReflectionUtils.newInstance(type, conf));
  }

  /**
   * Compares bytes, as Hadoop does. MRUnit never calls that method, so comparators written for its
   * tests often declare it unimplemented; only those are given objects instead.
   */
  private final class BytesFirst implements RawComparator<Object> {
    private final RawComparator<Object> comparator;
    private @Nullable SerializationFactory fallback;

    BytesFirst(RawComparator<Object> comparator) {
      this.comparator = comparator;
    }

    @Override
    public int compare(Object left, Object right) {
      return comparator.compare(left, right);
    }

    @Override
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
      if (fallback == null) {
        try {
          return comparator.compare(b1, s1, l1, b2, s2, l2);
        } catch (RuntimeException e) {
          if (!declaresItselfUnimplemented(e)) {
            throw e;
          }
          fallback = new SerializationFactory(conf);
        }
      }
      return compare(read(fallback, b1, s1, l1), read(fallback, b2, s2, l2));
    }

    private static boolean declaresItselfUnimplemented(RuntimeException e) {
      return e instanceof UnsupportedOperationException
          || String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("not implemented");
    }

    private Object read(SerializationFactory factory, byte[] bytes, int start, int length) {
      var in = new DataInputBuffer();
      in.reset(bytes, start, length);
      Deserializer<?> deserializer = factory.getDeserializer(keyClass);
      try {
        deserializer.open(in);
        return deserializer.deserialize(null);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
