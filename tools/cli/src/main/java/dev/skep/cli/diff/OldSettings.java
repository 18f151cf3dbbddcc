package dev.skep.cli.diff;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.vary.runs.RunComparison;
import dev.skep.vary.runs.RunComparison.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Looks for settings with which one Hive does as another did, by running the test with them. */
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

  private final Function<List<String>, RunComparison> trial;
  private final Map<List<String>, RunComparison> tried = new HashMap<>();

  /** Takes a way to run the test on the newer Hive with some settings, and compare the result. */
  OldSettings(Function<List<String>, RunComparison> trial) {
    this.trial = trial;
  }

  /** Says what brings the old answer back, or at least gets the statement accepted. */
  Optional<String> adviceOn(Finding finding, HiveVersion from, HiveVersion to) {
    return search(run -> run.resolves(finding))
        .map(settings -> "Hive %s does as %s with %s".formatted(to, from, settings))
        .or(
            () ->
                search(run -> run.accepts(finding))
                    .map(
                        settings ->
                            "Hive %s accepts it with %s, but its rows then differ"
                                .formatted(to, settings)));
  }

  /** Settings with which a run reaches the goal, and of which none is needless. */
  private Optional<String> search(Predicate<RunComparison> goal) {
    Predicate<List<String>> enough = settings -> goal.test(tried.computeIfAbsent(settings, trial));
    List<List<String>> candidates = new ArrayList<>(COMPATIBILITY.stream().map(List::of).toList());
    candidates.add(COMPATIBILITY);
    LAST_RESORTS.forEach(setting -> candidates.add(List.of(setting)));
    return candidates.stream()
        .filter(enough)
        .findFirst()
        .map(settings -> String.join(" and ", fewest(settings, enough)));
  }

  private static List<String> fewest(List<String> settings, Predicate<List<String>> enough) {
    List<String> needed = settings;
    for (String setting : settings) {
      List<String> fewer = new ArrayList<>(needed);
      fewer.remove(setting);
      if (!fewer.isEmpty() && enough.test(fewer)) {
        needed = fewer;
      }
    }
    return needed;
  }
}
