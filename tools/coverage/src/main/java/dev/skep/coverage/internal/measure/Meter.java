package dev.skep.coverage.internal.measure;

import dev.skep.coverage.internal.measure.Probe.Item;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.Nullability;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.SqlNode;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Measures the statements of one session. It asks Hive its own queries just before a statement
 * runs, so the statement itself, and all tables, stay as they are.
 */
public final class Meter {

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
    } else if (sql.root().is("TOK_CREATEMACRO")) {
      repeatability.addMacro(sql.root());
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
    List<ProbeWriter> writers = writersOf(blocks);
    Map<Rule, Optional<String>> rules = new LinkedHashMap<>();
    writers.forEach(writer -> rules.putAll(writer.rules()));
    Set<Rule> chosen = choose.apply(List.copyOf(rules.keySet()));
    Map<Rule, Reading> readings = new LinkedHashMap<>();
    rules.forEach(
        (rule, obstacle) ->
            readings.put(
                rule, obstacle.map(why -> new Reading(0, why, true)).orElse(Reading.NONE)));
    Predicate<Item> isOpen = item -> !Collections.disjoint(item.counts().keySet(), chosen);
    ProbeRunner runner = new ProbeRunner(sandbox, readings);
    for (ProbeWriter writer : writers) {
      runner.run(
          writer.probes().stream()
              .filter(probe -> probe.items().stream().anyMatch(isOpen))
              .map(probe -> probe.narrowedTo(isOpen))
              .toList());
    }
    readings.keySet().retainAll(chosen);
    return readings;
  }

  /** The rules of some blocks, in the order in which {@link #measure} gives them. */
  List<Rule> rulesOf(Collection<QueryBlock> blocks) {
    return writersOf(blocks).stream().flatMap(writer -> writer.rules().keySet().stream()).toList();
  }

  private List<ProbeWriter> writersOf(Collection<QueryBlock> blocks) {
    Nullability nullability = new Nullability(definitions);
    Set<List<SqlNode>> joins = new HashSet<>();
    return blocks.stream()
        .map(block -> new ProbeWriter(block, nullability, repeatability, joins))
        .toList();
  }
}
