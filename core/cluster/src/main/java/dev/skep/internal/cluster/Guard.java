package dev.skep.internal.cluster;

import static dev.skep.table.internal.SqlNames.quote;

import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides, on Hive's parse tree, whether a statement stays within what the test may change. Each
 * node must be in {@link KnownSyntax}, and each property, format and function in {@link
 * KnownNames}. Every table counts as changed unless it stands where Hive only reads.
 */
final class Guard {
  private static final String DEFAULT_HANDLER = "hive.default.storage.handler.class";

  private final ServerSession server;
  private final Databases databases;
  private final AllowedChanges allowed;
  private final Set<String> macros = new HashSet<>();
  private String current;
  private boolean materializedOthersTables;

  Guard(ServerSession server, Databases databases, AllowedChanges allowed) {
    this.server = server;
    this.databases = databases;
    this.allowed = allowed;
    this.current = databases.home();
  }

  /** Throws if the statement is refused. {@link Databases} decides who may create or drop one. */
  void check(SqlNode root) {
    // EXPLAIN ANALYZE runs the statement, and even compiling an INSERT makes folders.
    SqlNode statement = root.is("TOK_EXPLAIN") ? root.child(0) : root;
    if (root.is("TOK_EXPLAIN")
        && statement.is(
            "TOK_SWITCHDATABASE", "TOK_CREATEDATABASE", "TOK_DROPDATABASE", "TOK_DROPMACRO")) {
      allowed.requireEverything("Skep would not know whether EXPLAIN has run this statement");
    }
    if (KnownSyntax.describes(statement)) {
      statement.all().forEach(this::checkCode);
      return;
    }
    List<SqlNode> nodes = root.all();
    for (SqlNode node : nodes) {
      if (!KnownSyntax.includes(node)) {
        allowed.requireEverything(
            "Skep cannot tell what this %s would change (Hive's grammar calls it %s)"
                .formatted(node.equals(statement) ? "statement" : "clause", node.kind()));
      }
    }
    checkStatement(statement);
    for (SqlNode node : nodes) {
      checkPart(node, statement);
      checkCode(node);
    }
  }

  /** Follows a statement that has run. */
  void ran(SqlNode statement) {
    switch (statement.kind()) {
      case "TOK_SWITCHDATABASE" -> current = statement.child(0).name();
      case "TOK_CREATEMACRO" -> macros.add(statement.child(0).name());
      case "TOK_DROPMACRO" -> macros.remove(statement.child(0).name());
      default -> {}
    }
  }

  private void checkStatement(SqlNode statement) {
    if (KnownSyntax.changesDatabase(statement)) {
      String database = statement.child(0).name();
      databases.requireChangeable(database, "the database " + database);
    }
    switch (statement.kind()) {
      case "TOK_MERGE" -> requireChangeable(statement.child(0).child(0));
      case "TOK_CREATEFUNCTION", "TOK_DROPFUNCTION" -> {
        if (!statement.hasChild("TOK_TEMPORARY")) {
          requireChangeable(statement.child(0));
        }
      }
      case "TOK_CREATETABLE" -> requireNoDefaultHandler();
      case "TOK_CREATE_MATERIALIZED_VIEW" -> {
        requireNoDefaultHandler();
        boolean ownTablesOnly = statement.find("TOK_TABREF").stream().allMatch(this::isOwnTable);
        if (!ownTablesOnly && !statement.hasChild("TOK_REWRITE_DISABLED")) {
          refuseRewriting();
        }
        materializedOthersTables |= !ownTablesOnly;
      }
      default -> {}
    }
  }

  private void checkPart(SqlNode node, SqlNode statement) {
    switch (node.kind()) {
      case "TOK_TABNAME" -> {
        if (isBelow(node, "TOK_LIKETABLE")) {
          checkCopiedStorage(TableName.of(node, current));
        } else if (!isBelow(node, "TOK_TABREF", "TOK_ALLCOLREF")) {
          requireChangeable(node);
        }
      }
      case "TOK_TABLEPROPERTY" -> checkProperty(node, statement);
      case "TOK_REWRITE_ENABLED" -> {
        if (materializedOthersTables || !databases.owns(target(statement).database())) {
          refuseRewriting();
        }
      }
      case "TOK_DIR", "TOK_LOAD" -> {
        if (node.hasChild("KW_LOCAL") && !allowed.coversEverything()) {
          throw new StatementException(
              "LOCAL cannot work on a cluster, where it means HiveServer2's disk and not the"
                  + " test's. Load rows as a fixture, and read them with a query.",
              null);
        }
        node.child("StringLiteral")
            .ifPresent(path -> databases.locations().requireWritable(path.string()));
      }
      case "TOK_TABLELOCATION",
          "TOK_PARTITIONLOCATION",
          "TOK_ALTERTABLE_LOCATION",
          "TOK_ALTERPARTITION_LOCATION",
          "TOK_SKEWED_LOCATION_MAP" ->
          checkTableLocation(last(node).string(), statement);
      case "TOK_DATABASELOCATION",
          "TOK_DATABASE_MANAGEDLOCATION",
          "TOK_ALTERDATABASE_LOCATION",
          "TOK_ALTERDATABASE_MANAGEDLOCATION" ->
          checkDatabaseLocation(last(node).string(), statement);
      default -> {}
    }
  }

