package dev.skep.internal.schema;

import static java.util.stream.Collectors.toSet;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.schema.ObjectNames.Kind;
import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.schema.SchemaStatement.Role;
import dev.skep.internal.shell.Variables;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Reads the statements of one DDL script, and follows its USE and SET without running them. */
final class SchemaScript {

  /** As deep as Hive's own substitution goes by default. */
  private static final int MAX_DEPTH = 40;

  /**
   * A made-up name that each primary or foreign key adds to its statement's words. So a foreign key
   * waits for the ALTER that adds the primary key, just as a view waits for one that adds its
   * column.
   */
  private static final String KEY = "primary key";

  private final int number;
  private final Sandbox sandbox;
  private final List<SchemaStatement> statements = new ArrayList<>();
  private final List<SchemaStatement> additions = new ArrayList<>();

  /** Hive cannot take a variable away again, so those of the script never reach the session. */
  private final Map<String, String> variables = new HashMap<>();

  private Map<String, Statement> settings = Map.of();
  private @Nullable Statement use;
  private String database = "default";

  SchemaScript(int number, Sandbox sandbox) {
    this.number = number;
    this.sandbox = sandbox;
  }

  /** Each {@code ADD JAR} and its like, which a function in any script may need. */
  List<SchemaStatement> additions() {
    return additions;
  }

  /** All statements apart from the additions, USE and SET. */
  List<SchemaStatement> statements() {
    return statements;
  }

  /** Replaces the variables that the script has set so far. */
  String substitute(String text) {
    String result = text;
    String before = "";
    for (int depth = 0;
        depth < MAX_DEPTH && !variables.isEmpty() && !result.equals(before);
        depth++) {
      before = result;
      result =
          Variables.VARIABLE
              .matcher(before)
              .replaceAll(
                  found ->
                      Matcher.quoteReplacement(
                          variables.getOrDefault(
                              found.group(1).replaceFirst("^hivevar:", ""), found.group())));
    }
    return result;
  }

  void add(Statement written) {
    Statement statement = written.withText(substitute(written.text()));
    HiveStatement classified = classify(statement);
    if (classified instanceof HiveStatement.SetValue set && set.value() != null) {
      set(set.key(), set.value(), statement);
    } else if (classified instanceof HiveStatement.Reset reset) {
      settings = new LinkedHashMap<>(settings);
      for (String key : reset.keys().isEmpty() ? List.copyOf(settings.keySet()) : reset.keys()) {
        settings.remove(key);
        variables.remove("hiveconf:" + key);
      }
    } else if (classified instanceof HiveStatement.Sql sql) {
      addSql(statement, sql.root());
    } else {
      boolean adds = classified instanceof HiveStatement.Resources it && it.verb().equals("add");
      (adds ? additions : statements)
          .add(
              new SchemaStatement(
                  statement,
                  number,
                  null,
                  settings,
                  ObjectNames.none(),
                  List.of(),
                  Set.of(),
                  Role.COMMAND));
    }
  }

  /** Ignores a refusal, because it comes again with its file and line when the statement runs. */
  private HiveStatement classify(Statement statement) {
    try {
      return sandbox.classify(statement.text());
    } catch (IllegalArgumentException e) {
      return new HiveStatement.Unparsed(
          statement.text(), statement.text(), String.valueOf(e.getMessage()));
    }
  }

  private void set(String key, String value, Statement statement) {
    if (key.startsWith("hivevar:") || key.startsWith("system:")) {
      variables.put(key.replaceFirst("^hivevar:", ""), value);
    } else {
      variables.put("hiveconf:" + key, value);
      settings = new LinkedHashMap<>(settings);
      settings.put(key, statement);
    }
  }

  private void addSql(Statement statement, SqlNode root) {
    if (root.is("TOK_SWITCHDATABASE")) {
      database = root.child(0).name();
      use = statement;
      return;
    }
    ObjectNames names = ObjectNames.of(root, database);
    boolean needsUse = !root.kind().contains("DATABASE");
    List<Name> databases = new ArrayList<>();
    if (needsUse) {
      databases.add(new Name(Kind.DATABASE, database));
    }
    names.creates().stream()
        .filter(name -> name.kind() == Kind.TABLE)
        .forEach(
            table ->
                databases.add(new Name(Kind.DATABASE, table.text().replaceFirst("\\..*", ""))));
    names.reads().addAll(databases);
    Role role = root.kind().matches("TOK_(CREATE|ALTER).*") ? Role.DEFINITION : Role.OTHER;
    statements.add(
        new SchemaStatement(
            statement,
            number,
            needsUse ? use : null,
            settings,
            names,
            databases,
            words(root),
            root.is("TOK_CREATEVIEW") ? Role.VIEW : role));
  }

  private static Set<String> words(SqlNode root) {
    return root.find("Identifier", "TOK_PRIMARY_KEY", "TOK_FOREIGN_KEY").stream()
        .filter(node -> !node.parent().orElseThrow().is("TOK_TABNAME"))
        .map(node -> node.is("Identifier") ? node.name() : KEY)
        .collect(toSet());
  }
}
