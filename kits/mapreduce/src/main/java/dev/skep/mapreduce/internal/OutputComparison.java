package dev.skep.mapreduce.internal;

import dev.skep.table.internal.compare.Difference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares the outputs of a job, file by file. */
public final class OutputComparison {
  private final DriverSetup setup;
  private @Nullable Comparator<?> keyComparator;
  private @Nullable Comparator<?> valueComparator;

  public OutputComparison(DriverSetup setup) {
    this.setup = setup;
  }

  public void setKeyComparator(Comparator<?> comparator) {
    keyComparator = comparator;
  }

  public void setValueComparator(Comparator<?> comparator) {
    valueComparator = comparator;
  }

  /** Returns one difference for each output that has any. */
  public List<Difference> differences(Outputs expected, Outputs actual, boolean ordered) {
    List<Difference> differences = new ArrayList<>();
    new PairComparison(setup.outputSerializations(), keyComparator, valueComparator, ordered)
        .difference("output", expected.main(), actual.main())
        .ifPresent(differences::add);

    // The test's comparators are written for the classes of the main output.
    var side = new PairComparison(setup.inputSerializations(), null, null, ordered);
    Set<String> files = new TreeSet<>(expected.side().keySet());
    files.addAll(actual.side().keySet());
    for (String file : files) {
      side.difference(
              "output '" + file + "'",
              expected.side().getOrDefault(file, List.of()),
              actual.side().getOrDefault(file, List.of()))
          .ifPresent(differences::add);
    }
    return differences;
  }
}
