package dev.skep.coverage.rules;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.ParsedSql;

/** With {@code IF NOT EXISTS}, Hive does not run a query whose table or partition is there. */
record SkippedQueries(Sandbox sandbox, Definitions definitions) {

  /** Whether Hive would skip the query of a statement that is about to run. */
  boolean include(ParsedSql sql) {
    return sql.root().find("TOK_IFNOTEXISTS").stream()
        .map(words -> words.parent().orElseThrow())
        .anyMatch(clause -> targetExists(clause, sql));
  }

  private boolean targetExists(SqlNode clause, ParsedSql sql) {
    if (clause.is("TOK_CREATETABLE")) {
      return !Definitions.columnsOf(sandbox, nameIn(clause).toString()).isEmpty();
    } else if (!clause.is("TOK_DESTINATION")) {
      return false;
    }
    String partition =
        clause.find("TOK_PARTVAL").stream().map(sql::text).collect(joining(", ", "(", ")"));
    String query = "SHOW PARTITIONS " + nameIn(clause).toSql() + " PARTITION " + partition;
    try {
      return !sandbox.execute(sandbox.classify(query)).table().rows().isEmpty();
    } catch (StatementException noSuchPartitions) {
      return false;
    }
  }

  private TableName nameIn(SqlNode clause) {
    return TableName.of(clause.find("TOK_TABNAME").get(0), definitions.database());
  }
}
