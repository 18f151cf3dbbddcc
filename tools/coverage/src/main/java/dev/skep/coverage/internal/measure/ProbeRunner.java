package dev.skep.coverage.internal.measure;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.skep.coverage.internal.measure.Probe.Chain;
import dev.skep.coverage.internal.measure.Probe.Item;
import dev.skep.coverage.internal.report.Goal;
import dev.skep.sql.internal.text.Printing;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.CheckSettings;
import dev.skep.script.Failure;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has Hive answer probes, and counts in the answers how often each rule was met. */
final class ProbeRunner {

  private static final Reading TOO_MANY =
      new Reading(
          0,
          String.format(
              Locale.ROOT, "Skep looks at no more than %,d rows or pairs of rows", ProbeRows.MAX),
          false);

  /** For a few rows, vectors only cost time. Hive 3 also fails on some probes with them. */
  private static final Map<String, String> ROW_BY_ROW =
      Map.of("hive.vectorized.execution.enabled", "false");

  private final Sandbox sandbox;
  private final Map<Rule, Reading> readings;

  /** Takes the map into which it puts what it finds. */
  ProbeRunner(Sandbox sandbox, Map<Rule, Reading> readings) {
    this.sandbox = sandbox;
    this.readings = readings;
  }

  /** Runs the probes of one block. */
  void run(List<Probe> probes) {
    Optional<ProbeRows> shared = fetchChain(probes);
    for (Probe probe : probes) {
      Chain chain = probe.chain();
      if (chain == null || shared.isEmpty()) {
        run(probe, () -> fetch(probe, probe.rows()));
      } else if (chain.isOwnRow() == null) {
        // A later join repeats the pairs of an earlier one.
        run(probe, () -> shared.get().distinctIn(probe.columns()));
      } else {
        run(probe, () -> shared.get().where(requireNonNull(chain.isOwnRow())));
      }
    }
  }

  /** One query of the longest chain costs less than one for each, which repeats those before it. */
  private Optional<ProbeRows> fetchChain(List<Probe> probes) {
    List<Probe> chained = probes.stream().filter(probe -> probe.chain() != null).toList();
    if (chained.size() < 2) {
      return Optional.empty();
    }
    Probe last = chained.get(chained.size() - 1);
    Chain longest = requireNonNull(last.chain());
    List<String> columns =
        Stream.concat(
                chained.stream().flatMap(probe -> probe.columns().stream()),
                Stream.ofNullable(longest.isOwnRow()))
            .distinct()
            .toList();
    try {
      return Optional.of(fetch(last.with(), columns, longest.from())).filter(ProbeRows::isWhole);
    } catch (StatementException e) {
      // Each probe then runs by itself, and one that fails says why.
      return Optional.empty();
    }
  }

  private void run(Probe probe, Supplier<ProbeRows> answer) {
    List<Item> items = probe.counting();
    items.forEach(item -> item.counts().keySet().forEach(rule -> readings.put(rule, TOO_MANY)));
    try {
      ProbeRows rows = answer.get();
      count(probe, rows, probe.allPairs() == null);
      if (probe.fewerRows() != null && !rows.isWhole()) {
        count(probe, fetch(probe, probe.fewerRows()), false);
      }
      // Hive would go through all the pairs, however few it is asked for.
      if (probe.allPairs() != null
          && items.stream().anyMatch(Item::needsAllRows)
          && rows.isWhole()
          && Counts.pairs(rows.valuesOf(probe.items().get(0).columns())) <= ProbeRows.MAX) {
        Probe rest = probe.narrowedTo(Item::needsAllRows);
        count(rest, fetch(rest, probe.allPairs()), true);
      }
    } catch (StatementException e) {
      if (items.size() > 1) {
        for (Item item : items) {
          Probe alone = probe.narrowedTo(item::equals);
          run(alone, () -> fetch(alone, alone.rows()));
        }
        return;
      }
      String reason = "Hive refuses to work it out alone: " + Printing.shortened(e.reason(), 160);
      Reading failed = new Reading(0, reason, e.phase() != Failure.Phase.RUNNING);
      items.get(0).counts().keySet().forEach(rule -> readings.put(rule, failed));
    }
  }

  private ProbeRows fetch(Probe probe, String from) {
    return fetch(probe.with(), probe.columns(), from);
  }

  private ProbeRows fetch(String with, List<String> columns, String from) {
    String selected =
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i) + " AS skep_c" + i)
            .collect(joining(",\n"));
    String query = "%sSELECT %s\n%s\nLIMIT %s".formatted(with, selected, from, ProbeRows.MAX + 1);
    CheckSettings settings = new CheckSettings(sandbox);
    Supplier<Result> hive = () -> sandbox.execute(sandbox.classify(query));
    // Strict mode would refuse a query without the statement's filter or its join's condition.
    Result result =
        settings.during(CheckSettings.Scope.OF_SCRIPT, () -> settings.with(ROW_BY_ROW, hive));
    return new ProbeRows(columns, result.rows());
  }

  /** Where rows are missing, a rule that was met still counts, but one that was not stays open. */
  private void count(Probe probe, ProbeRows rows, boolean isAllRows) {
    for (Item item : probe.counting()) {
      List<List<@Nullable Object>> values = rows.valuesOf(item.columns());
      boolean isExact = rows.isWhole() && (isAllRows || !item.needsAllRows());
      item.counts()
          .forEach(
              (rule, counter) -> {
                // A row's match may be among the pairs that were cut off.
                boolean needsEveryRow =
                    probe.allPairs() != null && !item.needsAllRows() && rule.goal() != Goal.MATCH;
                long hits = needsEveryRow && !isExact ? 0 : counter.in(values);
                if (hits > 0 || isExact) {
                  readings.put(rule, new Reading(hits, null, false));
                }
              });
    }
  }
}
