package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.settings.ValueType;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.HiveStatement.Sql;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Hint;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.SqlNames;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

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

  /** The entries of the setting that a statement has defined. */
  private final Set<String> used = ConcurrentHashMap.newKeySet();

  /** The tables and views that are not mocked, from which to suggest a name for a misspelt mock. */
  private final Set<String> defined = new ConcurrentSkipListSet<>();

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
    List<String> entries = entries(SessionValues.peek(sandbox, Setting.MOCK.key()));
    if (entries.isEmpty() || !sql.root().child(0).is("TOK_TABNAME")) {
      return executeWithHint(sql);
    }
    String current = settings.currentDatabase();
    TableName name = TableName.of(sql.root().child(0), current);
    List<String> naming = entries.stream().filter(entry -> names(entry, name, current)).toList();
    if (naming.isEmpty()) {
      defined.add(name.toString());
      return executeWithHint(sql);
    }
    used.addAll(naming);
    String database = name.database();
    String table = name.table();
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

  private Result executeWithHint(Sql statement) {
    try {
      return sandbox.execute(statement);
    } catch (StatementException e) {
      if (!statement.root().is("TOK_CREATETABLE", "TOK_ALTERTABLE")
          || !UNUSABLE_STORAGE.matcher(e.reason()).find()) {
        throw e;
      }
      String name = TableName.asWritten(statement.root().child(0));
      String purpose = "If this storage works in production, have a plain table stand in for it: ";
      throw e.withHint(
          new Hint(
              purpose + "set " + Setting.MOCK + "=" + name,
              purpose + "add the line 'mock: [" + name + "]'"));
    }
  }

  /** Creates the view to learn its columns, and then replaces it with a table that has them. */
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

  /**
   * Refuses a mock that nothing has defined, as it is misspelt or in the wrong database. One whose
   * name ends in a question mark is meant for only some tests.
   *
   * @throws IllegalArgumentException for the first such mock in the setting
   */
  void requireDefined(String setting) {
    for (String entry : entries(setting)) {
      if (!entry.endsWith("?") && !used.contains(entry)) {
        throw new IllegalArgumentException(
            "The test mocks '%s', but no statement defines a table or view of that name%s. Correct the name or leave it out. If only some tests define it, write '%1$s?'."
                .formatted(entry, Names.hint(entry, defined)));
      }
    }
  }

  Set<String> used() {
    return used;
  }

  private List<String> entries(@Nullable String setting) {
    return setting == null ? List.of() : ValueType.items(Variables.expand(setting, sandbox));
  }

  /** A name with no database, in the setting as in a statement, is in the current one. */
  private static boolean names(String entry, TableName name, String currentDatabase) {
    return TableName.parse(entry.replaceFirst("\\?$", ""), () -> currentDatabase).equals(name);
  }

  private boolean isTable(String database, String table) {
    try {
      return !sandbox.table(database, table).columns().isEmpty();
    } catch (IllegalArgumentException viewOrMissing) {
      return false;
    }
  }

  private Result run(String sql) {
    return sandbox.execute(sandbox.classify(sql));
  }
}
