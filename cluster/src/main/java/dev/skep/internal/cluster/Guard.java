package dev.skep.internal.cluster;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.cluster.Parsed.Node;
import dev.skep.internal.sandbox.StatementException;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * Decides, on Hive's parse tree, whether a statement stays within what the test may change. Kinds
 * of statement that are not listed here are refused, and every table that a statement names counts
 * as changed unless it stands where Hive only reads.
 */
final class Guard {

  /** These change nothing that outlives the session. */
  private static final Set<Integer> HARMLESS =
      Set.of(
          HiveParser.TOK_SWITCHDATABASE,
          HiveParser.TOK_CREATEMACRO,
          HiveParser.TOK_DROPMACRO,
          HiveParser.TOK_SET_ROLE,
          HiveParser.TOK_SET_AUTOCOMMIT,
          HiveParser.TOK_START_TRANSACTION,
          HiveParser.TOK_COMMIT,
          HiveParser.TOK_ROLLBACK);

  /** These change only the tables and locations that they name. */
  private static final Set<Integer> ON_TABLES =
      Set.of(
          HiveParser.TOK_QUERY,
          HiveParser.TOK_UPDATE_TABLE,
          HiveParser.TOK_DELETE_FROM,
          HiveParser.TOK_MERGE,
          HiveParser.TOK_LOAD,
          HiveParser.TOK_TRUNCATETABLE,
          HiveParser.TOK_CREATETABLE,
          HiveParser.TOK_ALTERTABLE,
          HiveParser.TOK_DROPTABLE,
          HiveParser.TOK_CREATEVIEW,
          HiveParser.TOK_ALTERVIEW,
          HiveParser.TOK_DROPVIEW,
          HiveParser.TOK_CREATE_MATERIALIZED_VIEW,
          HiveParser.TOK_ALTER_MATERIALIZED_VIEW_REBUILD,
          HiveParser.TOK_ALTER_MATERIALIZED_VIEW_REWRITE,
          HiveParser.TOK_DROP_MATERIALIZED_VIEW,
          HiveParser.TOK_ANALYZE,
          HiveParser.TOK_MSCK,
          HiveParser.TOK_LOCKTABLE,
          HiveParser.TOK_UNLOCKTABLE,
          HiveParser.TOK_PREPARE,
          HiveParser.TOK_EXECUTE);

  /** These change the database that is their first child. */
  private static final Set<Integer> ON_A_DATABASE =
      Set.of(
          HiveParser.TOK_ALTERDATABASE_PROPERTIES,
          HiveParser.TOK_ALTERDATABASE_LOCATION,
          HiveParser.TOK_ALTERDATABASE_MANAGEDLOCATION,
          HiveParser.TOK_LOCKDB,
          HiveParser.TOK_UNLOCKDB);

  /** Each string directly in one of these is a place that Hive may write to, move or delete. */
  private static final Set<Integer> LOCATIONS =
      Set.of(
          HiveParser.TOK_TABLELOCATION,
          HiveParser.TOK_PARTITIONLOCATION,
          HiveParser.TOK_ALTERTABLE_LOCATION,
          HiveParser.TOK_ALTERPARTITION_LOCATION,
          HiveParser.TOK_DATABASELOCATION,
          HiveParser.TOK_DATABASE_MANAGEDLOCATION,
          HiveParser.TOK_ALTERDATABASE_LOCATION,
          HiveParser.TOK_ALTERDATABASE_MANAGEDLOCATION,
          HiveParser.TOK_SKEWED_LOCATION_MAP,
          HiveParser.TOK_DIR,
          HiveParser.TOK_LOAD);

  private static final Set<Integer> READS =
      Set.of(HiveParser.TOK_TABREF, HiveParser.TOK_ALLCOLREF, HiveParser.TOK_LIKETABLE);

  private final Databases databases;
  private final Allowance allowance;
  private final String current;

  /** A guard for a session whose current database is {@code current}. */
  Guard(Databases databases, Allowance allowance, String current) {
    this.databases = databases;
    this.allowance = allowance;
    this.current = current;
  }

