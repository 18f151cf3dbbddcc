package dev.skep.cli.init;

import static java.util.Objects.requireNonNull;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.options.ShellOptions;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.schema.ObjectNames;
import dev.skep.internal.schema.ObjectNames.Kind;
import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.settings.TemplateLanguage;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.table.internal.SqlNames;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds to a test file's header the variables, databases and tables that its script lacks. */
final class SetupFinder {
  private static final int SEARCH_DEPTH = 3;

  /** What some scripts create and need, as far as their text tells. */
  private static final class Outline {
    final Set<Name> created = new HashSet<>();
    final Set<Name> needed = new LinkedHashSet<>();
    final Definitions definitions = Definitions.withoutSession();
    final ColumnGuesses guesses = new ColumnGuesses(definitions);
    boolean fillsOtherTables;
    boolean imports;

    void add(ParsedSql statement) {
      var root = statement.root();
      ObjectNames names = ObjectNames.of(root, definitions.database());
      if (root.is("TOK_SWITCHDATABASE")) {
        names.reads().add(new Name(Kind.DATABASE, root.child(0).name()));
      }
      Stream.concat(names.reads().stream(), names.changes().stream())
          .filter(name -> !created.contains(name) && !name.text().startsWith("_dummy_database"))
          .forEach(needed::add);
      fillsOtherTables |= root.is("TOK_LOAD") || !created.containsAll(names.changes());
      created.addAll(names.creates());
      guesses.add(statement);
      definitions.add(statement);
    }

    List<String> needed(Kind kind) {
      return needed.stream().filter(name -> name.kind() == kind).map(Name::text).toList();
    }
  }

  private final FileHeader header;
  private final Consumer<String> notes;

  SetupFinder(FileHeader header, Consumer<String> notes) {
    this.header = header;
    this.notes = notes;
  }

  /** If the header has no setup yet, it looks near the script for definitions of its tables. */
  void complete() {
    inSession(false, this::guessVariables);
    if (header.setup.isEmpty()) {
      inSession(false, this::findSetup);
      inSession(false, this::guessVariables);
    }
    Outline outline = new Outline();
    inSession(
        false,
        run -> {
          read(scripts(), outline, run);
          List<?> existing = run.shell().query("SHOW DATABASES").column("database_name");
          outline.needed(Kind.DATABASE).stream()
              .filter(database -> !existing.contains(database))
              .forEach(
                  database -> header.databases.add("CREATE DATABASE " + SqlNames.quote(database)));
        });
    header.imports = outline.imports;
    inSession(
        true,
        run -> {
          for (TableName table : missingTables(outline, run)) {
            header.guessedTables.add(outline.guesses.definition(table));
            notes.accept("Found no definition of " + table + ", so its columns are guessed.");
          }
        });
  }

  private List<Script> scripts() {
    return Stream.concat(header.setup.stream(), Stream.of(header.script)).toList();
  }

  /** Gives {@code work} a session with the project's schema, in which the script has not run. */
  private void inSession(boolean withSetup, Consumer<TestRun> work) {
    YamlTest test = header.blankTest();
    RunObserver observer =
        new RunObserver() {
          @Override
          public void started(TestRun run) {
            work.accept(run);
          }
        };
    YamlTest idle =
        test.with(withSetup ? test.setup() : header.projectSetup(), List.of(), List.of());
    TestRun.observe(idle, HiveShell.builder(), List.of(), List.of(observer));
  }

  private void guessVariables(TestRun run) {
    Set<String> texts = new LinkedHashSet<>();
    for (Script script : scripts()) {
      texts.add(script.text());
      try {
        run.shell().forEachStatement(script, statement -> texts.add(statement.script().text()));
      } catch (ScriptException ignored) {
        // An import may need the very variable. If it is broken, a later step says so.
      }
    }
    Predicate<String> isSet = use -> !run.shell().expandVariableSubstitutes(use).equals(use);
    boolean isAirflow = TemplateLanguage.in(run.test().settings()).isAirflow();
    VariableGuesses.addTo(header.options, String.join("\n", texts), isSet, isAirflow)
        .forEach(notes);
  }

  private static Outline read(List<Script> scripts, Outline outline, TestRun run) {
    // The project's setup may have ended in another database than the default one.
    outline.definitions.use(run.session().currentDatabase());
    for (Script script : scripts) {
      run.shell().forEachStatement(script, statement -> read(statement, outline, run));
    }
    return outline;
  }

  private static void read(Statement statement, Outline outline, TestRun run) {
    outline.imports |= statement.script().importedBy() != null;
    HiveStatement classified = run.session().classify(statement);
    if (classified instanceof HiveStatement.Sql sql) {
      outline.add(new ParsedSql(statement, sql, run.session().sandbox()::substitute));
    } else if (classified instanceof HiveStatement.Unparsed
        || classified instanceof HiveStatement.SetValue) {
      // Later statements need what SET does. For bad SQL, this gets Hive's reason.
      run.shell().query(statement);
    }
  }

  private static List<TableName> missingTables(Outline outline, TestRun run) {
    return outline.needed(Kind.TABLE).stream()
        .map(name -> TableName.parse(name, () -> "default"))
        .filter(table -> !run.tables().exists(table, run.test().place()))
        .toList();
  }

  /** Chooses scripts that create a missing table, and fill none but their own. */
  private void findSetup(TestRun run) {
    List<TableName> missing =
        new ArrayList<>(missingTables(read(List.of(header.script), new Outline(), run), run));
    for (Path file : missing.isEmpty() ? List.<Path>of() : nearbyScripts()) {
      try {
        Script candidate = ShellOptions.read(file);
        if (mayCreate(candidate, missing)) {
          Outline other = read(List.of(candidate), new Outline(), run);
          if (!other.fillsOtherTables
              && missing.removeIf(
                  table -> other.created.contains(new Name(Kind.TABLE, table.toString())))) {
            header.setup.add(candidate);
          }
        }
      } catch (IllegalArgumentException ignored) {
        // A script that cannot be read or parsed is no use as a setup.
      }
    }
  }

  /** Avoids parsing most scripts. A variable may stand for any name. */
  private static boolean mayCreate(Script candidate, List<TableName> tables) {
    String text = candidate.text().toLowerCase(Locale.ROOT);
    return text.contains("create")
        && tables.stream().anyMatch(name -> text.contains(name.table()) || text.contains("${"));
  }

  /** Those in the script's folder first, and then those in the working folder. */
  private List<Path> nearbyScripts() {
    Path self = requireNonNull(header.script.file()).normalize();
    Set<Path> found = new LinkedHashSet<>();
    for (Path folder : List.of(self.resolveSibling(""), Path.of("").toAbsolutePath())) {
      try {
        found.addAll(
            ProjectFiles.below(
                folder, SEARCH_DEPTH, file -> ScriptFiles.isScriptName(file.toString())));
      } catch (IllegalArgumentException e) {
        notes.accept(String.valueOf(e.getMessage()));
      }
    }
    found.remove(self);
    return List.copyOf(found);
  }
}
