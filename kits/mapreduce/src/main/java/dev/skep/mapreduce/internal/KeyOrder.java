package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.RawPair;
import dev.skep.mapreduce.internal.io.Serializations;
import dev.skep.mapreduce.types.Pair;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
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

  /** Sorts pairs outside any job, and splits them where the key changes. */
  public static <K, V> List<List<Pair<K, V>>> sortAndGroup(
      Configuration conf,
      List<Pair<K, V>> pairs,
      @Nullable Comparator<K> order,
      @Nullable Comparator<K> grouping) {
    if (pairs.isEmpty()) {
      return List.of();
    }
    var defaults = new KeyOrder(new JobConf(conf), pairs.get(0).getFirst().getClass());
    Comparator<Object> sort =
        order != null ? defaults.asInAJob(order) : defaults.onBytes(defaults.sort(null));
    Comparator<Object> sameGroup = sort;
    if (grouping != null) {
      sameGroup = defaults.asInAJob(grouping);
    } else if (defaults.choose(null, MRJobConfig.GROUP_COMPARATOR_CLASS)
        instanceof ComparatorWithAdvice named) {
      sameGroup = defaults.onBytes(named);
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

  /** Returns the comparator that groups a combiner's keys, which is not the reducer's. */
  RawComparator<Object> combinerGrouping(RawComparator<Object> sort) {
    RawComparator<Object> chosen = choose(null, MRJobConfig.COMBINER_GROUP_COMPARATOR_CLASS);
    return chosen != null ? chosen : sort;
  }

  private @Nullable RawComparator<Object> choose(@Nullable RawComparator<?> given, String setting) {
    if (given != null) {
      return adopt(given);
    }
    Class<?> type = conf.getClass(setting, null);
    return type == null
        ? null
        : new ComparatorWithAdvice((RawComparator<Object>) ReflectionUtils.newInstance(type, conf));
  }

  private RawComparator<Object> adopt(RawComparator<?> given) {
    return new ComparatorWithAdvice((RawComparator<Object>) TaskAttempt.configure(given, conf));
  }

  /** Gives bytes to a {@link RawComparator}, as a job would, and objects to any other. */
  private Comparator<Object> asInAJob(Comparator<?> given) {
    return given instanceof RawComparator<?> raw ? onBytes(adopt(raw)) : (Comparator<Object>) given;
  }

  private Comparator<Object> onBytes(RawComparator<?> comparator) {
    var serializations = new Serializations(conf);
    IdentityHashMap<Object, RawPair> written = new IdentityHashMap<>();
    return Comparator.comparing(
        key -> written.computeIfAbsent(key, unused -> RawPair.ofKey(serializations.bytes(key))),
        (left, right) -> left.compareKey(right, comparator));
  }

  /**
   * Tools that compare only objects let a comparator leave its method for bytes unwritten. A
   * cluster fails such a job, so Skep does too, and says how to fix it.
   */
  private record ComparatorWithAdvice(RawComparator<Object> comparator)
      implements RawComparator<Object> {
    @Override
    public int compare(Object left, Object right) {
      return comparator.compare(left, right);
    }

    @Override
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
      try {
        return comparator.compare(b1, s1, l1, b2, s2, l2);
      } catch (RuntimeException e) {
        if (e instanceof UnsupportedOperationException
            || String.valueOf(e.getMessage())
                .toLowerCase(Locale.ROOT)
                .contains("not implemented")) {
          throw new IllegalStateException(
              """
              %s cannot compare bytes, which is all that Hadoop asks of it. Write that method, or \
              extend WritableComparator and call super(keyClass, true).\
              """
                  .formatted(comparator.getClass().getName()),
              e);
        }
        throw e;
      }
    }
  }
}