  /** Checks any statement but one that creates or drops a database. */
  void check(Tree statement) {
    int kind = statement.getType();
    if (kind == HiveParser.TOK_EXPLAIN) {
      // EXPLAIN ANALYZE runs the statement, and even compiling an INSERT makes folders.
      if (statement.getChild(0).getType() == HiveParser.TOK_SWITCHDATABASE) {
        allowance.requireEverything("Skep would lose track of the current database");
      }
      check(statement.getChild(0));
    } else if (ON_TABLES.contains(kind)) {
      checkParts(statement);
    } else if (ON_A_DATABASE.contains(kind)) {
      String database = Parsed.name(statement.getChild(0));
      databases.requireChangeable(database, "the database " + database);
      checkParts(statement);
    } else if (kind == HiveParser.TOK_CREATEFUNCTION || kind == HiveParser.TOK_DROPFUNCTION) {
      if (!Parsed.hasChild(statement, HiveParser.TOK_TEMPORARY)) {
        requireChangeable(Parsed.name(statement.getChild(0)));
      }
    } else if (!HARMLESS.contains(kind) && !showsOrDescribes(statement)) {
      allowance.requireEverything("Skep cannot bound what this kind of statement changes");
    }
  }

  static boolean showsOrDescribes(Tree statement) {
    return statement.getText().matches("TOK_(SHOW|DESC).*");
  }

  /** Checks the tables, locations and code that a statement names. */
  void checkParts(Tree statement) {
    // Once Hive may rewrite queries with a view, it does so for everyone who reads its tables.
    boolean readsCount =
        statement.getType() == HiveParser.TOK_CREATE_MATERIALIZED_VIEW
            && !Parsed.hasChild(statement, HiveParser.TOK_REWRITE_DISABLED);
    if (statement.getType() == HiveParser.TOK_MERGE) {
      requireChangeable(tableName(statement.getChild(0).getChild(0)));
    }
    for (Node node : Parsed.below(statement)) {
      int place = node.parent().getType();
      if (node.tree().getType() == HiveParser.TOK_TABNAME) {
        if (!READS.contains(place) || (readsCount && place == HiveParser.TOK_TABREF)) {
          requireChangeable(tableName(node.tree()));
        }
      } else if (node.tree().getType() == HiveParser.StringLiteral && LOCATIONS.contains(place)) {
        checkLocation(node);
      } else {
        checkReach(node.tree());
      }
    }
  }

  private void checkLocation(Node literal) {
    Tree clause = literal.parent();
    if (Parsed.hasChild(clause, HiveParser.KW_LOCAL) && !allowance.coversEverything()) {
      throw new StatementException(
          "LOCAL cannot work on a cluster, where it means HiveServer2's disk and not the test's."
              + " Load rows with insertInto, and read them with a query.",
          null);
    }
    boolean isSkewedValue =
        clause.getType() == HiveParser.TOK_SKEWED_LOCATION_MAP
            && literal.tree().equals(clause.getChild(0));
    if (!isSkewedValue) {
      databases.requireWritable(Parsed.string(literal.tree()));
    }
  }

  /** Refuses the parts of a statement that reach past Hive's own tables. */
  private void checkReach(Tree part) {
    switch (part.getType()) {
      case HiveParser.TOK_STORAGEHANDLER,
          HiveParser.TOK_ALTERTABLE_CONVERT,
          HiveParser.TOK_DATACONNECTOR ->
          allowance.requireEverything("Its data would be kept outside the test's databases");
      case HiveParser.TOK_TABLEPROPERTY -> {
        if (Parsed.string(part.getChild(0)).equals("storage_handler")) {
          allowance.requireEverything("Its data would be kept outside the test's databases");
        }
      }
      case HiveParser.TOK_TRANSFORM ->
          allowance.requireCode("TRANSFORM runs a program on the cluster");
      case HiveParser.TOK_FUNCTION -> {
        String name = Parsed.name(part.getChild(0));
        if (name.equals("reflect") || name.equals("java_method")) {
          allowance.requireCode(name + " runs any Java method on the cluster");
        }
      }
      default -> {}
    }
  }

  /** The name as one text, because Hive also finds the dot inside a quoted name. */
  static String tableName(Tree name) {
    return IntStream.range(0, name.getChildCount())
        .mapToObj(i -> Parsed.name(name.getChild(i)))
        .collect(joining("."));
  }

  private void requireChangeable(String name) {
    String full = name.contains(".") ? name : current + "." + name;
    databases.requireChangeable(full.substring(0, full.indexOf('.')), full);
  }
}
