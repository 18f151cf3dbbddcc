package dev.skep.internal.cluster;

import static dev.skep.table.internal.SqlNames.quote;
import static java.util.stream.Collectors.joining;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Tests write {@code default} for the database that they start in, so that name never reaches the
 * cluster's own, whose rows would stand in for a fixture that is missing.
 *
 * @param home the database in which the test starts
 */
record DatabaseAliases(String home) {
  static final String DEFAULT = "default";

  /** What a test writes when it does mean the cluster's {@code default}. */
  private static final String CLUSTER_DEFAULT = "cluster_default";

  /** The database that a test means by a name. */
  String resolve(String database) {
    return switch (database) {
      case DEFAULT -> home;
      case CLUSTER_DEFAULT -> DEFAULT;
      default -> database;
    };
  }

  static boolean isAlias(String database) {
    return database.equals(DEFAULT) || database.equals(CLUSTER_DEFAULT);
  }

  /** The statement's SQL with each alias replaced. */
  String resolveIn(HiveStatement.Sql statement) {
    // Hive's parser repeats some nodes, and does not keep them in the order of the text.
    NavigableMap<Integer, SqlNode> aliases = new TreeMap<>();
    for (SqlNode name : databaseNames(statement.root())) {
      if (isAlias(parts(name).get(0))) {
        aliases.put(name.start(), name);
      }
    }
    StringBuilder sql = new StringBuilder();
    int done = 0;
    for (SqlNode alias : aliases.values()) {
      List<String> parts = parts(alias);
      sql.append(statement.sql(), done, alias.start())
          .append(
              Stream.concat(Stream.of(resolve(parts.get(0))), parts.stream().skip(1))
                  .map(part -> part.equals(home) ? part : quote(part))
                  .collect(joining(".")));
      done = alias.end();
    }
    return sql.append(statement.sql().substring(done)).toString();
  }

  /** The identifiers that are a database's name, or begin with one and a dot. */
  private static List<SqlNode> databaseNames(SqlNode root) {
    List<SqlNode> names = new ArrayList<>();
    for (SqlNode node : root.all()) {
      if (node.is("TOK_TABNAME")) {
        if (node.children().size() > 1 || node.child(0).name().contains(".")) {
          names.add(node.child(0));
        }
      } else if (node.is("TOK_SWITCHDATABASE") || KnownSyntax.changesDatabase(node)) {
        names.add(node.child(0));
      } else if (KnownSyntax.describes(node) && !node.is("TOK_DESCFUNCTION", "TOK_SHOWFUNCTIONS")) {
        node.children().stream().filter(child -> child.is("Identifier")).forEach(names::add);
      }
    }
    return names;
  }

  private static List<String> parts(SqlNode identifier) {
    return List.of(identifier.name().split("\\.", -1));
  }
}
