package dev.skep.coverage.rules;

import static java.util.Objects.requireNonNull;

import dev.skep.coverage.rules.Probe.Chain;
import dev.skep.coverage.rules.Probe.Item;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.script.Failure;
import dev.skep.sql.internal.query.ProbeRows;
import dev.skep.sql.internal.text.Printing;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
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
      return Optional.of(ProbeRows.fetch(sandbox, last.with(), columns, longest.from()))
          .filter(ProbeRows::isWhole);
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
    return ProbeRows.fetch(sandbox, probe.with(), probe.columns(), from);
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
