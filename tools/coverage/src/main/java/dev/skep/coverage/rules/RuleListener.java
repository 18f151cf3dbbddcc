package dev.skep.coverage.rules;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.WrittenStatements;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Measures the script files that one test runs, for a tool that wants no report. */
public final class RuleListener extends WrittenStatements {
  private final Predicate<Rule.Id> wanted;
  private final Set<Rule> rules = new LinkedHashSet<>();
  private final Set<Rule.Id> met = new HashSet<>();

  @SuppressWarnings("NullAway.Init") // The lease comes first, and sets it.
  private Meter meter;

  /** Takes the rules to measure. The others cost no query. */
  public RuleListener(Predicate<Rule.Id> wanted) {
    this.wanted = wanted;
  }

  /** The rules of the statements that have run. */
  public List<Rule> rules() {
    return List.copyOf(rules);
  }

  public Set<Rule.Id> met() {
    return Set.copyOf(met);
  }

  @Override
  protected void leased(Sandbox sandbox) {
    meter = new Meter(sandbox);
  }

  @Override
  protected Result runUnderTest(ParsedSql sql, Supplier<Result> hive) {
    Map<Rule, Reading> readings = meter.measure(sql, wanted);
    Result result = hive.get();
    rules.addAll(readings.keySet());
    readings.keySet().stream()
        .filter(rule -> requireNonNull(readings.get(rule)).hits() > 0)
        .forEach(rule -> met.add(rule.id()));
    return result;
  }

  @Override
  protected void succeeded(ParsedSql sql) {
    meter.ran(sql);
  }
}
