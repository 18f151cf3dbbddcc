package dev.skep.coverage.internal.measure;

import static java.util.Objects.requireNonNull;

import dev.skep.coverage.internal.measure.Probe.Item;
import dev.skep.coverage.internal.report.Goal;
import dev.skep.coverage.internal.sql.Definitions;
import dev.skep.coverage.internal.sql.Nullability;
import dev.skep.coverage.internal.sql.ParsedSql;
import dev.skep.coverage.internal.sql.QueryBlock;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.CheckSettings;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Failure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Measures the statements of one session. It asks Hive its own queries just before a statement
 * runs, so the statement itself, and all tables, stay as they are.
 */
public final class Meter {

  /** How many rows of a probe, or pairs of rows of a join, are looked at. */
  static final int MAX_ROWS = 100_000;

  /**
   * What is known of a rule.
   *
   * @param hits how many rows, pairs or groups met it
   * @param obstacle why it could not be measured, or null
   * @param isLasting whether no other data would remove the obstacle
   */
  public record Reading(long hits, @Nullable String obstacle, boolean isLasting) {
    static final Reading NONE = new Reading(0, null, false);
  }

  private final Sandbox sandbox;
  private final Definitions definitions;
  private final Repeatability repeatability;

  public Meter(Sandbox sandbox) {
    this.sandbox = sandbox;
    this.definitions = Definitions.of(sandbox);
    this.repeatability = new Repeatability(definitions);
  }

  /** Starts from what the statements of another session have defined. */
  void inherit(Meter other) {
    definitions.inherit(other.definitions);
    repeatability.inherit(other.repeatability);
  }

  public Definitions definitions() {
    return definitions;
  }

  /** Notes a statement that has succeeded. */
  public void ran(ParsedSql sql) {
    definitions.add(sql);
    if (sql.root().is("TOK_CREATEFUNCTION")) {
      ClassLoader loader =
          sandbox instanceof LocalSandbox local
              ? local.conf().getClassLoader()
              : Thread.currentThread().getContextClassLoader();
      repeatability.addFunction(sql.root().child(1).string(), loader);
    }
  }

  /**
   * Measures the rules of some blocks.
   *
   * @param choose is given all their rules, and returns those that are worth a query
   * @return a reading for each of the chosen
   */
  public Map<Rule, Reading> measure(
      Collection<QueryBlock> blocks, Function<List<Rule>, Set<Rule>> choose) {
    Nullability nullability = new Nullability(definitions);
    Set<SqlNode> joins = new HashSet<>();
    Map<Rule, Optional<String>> rules = new LinkedHashMap<>();
    List<List<Probe>> byBlock = new ArrayList<>();
    for (QueryBlock block : blocks) {
      ProbeWriter writer = new ProbeWriter(block, nullability, repeatability, joins);
      rules.putAll(writer.rules());
      byBlock.add(writer.probes());
    }
    Set<Rule> chosen = choose.apply(List.copyOf(rules.keySet()));
    Map<Rule, Reading> readings = new LinkedHashMap<>();
    rules.forEach(
        (rule, obstacle) ->
            readings.put(
                rule, obstacle.map(why -> new Reading(0, why, true)).orElse(Reading.NONE)));
    Predicate<Item> isOpen = item -> !Collections.disjoint(item.counts().keySet(), chosen);
    for (List<Probe> probes : byBlock) {
      List<Probe> open =
          probes.stream()
              .filter(probe -> probe.items().stream().anyMatch(isOpen))
              .map(probe -> narrowed(probe, isOpen))
              .toList();
      Map<Probe, List<@Nullable Object[]>> chained = fetchChain(open);
      open.forEach(probe -> run(probe, chained.get(probe), readings));
    }
    readings.keySet().retainAll(chosen);
    return readings;
  }

  /** An item with no rules is one that the query needs. */
  private static Probe narrowed(Probe probe, Predicate<Item> wanted) {
    return probe.with(
        probe.items().stream()
            .filter(item -> item.counts().isEmpty() || wanted.test(item))
            .toList());
  }

