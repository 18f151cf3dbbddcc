package dev.skep.coverage.mutation;

import dev.skep.sql.internal.query.ParsedSql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The mutants of one statement, as far as it is written in files. */
final class StatementMutants {
  private final ParsedSql sql;

  /** A mutant has several edits if a template's loop repeats its place. */
  private final Map<Mutant, List<SqlEdit>> edits = new LinkedHashMap<>();

  StatementMutants(ParsedSql sql) {
    this.sql = sql;
    for (SqlEdit edit : SqlEdit.allOf(sql)) {
      edit.asMutant(sql)
          .ifPresent(mutant -> edits.computeIfAbsent(mutant, any -> new ArrayList<>()).add(edit));
    }
  }

  List<Mutant> all() {
    return List.copyOf(edits.keySet());
  }

  /** The statement for Hive, with one mistake in it. */
  String with(Mutant mutant) {
    return SqlEdit.apply(edits.getOrDefault(mutant, List.of()), sql);
  }
}
