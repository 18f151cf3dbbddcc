package dev.skep.coverage.rules;

import dev.skep.coverage.Share;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.WrittenStatements;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Measures the script files that some tests run in turn, for a tool that wants no report. */
public final class RuleListener extends WrittenStatements {
  private final Predicate<Rule.Id> wanted;
  private final Map<Rule.Id, Rule> rules = new LinkedHashMap<>();
  private final Set<Rule.Id> met = new HashSet<>();

  /** Takes the rules to measure. The others cost no query. */
  public RuleListener(Predicate<Rule.Id> wanted) {
    this.wanted = wanted;
  }

  /** The share of the wanted rules that rows have met, in the statements that have run. */
  public Share share() {
    return new Share(met.size(), rules.size());
  }

  /** The rules that no rows have met. */
  public List<Rule> gaps() {
    return rules.values().stream().filter(rule -> !met.contains(rule.id())).toList();
  }

  @Override
  protected Runnable beforeUnderTest(ParsedSql sql) {
    Map<Rule, Reading> readings =
        new Meter(sandbox(), definitions()).measure(sql, wanted.and(id -> !met.contains(id)));
    return () -> readings.forEach(this::add);
  }

  private void add(Rule rule, Reading reading) {
    if (wanted.test(rule.id())) {
      rules.put(rule.id(), rule);
      if (reading.hits() > 0) {
        met.add(rule.id());
      }
    }
  }
}
