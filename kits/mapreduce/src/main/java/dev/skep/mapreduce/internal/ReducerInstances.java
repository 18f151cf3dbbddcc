package dev.skep.mapreduce.internal;

import java.util.Arrays;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * The reducers or combiners of a job's tasks. The first task gets the test's own object. Later ones
 * get a new one, as on a cluster, if its class has a constructor without arguments.
 */
final class ReducerInstances {
  private final Object first;
  private boolean used;

  ReducerInstances(Object first) {
    this.first = first;
  }

  Object next() {
    if (used && hasPlainConstructor()) {
      return ReflectionUtils.newInstance(first.getClass(), null);
    }
    used = true;
    return first;
  }

  private boolean hasPlainConstructor() {
    return Arrays.stream(first.getClass().getDeclaredConstructors())
        .anyMatch(constructor -> constructor.getParameterCount() == 0);
  }
}
