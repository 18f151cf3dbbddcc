package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.HiveStatement.Sql;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Hint;
import dev.skep.table.internal.SqlNames;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs statements so that each table or view in {@code skep.mock} becomes a plain table with the
 * same columns and partitions. All other statements reach Hive as they are.
 */
final class MockedTables {

  /** Hive's words for a class that is missing, and Hive 4's for a table at a bucket's root. */
  private static final Pattern UNUSABLE_STORAGE =
      Pattern.compile(
          "(?i)cannot validate serde|cannot find class|ClassNotFound|class .* not found"
              + "|storage handler|unrecognized file format|must not be root path");

  private final Sandbox sandbox;
  private final CheckSettings settings;

  MockedTables(Sandbox sandbox, CheckSettings settings) {
    this.sandbox = sandbox;
    this.settings = settings;
  }

  Result execute(HiveStatement statement) {
    if (!(statement instanceof Sql sql)
        || !sql.root()
            .is(
                "TOK_CREATETABLE",
                "TOK_ALTERTABLE",
                "TOK_CREATEVIEW",
                "TOK_ALTERVIEW",
                "TOK_DROPVIEW")) {
      return sandbox.execute(statement);
    }
    List<String> name = sql.root().child(0).children().stream().map(SqlNode::name).toList();
    if (!isMocked(name)) {
      return executeWithHint(sql, String.join(".", name));
    }
    String database = name.size() > 1 ? name.get(0) : currentDatabase();
    String table = name.get(name.size() - 1);
    return switch (sql.root().kind()) {
      case "TOK_CREATETABLE" -> run(PlainStorage.of(sql));
      case "TOK_ALTERTABLE" -> PlainStorage.isChangedBy(sql) ? Result.NONE : sandbox.execute(sql);
      case "TOK_DROPVIEW" ->
          isTable(database, table)
              ? run("DROP TABLE " + SqlNames.quote(database, table))
              : sandbox.execute(sql);
      default -> defineView(sql, database, table);
    };
  }

  private Result executeWithHint(Sql statement, String name) {
    try {
      return sandbox.execute(statement);
    } catch (StatementException e) {
      if (!statement.root().is("TOK_CREATETABLE", "TOK_ALTERTABLE")
          || !UNUSABLE_STORAGE.matcher(e.reason()).find()) {
        throw e;
      }
      String purpose = "If this storage works in production, have a plain table stand in for it: ";
      throw e.withHint(
          new Hint(
              purpose + "set " + Setting.MOCK + "=" + name,
              purpose + "add the line 'mock: [" + name + "]'"));
    }
  }

  /** Hive itself works out the view's columns, which it then copies to a table. */
  private Result defineView(Sql statement, String database, String view) {
    boolean mayExist =
        statement.root().is("TOK_ALTERVIEW")
            || statement.root().hasChild("TOK_ORREPLACE")
            || statement.root().hasChild("TOK_IFNOTEXISTS");
    if (mayExist && isTable(database, view)) {
      return Result.NONE;
    }
    String name = SqlNames.quote(database, view);
    String copy = SqlNames.quote(database, view + "_skep_mock");
    var unused = sandbox.execute(statement);
    unused = run("CREATE TABLE " + copy + " LIKE " + name + " " + PlainStorage.FORMAT);
    unused = run("DROP VIEW " + name);
    return run("ALTER TABLE " + copy + " RENAME TO " + name);
  }

  /** A name with no database, in the setting as in a statement, is in the current one. */
  private boolean isMocked(List<String> name) {
    String setting = SessionValues.peek(sandbox, Setting.MOCK.key());
    if (setting == null || name.isEmpty()) {
      return false;
    }
    return Stream.of(sandbox.substitute(setting).split(",", -1))
        .map(entry -> Stream.of(entry.split("\\.", -1)).map(SqlNames::normalize).toList())
        .anyMatch(mocked -> isSame(mocked, name) || isSame(name, mocked));
  }

  private boolean isSame(List<String> full, List<String> other) {
    return full.equals(other)
        || (full.size() == 2
            && other.equals(full.subList(1, 2))
            && full.get(0).equals(currentDatabase()));
  }

  private boolean isTable(String database, String table) {
    try {
      return !sandbox.table(database, table).columns().isEmpty();
    } catch (IllegalArgumentException viewOrMissing) {
      return false;
    }
  }

  private String currentDatabase() {
    Result answer =
        settings.during(CheckSettings.Scope.OF_START, () -> run("SELECT current_database()"));
    return String.valueOf(answer.rows().get(0)[0]);
  }

  private Result run(String sql) {
    return sandbox.execute(sandbox.classify(sql));
  }
}