  /** One query for several joins costs less than one for each, which repeats those before it. */
  private Map<Probe, List<@Nullable Object[]>> fetchChain(List<Probe> probes) {
    List<Probe> joins = probes.stream().filter(probe -> probe.chain() != null).toList();
    Map<Probe, List<@Nullable Object[]>> shares = new HashMap<>();
    if (joins.size() < 2) {
      return shares;
    }
    Probe last = joins.get(joins.size() - 1);
    try {
      Probe all = last.with(joins.stream().flatMap(join -> join.items().stream()).toList());
      List<@Nullable Object[]> rows = fetch(all, requireNonNull(last.chain()));
      int first = 0;
      for (Probe join : rows.size() > MAX_ROWS ? List.<Probe>of() : joins) {
        int width = join.items().stream().mapToInt(item -> item.columns().size()).sum();
        // A later join repeats the pairs of an earlier one.
        List<@Nullable Object[]> pairs = new ArrayList<>();
        for (List<@Nullable Object> pair : new LinkedHashSet<>(slice(rows, first, width))) {
          pairs.add(pair.toArray());
        }
        shares.put(join, pairs);
        first += width;
      }
    } catch (StatementException ignored) {
      // Each join is then asked about by itself, and one that fails says why.
    }
    return shares;
  }

  /** Takes the probe's rows, if they have been fetched already. */
  private void run(
      Probe probe, @Nullable List<@Nullable Object[]> fetched, Map<Rule, Reading> readings) {
    List<Item> items = probe.items().stream().filter(item -> !item.counts().isEmpty()).toList();

    try {
      String reason =
          String.format(
              Locale.ROOT, "Skep looks at no more than %,d rows or pairs of rows", MAX_ROWS);
      Reading tooMany = new Reading(0, reason, false);
      items.forEach(item -> item.counts().keySet().forEach(rule -> readings.put(rule, tooMany)));

      List<@Nullable Object[]> rows = fetched == null ? fetch(probe, probe.rows()) : fetched;
      count(probe, rows, probe.allPairs() == null, readings);
      if (probe.fewerRows() != null && rows.size() > MAX_ROWS) {
        count(probe, fetch(probe, probe.fewerRows()), false, readings);
      }
      // Hive would go through all the pairs, however few it is asked for.
      if (probe.allPairs() != null
          && items.stream().anyMatch(Item::needsAllRows)
          && rows.size() <= MAX_ROWS
          && Counts.pairs(slice(rows, 0, 2)) <= MAX_ROWS) {
        Probe rest = narrowed(probe, Item::needsAllRows);
        count(rest, fetch(rest, probe.allPairs()), true, readings);
      }
    } catch (StatementException e) {
      if (items.size() > 1) {
        items.forEach(item -> run(narrowed(probe, item::equals), null, readings));
        return;
      }
      String reason = "Hive refuses to work it out alone: " + ParsedSql.shortened(e.reason(), 160);
      Reading failed = new Reading(0, reason, e.phase() != Failure.Phase.RUNNING);
      items.get(0).counts().keySet().forEach(rule -> readings.put(rule, failed));
    }
  }

  private List<@Nullable Object[]> fetch(Probe probe, String from) {
    // Strict mode would refuse a query without the statement's filter or its join's condition.
    return new CheckSettings(sandbox)
        .during(
            CheckSettings.Scope.OF_SCRIPT,
            () -> sandbox.execute(sandbox.classify(probe.sql(from, MAX_ROWS + 1))).rows());
  }

  /** Where rows are missing, a rule that was met still counts, but one that was not stays open. */
  private static void count(
      Probe probe, List<@Nullable Object[]> rows, boolean isAllRows, Map<Rule, Reading> readings) {
    int first = 0;
    for (Item item : probe.items()) {
      List<List<@Nullable Object>> values = slice(rows, first, item.columns().size());
      first += item.columns().size();
      boolean isExact = rows.size() <= MAX_ROWS && (isAllRows || !item.needsAllRows());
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

  private static List<List<@Nullable Object>> slice(
      List<@Nullable Object[]> rows, int first, int count) {
    List<List<@Nullable Object>> slices = new ArrayList<>();
    for (@Nullable Object[] row : rows) {
      List<@Nullable Object> slice = new ArrayList<>();
      for (int i = first; i < first + count; i++) {
        slice.add(row[i] instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : row[i]);
      }
      slices.add(slice);
    }
    return slices;
  }
}
