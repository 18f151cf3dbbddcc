package dev.skep.check.internal.rules;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.Nullability;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Applies every rule to a statement that Hive has compiled. */
public final class Warnings {

  private Warnings() {}

  /** A view's query is looked at where it is defined, and not again in each query that reads it. */
  public static List<Warning> in(ParsedSql sql, Definitions definitions, LocalSandbox sandbox) {
    List<QueryBlock> outermost = QueryReader.readAll(sql, definitions);
    Set<QueryBlock> blocks = QueryBlock.withInputs(outermost);
    blocks.removeIf(block -> !block.sql().equals(sql));

    Types types = new Types(sandbox);
    Nullability nullability = new Nullability(definitions);
    List<Warning> warnings = new ArrayList<>(DatePatterns.in(sql));
    warnings.addAll(ColumnOrder.in(sql, outermost, definitions, sandbox));
    warnings.addAll(MissingOrder.in(sql, outermost));
    for (QueryBlock block : blocks) {
      warnings.addAll(new Comparisons(block, types, nullability).warnings());
      warnings.addAll(JoinConditions.in(block));
      warnings.addAll(OuterJoinFilters.in(block));
      warnings.addAll(JoinKeyTypes.in(block, types));
    }
    return warnings;
  }
}
