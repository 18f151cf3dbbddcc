package dev.skep.internal.schema;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.schema.ObjectNames.Kind;
import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.script.internal.Interpreter;
import dev.skep.table.internal.SqlNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts the statements of DDL scripts in an order in which they work. Each statement has the
 * database, the settings and the variables that it would have if its script ran alone. Afterwards
 * the session has none of these, but keeps the jars and the temporary functions.
 */
public final class Schema {
  private final List<Statement> ordered = new ArrayList<>();
  private @Nullable Statement use;
  private Map<String, Statement> settings = Map.of();

  private Schema() {}

  /**
   * Returns the statements that create the schema in a session that is in the default database.
   *
   * @param split renders a script, and splits it
   * @param imports follows the imports among the statements
   * @param onRead is told each statement as it is written, with its variables
   */
  public static List<Statement> statements(
      List<Script> scripts,
      Sandbox sandbox,
      Function<Script, List<Statement>> split,
      Interpreter imports,
      Consumer<Statement> onRead) {
    List<SchemaStatement> additions = new ArrayList<>();
    List<SchemaStatement> others = new ArrayList<>();
    for (int i = 0; i < scripts.size(); i++) {
      SchemaScript script = new SchemaScript(i, sandbox);
      new Interpreter(
              imports.emulator(),
              imports.cwd(),
              path -> imports.variables().apply(script.substitute(path)),
              imports.onImport())
          .run(split.apply(scripts.get(i)), onRead.andThen(script::add));
      additions.addAll(script.additions());
      others.addAll(script.statements());
    }
    Schema schema = new Schema();
    additions.forEach(schema::add);
    schema.createMissingDatabases(others);
    SchemaOrder.of(others).forEach(schema::add);
    schema.enter(null, Map.of());
    return schema.ordered;
  }

  /** In many warehouses an administrator made the databases, and no script does. */
  private void createMissingDatabases(List<SchemaStatement> statements) {
    Set<Name> created = new HashSet<>(Set.of(new Name(Kind.DATABASE, "default")));
    statements.forEach(statement -> created.addAll(statement.names().creates()));
    for (SchemaStatement statement : statements) {
      for (Name name : statement.databases()) {
        if (created.add(name)) {
          String sql = "CREATE DATABASE IF NOT EXISTS " + SqlNames.quote(name.text());
          ordered.add(statement.statement().withText(sql));
        }
      }
    }
  }

  private void add(SchemaStatement next) {
    enter(next.use(), next.settings());
    ordered.add(next.statement());
  }

  private void enter(@Nullable Statement newUse, Map<String, Statement> newSettings) {
    settings.forEach(
        (key, set) -> {
          if (!newSettings.containsKey(key)) {
            ordered.add(set.withText("RESET " + key));
          }
        });
    newSettings.forEach(
        (key, set) -> {
          if (!isSame(set, settings.get(key))) {
            ordered.add(set);
          }
        });
    settings = newSettings;
    if (!isSame(use, newUse)) {
      ordered.add(newUse == null ? Objects.requireNonNull(use).withText("USE default") : newUse);
      use = newUse;
    }
  }

  private static boolean isSame(@Nullable Statement one, @Nullable Statement other) {
    return (one == null || other == null)
        ? Objects.equals(one, other)
        : one.text().equals(other.text());
  }
}
