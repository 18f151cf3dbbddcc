package dev.skep.mapreduce.internal;

import dev.skep.table.internal.compare.Difference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.counters.AbstractCounters;
import org.apache.hadoop.mapreduce.counters.CounterGroupBase;

/** The values that a test expects of counters. One that was never touched stands at zero. */
public final class ExpectedCounters {
  private record Name(String group, String counter) {
    List<String> row(long value) {
      return List.of(group + " / " + counter, Long.toString(value));
    }
  }

  private record Expected(Name name, long value) {}

  /** The groups that Hadoop's own task and job code counts in, under their new and old names. */
  private static final Pattern BUILT_IN =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.(mapreduce\\.(Task|Job|FileSystem|lib\\.\\w+\\.File\\w+Format)"
              + "|mapred\\.(Task|JobInProgress|File\\w+Format)\\$)Counter|FileSystemCounters");

  private final List<Expected> expected = new ArrayList<>();
  private boolean strict;

  public void add(String group, String counter, long value) {
    if (BUILT_IN.matcher(group).matches()) {
      throw new IllegalArgumentException(
          "%s is one of Hadoop's own counters, which a driver does not keep: check the output instead"
              .formatted(counter));
    }
    expected.add(new Expected(new Name(group, counter), value));
  }

  /** Makes every other counter that is not zero a difference. */
  public void beStrict() {
    strict = true;
  }

  public void clear() {
    expected.clear();
  }

  public List<Difference> differences(AbstractCounters<?, ?> counters) {
    List<List<String>> expectedRows = new ArrayList<>();
    List<List<String>> actualRows = new ArrayList<>();
    Map<Name, Long> values = values(counters);
    for (Expected counter : expected) {
      expectedRows.add(counter.name.row(counter.value));
      actualRows.add(counter.name.row(values.getOrDefault(counter.name, 0L)));
    }
    if (strict) {
      expected.forEach(counter -> values.remove(counter.name));
      values.forEach((name, value) -> actualRows.add(name.row(value)));
    }

    return expectedRows.equals(actualRows)
        ? List.of()
        : List.of(Diffs.describe("counters", "counter", expectedRows, actualRows, false));
  }

  private static Map<Name, Long> values(AbstractCounters<?, ?> counters) {
    Map<Name, Long> values = new LinkedHashMap<>();
    for (CounterGroupBase<? extends Counter> group : counters) {
      for (Counter counter : group) {
        if (counter.getValue() != 0) {
          values.put(new Name(group.getName(), counter.getName()), counter.getValue());
        }
      }
    }
    return values;
  }
}
