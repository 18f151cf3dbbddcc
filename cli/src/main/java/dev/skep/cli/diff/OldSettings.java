package dev.skep.cli.diff;

import dev.skep.cli.diff.TraceComparison.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Looks for settings with which Hive 4.0 does as 3.1 did, by running the test with them. */
final class OldSettings {
  /** Each undoes a change that Hive 4 made on purpose. A difference may need several. */
  private static final List<String> COMPATIBILITY =
      List.of(
          "hive.default.nulls.last=false",
          "hive.datetime.formatter=SIMPLE",
          "hive.datetime.formatter.resolver.style=LENIENT",
          "hive.strict.timestamp.conversion=false",
          "hive.strict.checks.type.safety=false",
          "hive.local.time.zone=UTC",
          "hive.parquet.timestamp.skip.conversion=false",
          "hive.exec.dynamic.partition.mode=strict",
          "hive.ctas.external.tables=false");

  /** Each turns off a part of Hive 4 that should change no answer, and at times does. */
  private static final List<String> LAST_RESORTS =
      List.of(
          "hive.optimize.index.filter=false",
          "hive.vectorized.execution.enabled=false",
          "hive.cbo.enable=false");

  private final Function<List<String>, TraceComparison> trial;
  private final Map<List<String>, TraceComparison> tried = new HashMap<>();

  /** Takes a way to run the test on Hive 4.0 with some settings, and compare that with 3.1. */
  OldSettings(Function<List<String>, TraceComparison> trial) {
    this.trial = trial;
  }

  /** Settings that resolve a difference and of which none is needless, or else an empty list. */
  List<String> resolving(Finding finding) {
    return Stream.of(
            COMPATIBILITY.stream().map(List::of),
            Stream.of(COMPATIBILITY),
            LAST_RESORTS.stream().map(List::of))
        .flatMap(candidates -> candidates)
        .filter(settings -> resolves(settings, finding))
        .findFirst()
        .map(settings -> fewest(settings, finding))
        .orElse(List.of());
  }

  private List<String> fewest(List<String> enough, Finding finding) {
    List<String> needed = enough;
    for (String setting : enough) {
      List<String> fewer = new ArrayList<>(needed);
      fewer.remove(setting);
      if (!fewer.isEmpty() && resolves(fewer, finding)) {
        needed = fewer;
      }
    }
    return needed;
  }

  private boolean resolves(List<String> settings, Finding finding) {
    return tried.computeIfAbsent(settings, trial).resolves(finding);
  }
}
