package dev.skep.coverage.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Script;
import dev.skep.sql.internal.query.BlockText;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.Nullability;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.TextRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules of one statement's blocks, and the probes that measure them. */
final class StatementRules {
  private final Nullability nullability;
  private final Repeatability repeatability;
  private final Map<List<QueryBlock>, String> stored;
  private final Set<List<SqlNode>> joins = new HashSet<>();
  private final Map<Rule.Id, Integer> atSamePlace = new HashMap<>();
  private final List<ProbeWriter> writers = new ArrayList<>();

  /** Takes the queries that the probes are to read from tables, as {@link BlockText} does. */
  StatementRules(
      Collection<QueryBlock> blocks,
      Definitions definitions,
      Map<List<QueryBlock>, String> stored) {
    this.nullability = new Nullability(definitions);
    this.repeatability = new Repeatability(definitions);
    this.stored = stored;
    blocks.forEach(block -> writers.add(new ProbeWriter(block, this)));
  }

  /** One for each block. */
  List<ProbeWriter> writers() {
    return writers;
  }

  List<Rule> rules() {
    return writers.stream().flatMap(writer -> writer.rules().keySet().stream()).toList();
  }

  /** Makes a rule, which points to the node {@code shown}. */
  Rule newRule(QueryBlock block, SqlNode shown, Goal goal, String wish) {
    ParsedSql sql = block.sql();
    Script script = sql.scriptOf(sql.span(shown));
    String file = ScriptFiles.fileOf(script).orElse("");
    TextRange span = sql.inScript(sql.span(shown));
    int number = atSamePlace.merge(new Rule.Id(file, span, goal, 0), 1, Integer::sum);
    return new Rule(new Rule.Id(file, span, goal, number), script, wish);
  }

  /** The targets of one insert share their joins, which only the first of them measures. */
  boolean isNewJoin(List<SqlNode> relationAndConditions) {
    return joins.add(relationAndConditions);
  }

  BlockText textOf(QueryBlock block) {
    return new BlockText(block, stored);
  }

  Nullability nullability() {
    return nullability;
  }

  Repeatability repeatability() {
    return repeatability;
  }
}