  private void checkCode(SqlNode node) {
    switch (node.kind()) {
      case "TOK_TRANSFORM" -> allowed.requireCode("TRANSFORM runs a program on the cluster");
      case "TOK_CREATEFUNCTION" -> refuseCode("the class " + node.child(1).string());
      case "TOK_FUNCTION", "TOK_FUNCTIONDI", "TOK_FUNCTIONSTAR", "TOK_PTBLFUNCTION" ->
          checkFunction(node.child(0));
      case "TOK_FILEFORMAT_GENERIC" -> checkFormat(node.child(0).name());
      case "TOK_TABLEFILEFORMAT",
          "TOK_INPUTFORMAT",
          "TOK_SERDENAME",
          "TOK_ALTERTABLE_SERIALIZER",
          "TOK_ALTERPARTITION_SERIALIZER" ->
          node.children().stream()
              .filter(child -> child.is("StringLiteral"))
              .forEach(name -> checkFormat(name.string()));
      default -> {}
    }
  }

  private void checkFunction(SqlNode function) {
    String name = function.name();
    boolean isCast = function.kind().startsWith("TOK_");
    if (isCast || KnownNames.isFunction(name) || macros.contains(name)) {
      return;
    }
    // Hive's own error is the better one for a name that is misspelt.
    if (!allowed.coversCode() && !isUndefined(name)) {
      refuseCode("the function " + name);
    }
  }

  private boolean isUndefined(String function) {
    return function.matches("[\\w.]+")
        && server
            .list("DESCRIBE FUNCTION '" + function + "'")
            .equals(List.of("Function '" + function + "' does not exist."));
  }

  private void checkFormat(String name) {
    if (!KnownNames.isFormat(name)) {
      refuseCode("the format " + name);
    }
  }

  private void refuseCode(String what) {
    allowed.requireCode("Skep cannot see what " + what + " does");
  }

  private void checkProperty(SqlNode property, SqlNode statement) {
    boolean unset = property.child(1).is("TOK_NULL");
    boolean statistic =
        statement.hasChild("TOK_ALTERTABLE_UPDATECOLSTATS")
            || statement.hasChild("TOK_ALTERPARTITION_UPDATECOLSTATS");
    String name = property.child(0).string();
    if (!unset && !statistic && !KnownNames.isProperty(name)) {
      allowed.requireName(name, "Skep does not know what the property '" + name + "' does");
    }
  }

  /** {@code LIKE} copies the storage, with which the copy may write where the original does. */
  private void checkCopiedStorage(TableName original) {
    if (databases.owns(original.database())) {
      return;
    }
    TableDetails details = TableDetails.of(server, original);
    for (String key : List.of("storage_handler", "name", "location")) {
      if (!details.get(key).isEmpty()) {
        allowed.requireEverything(
            "A copy of %s could write to the same place, as it has the property '%s'"
                .formatted(original, key));
      }
    }
    if (!details.isView()) {
      checkFormat(details.serDe());
      checkFormat(details.outputFormat());
    }
  }

  private void requireNoDefaultHandler() {
    if (!server.setting(DEFAULT_HANDLER).orElse("").isBlank()) {
      allowed.requireName(
          DEFAULT_HANDLER,
          DEFAULT_HANDLER + " is set, so the rows could be kept outside the test's databases");
    }
  }

  private void checkTableLocation(String location, SqlNode statement) {
    databases.locations().requireWritable(location);
    TableName table = target(statement);
    boolean dropped = databases.owns(table.database()) || statement.hasChild("KW_TEMPORARY");
    if (!dropped || databases.locations().othersIn(location) == Locations.Contents.NOTHING) {
      return;
    }
    boolean external =
        statement.is("TOK_ALTERTABLE")
            ? TableDetails.of(server, table).isExternal()
            : statement.hasChild("KW_EXTERNAL");
    if (!external) {
      throw new StatementException(
          "%s would take over any files in %s, and the clean-up would delete them. Make it an EXTERNAL table."
              .formatted(table.table(), location),
          null);
    }
    databases.keepOthersFiles();
  }

  private void checkDatabaseLocation(String location, SqlNode statement) {
    databases.locations().requireWritable(location);
    String database = statement.child(0).name();
    if (statement.is("TOK_CREATEDATABASE")
        ? !databases.exists(database)
        : databases.owns(database)) {
      databases.requireVacant(database, location);
    }
  }

  /** A view of the test's may well read someone else's table. */
  private boolean isOwnTable(SqlNode reference) {
    TableName name = TableName.of(reference.child(0), current);
    if (!databases.owns(name.database())) {
      return allowed.coversDatabase(name.database());
    }
    boolean namesCte =
        !server.list("SHOW TABLES IN " + quote(name.database())).contains(name.table());
    return namesCte || !TableDetails.of(server, name).isView();
  }

  private void refuseRewriting() {
    allowed.requireEverything(
        "Hive could answer other people's queries from this materialized view, unless it keeps"
            + " DISABLE REWRITE");
  }

  private TableName target(SqlNode statement) {
    return TableName.of(statement.child(0), current);
  }

  private void requireChangeable(SqlNode node) {
    TableName name = TableName.of(node, current);
    databases.requireChangeable(name.database(), name.toString());
    if (name.table().matches("(?s).*[./].*")) {
      allowed.requireEverything("Skep cannot tell which folder `" + name.table() + "` gets");
    }
  }

  private static boolean isBelow(SqlNode node, String... kinds) {
    return node.parent().filter(parent -> parent.is(kinds)).isPresent();
  }

  private static SqlNode last(SqlNode node) {
    return node.child(node.children().size() - 1);
  }
}
