package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.Serializations;
import dev.skep.mapreduce.types.Pair;
import dev.skep.table.internal.compare.Difference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two lists of pairs, in order or as multisets. */
public record PairComparison(
    Serializations serializations,
    @Nullable Comparator<?> keyComparator,
    @Nullable Comparator<?> valueComparator,
    boolean ordered) {

  /** A key or value, and its bytes. */
  private record Cell(@Nullable Object object, Object content) {
    @SuppressWarnings("unchecked")
    boolean accepts(Cell actual, @Nullable Comparator<?> comparator) {
      if (object == null || actual.object == null) {
        return object == null && actual.object == null;
      }
      if (comparator != null) {
        return ((Comparator<Object>) comparator).compare(object, actual.object) == 0;
      }
      // Hadoop never asks a value for equals(), so many have none.
      return object.equals(actual.object)
          || (object.getClass() == actual.object.getClass() && content.equals(actual.content));
    }
  }

  private record CellPair(Cell key, Cell value) {}

  /** Compares the outputs of a job, and returns one difference for each output that has any. */
  public static List<Difference> differences(
      DriverSetup setup, Outputs expected, Outputs actual, boolean ordered) {
    List<Difference> differences = new ArrayList<>();
    var main =
        new PairComparison(
            setup.outputSerializations(), setup.keyComparator, setup.valueComparator, ordered);
    main.difference("output", expected.main(), actual.main()).ifPresent(differences::add);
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

  private Optional<Difference> difference(
      String title, List<Pair<Object, Object>> expected, List<Pair<Object, Object>> actual) {
    List<CellPair> expectedRows = rows(expected);
    List<CellPair> actualRows = rows(actual);
    boolean sameSize = expected.size() == actual.size();
    if (sameSize
        && IntStream.range(0, actual.size())
            .allMatch(i -> same(expectedRows.get(i), actualRows.get(i)))) {
      return Optional.empty();
    }
    int[] partners =
        PairMatching.of(
            expectedRows,
            actualRows,
            this::same,
            keyComparator == null && valueComparator == null,
            this::fingerprint);
    if (!ordered && sameSize && Arrays.stream(partners).noneMatch(a -> a == PairMatching.NONE)) {
      return Optional.empty();
    }
    // A diff compares text, so a pair that passed is shown as the actual pair that it passed for.
    List<Pair<Object, Object>> shown = new ArrayList<>();
    for (int e = 0; e < partners.length; e++) {
      shown.add(partners[e] == PairMatching.NONE ? expected.get(e) : actual.get(partners[e]));
    }
    List<Pair<Object, Object>> both = Stream.concat(shown.stream(), actual.stream()).toList();
    var keys = new PairText(serializations, both.stream().map(Pair::getFirst));
    var values = new PairText(serializations, both.stream().map(Pair::getSecond));
    List<List<String>> text =
        both.stream()
            .map(pair -> List.of(keys.of(pair.getFirst()), values.of(pair.getSecond())))
            .toList();
    return Optional.of(
        Diffs.describe(
            title,
            "key",
            text.subList(0, shown.size()),
            text.subList(shown.size(), text.size()),
            ordered));
  }

  private boolean same(CellPair expected, CellPair actual) {
    return expected.key.accepts(actual.key, keyComparator)
        && expected.value.accepts(actual.value, valueComparator);
  }

  /**
   * What pairs that match are likely to share. With a comparator for values that is only the key,
   * as values that it accepts may differ in their bytes.
   */
  private Object fingerprint(CellPair row) {
    return valueComparator != null && keyComparator == null
        ? row.key.content
        : List.of(row.key.content, row.value.content);
  }

  private List<CellPair> rows(List<Pair<Object, Object>> pairs) {
    return pairs.stream()
        .map(pair -> new CellPair(cell(pair.getFirst()), cell(pair.getSecond())))
        .toList();
  }

  private Cell cell(@Nullable Object object) {
    return object == null || Serializations.isImmutable(object)
        ? new Cell(object, String.valueOf(object))
        : new Cell(object, ByteBuffer.wrap(serializations.bytes(object)));
  }
}
