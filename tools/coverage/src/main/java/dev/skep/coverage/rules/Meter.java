package dev.skep.coverage.rules;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryReader;
import dev.skep.sql.internal.query.WrittenStatements;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Measures the statements of one session. It asks Hive its own queries just before a statement
 * runs, so the statement itself, and all tables, stay as they are.
 */
public record Meter(Sandbox sandbox, Definitions definitions) {

  /**
   * Measures a statement that is about to run, as far as it is written in files. Of SQL in a test's
   * own text, that is only the views which it reads.
   *
   * @param wanted the rules that are worth a query. The others may be given no hits
   * @return a reading for each rule
   */
  public Map<Rule, Reading> measure(ParsedSql sql, Predicate<Rule.Id> wanted) {
    Set<QueryBlock> blocks = WrittenStatements.writtenBlocks(QueryReader.read(sql, definitions));
    StatementRules rules = new StatementRules(blocks, definitions, Map.of());
    Map<Rule, Reading> readings = new LinkedHashMap<>();
    if (!blocks.isEmpty() && new SkippedQueries(sandbox, definitions).include(sql)) {
      rules.rules().forEach(rule -> readings.put(rule, Reading.NONE));
      return readings;
    }
    List<QueryBlock> probed =
        rules.writers().stream()
            .filter(writer -> !writer.probesFor(wanted).isEmpty())
            .map(ProbeWriter::block)
            .toList();
    try (StoredQueries stored = new StoredQueries(sandbox)) {
      Map<List<QueryBlock>, String> tables = stored.storeFor(probed);
      if (!tables.isEmpty()) {
        rules = new StatementRules(blocks, definitions, tables);
      }
      ProbeRunner runner = new ProbeRunner(sandbox, readings);
      for (ProbeWriter writer : rules.writers()) {
        writer
            .rules()
            .forEach(
                (rule, obstacle) ->
                    readings.put(
                        rule, obstacle.map(why -> new Reading(0, why, true)).orElse(Reading.NONE)));
        runner.run(writer.probesFor(wanted));
      }
    }
    readings.keySet().removeIf(rule -> rule.id().file().isEmpty());
    return readings;
  }

  /** The rules that no query can measure when a statement runs: those of the view it defines. */
  public List<Rule> rulesOfView(ParsedSql sql) {
    Set<QueryBlock> blocks =
        WrittenStatements.writtenBlocks(QueryReader.readView(sql, definitions));
    blocks.removeIf(block -> !block.sql().equals(sql));
    return new StatementRules(blocks, definitions, Map.of()).rules();
  }

  /**
   * The choices in the macro that a statement defines. No probe can see the arms that they take.
   */
  public static List<SqlNode> choicesInMacro(ParsedSql sql) {
    return sql.root().is("TOK_CREATEMACRO")
        ? ExpressionRules.choicesIn(sql.root()).toList()
        : List.of();
  }

  /**
   * The rules of a statement that no test runs. Its tables are not known, so where their columns
   * would decide whether a rule applies, the rule is among these.
   */
  public static List<Rule> rulesOfUnrun(ParsedSql sql) {
    Definitions none = Definitions.withoutSession();
    StatementRules statement =
        new StatementRules(
            WrittenStatements.writtenBlocks(QueryReader.readAll(sql, none)), none, Map.of());
    List<Rule> rules = new ArrayList<>(statement.rules());
    statement.writers().forEach(writer -> rules.addAll(writer.rulesOfPossibleJoins()));
    return rules;
  }
}
