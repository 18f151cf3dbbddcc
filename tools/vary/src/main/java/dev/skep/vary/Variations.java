package dev.skep.vary;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.shell.StatementListener;
import java.util.List;
import java.util.stream.Stream;

/** The variations of one run. Several are combined, since most tests pass under all of them. */
public record Variations(List<Variation> all) {

  static final Variations NONE = of();
  static final Variations ORDER = of(Variation.ORDER);
  static final Variations OPPOSITE_ORDER = of(Variation.OPPOSITE_ORDER);
  static final Variations LARGE_DATA =
      of(
          Variation.MAPPERS,
          Variation.REDUCERS,
          Variation.NO_MAP_JOINS,
          Variation.NO_STATISTICS,
          Variation.NO_FETCH);

  /** The combinations that together try every variation. */
  public static List<Variations> probes() {
    return List.of(ORDER, OPPOSITE_ORDER, LARGE_DATA);
  }

  /** Combines some variations. */
  public static Variations of(Variation... variations) {
    return new Variations(List.of(variations));
  }

  /** Returns a listener that applies them to one run. The seed chooses the order of the rows. */
  public StatementListener listener(long seed) {
    return new VariedRun(this, seed, new FirstResults());
  }

  Variations and(Variation more) {
    return new Variations(Stream.concat(all.stream(), Stream.of(more)).toList());
  }

  boolean has(Variation variation) {
    return all.contains(variation);
  }

  /** 1 or -1 for the two orders, and 0 for Hive's own. */
  int direction() {
    if (has(Variation.ORDER)) {
      return 1;
    }
    return has(Variation.OPPOSITE_ORDER) ? -1 : 0;
  }

  String condition() {
    return all.stream().map(Variation::condition).collect(joining(", and "));
  }
}
