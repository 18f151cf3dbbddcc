package dev.skep.cli.init.model;

import static java.util.Collections.nCopies;

import dev.skep.internal.sql.SqlNode;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The content of a table, or the result of a query, under the alias that a query gives it. */
record Rows(String alias, List<String> names, List<List<Value>> values) {

  /** A definition may list other names for the columns, as in {@code CREATE VIEW v (a, b)}. */
  Rows named(String newAlias, SqlNode definition) {
    return new Rows(newAlias, listedIn(definition).orElse(names), values);
  }

  static Optional<List<String>> listedIn(SqlNode definition) {
    return definition
        .child("TOK_TABCOLNAME")
        .map(list -> list.find("Identifier").stream().map(SqlNode::name).toList());
  }

  Rows with(List<List<Value>> others) {
    return new Rows(alias, names, others);
  }

  /** What an outer join adds to a row that has no match. */
  List<Value> nulls() {
    return nCopies(names.size(), Value.NULL);
  }

  /** Equal rows have equal keys, whichever made-up values they came from. */
  static String key(List<Value> row) {
    return row.toString();
  }

  static List<List<Value>> distinct(List<List<Value>> rows) {
    Set<String> seen = new HashSet<>();
    return rows.stream().filter(row -> seen.add(key(row))).toList();
  }
}
