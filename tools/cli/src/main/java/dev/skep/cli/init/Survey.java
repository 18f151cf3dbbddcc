package dev.skep.cli.init;

import static java.util.Objects.requireNonNull;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.options.UsageException;
import dev.skep.internal.shell.SessionHolder;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.table.Table;
import dev.skep.table.internal.SqlNames;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.TestFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a script needs and makes, learnt by reading it and then running it on empty tables. */
final class Survey {

  private static final int SEARCH_DEPTH = 3;

  private final Script script;
  private final ShellOptions options;
  private final List<Script> setup = new ArrayList<>();
  private final List<String> databases = new ArrayList<>();
  private final List<String> guessedTables = new ArrayList<>();

  private final List<TableName> outputs = new ArrayList<>();
  private boolean returnsRows;
  private final List<String> warnings = new ArrayList<>();

  private boolean imports;
  private boolean fails;

  private Survey(Script script, ShellOptions options) {
    this.script = script;
    this.options = options;
  }

  /** With no {@code setup}, looks near the script for the definitions of its tables. */
  static Survey of(Script script, List<Script> setup, ShellOptions options) {
    Survey survey = new Survey(script, options);
    survey.guessVariables(Stream.concat(Stream.of(script), setup.stream()).toList());
    survey.setup.addAll(setup.isEmpty() ? survey.findSetup() : setup);
    survey.guessVariables(survey.setup);
    Outline outline = survey.outlineAfterSetup();
    options
        .builder()
        .name("skep init")
        .listener(SESSION)
        .run(shell -> survey.tryOut(outline, shell));
    if (!survey.fails && survey.outputs.isEmpty() && !survey.returnsRows) {
      survey.warnings.add(script.name() + " writes no table and returns no rows to expect.");
      throw new UsageException(String.join("\n", survey.warnings));
    }
    return survey;
  }

  Script script() {
    return script;
  }

  List<Script> setup() {
    return setup;
  }

  /** Statements that create the databases which no script does. They go before the setup. */
  List<String> databases() {
    return databases;
  }

  /** Statements that create the tables which no script does. They go after the setup. */
  List<String> guessedTables() {
    return guessedTables;
  }

  /** The tables and views that it writes, and leaves behind. */
  List<TableName> outputs() {
    return outputs;
  }

  /** Tells whether a script imports another, from the working folder. */
  boolean imports() {
    return imports;
  }

  List<String> warnings() {
    return warnings;
  }

  static final SessionHolder SESSION = new SessionHolder();

  /** Starts a shell in which the setup has run, as in the test. */
  HiveShell startShell() {
    HiveShell.Builder shell = options.builder().name("skep init").listener(SESSION);
    databases.forEach(shell::setupScript);
    setup.forEach(shell::setupScript);
    guessedTables.forEach(shell::setupScript);
    return shell.start();
  }

  private void guessVariables(List<Script> scripts) {
    try (HiveShell shell = options.builderWithoutJars().listener(SESSION).start()) {
      Set<String> texts = new LinkedHashSet<>();
      for (Script one : scripts) {
        texts.add(one.text());
        try {
          shell.forEachStatement(one, statement -> texts.add(statement.script().text()));
        } catch (ScriptException ignored) {
          // An import may need the very variable. If it is broken, a later step says so.
        }
      }
      Predicate<String> isSet = use -> !shell.expandVariableSubstitutes(use).equals(use);
      warnings.addAll(VariableGuesses.addTo(options, String.join("\n", texts), isSet));
    }
  }

  private Outline outline(Script subject) {
    try (HiveShell shell = options.builderWithoutJars().listener(SESSION).start()) {
      return fill(new Outline(), subject, shell);
    }
  }

  private Outline outlineAfterSetup() {
    Outline outline = new Outline();
    try (HiveShell shell = options.builderWithoutJars().listener(SESSION).start()) {
      for (Script next : Stream.concat(setup.stream(), Stream.of(script)).toList()) {
        outline = fill(outline.next(), next, shell);
        for (String database : outline.neededDatabases()) {
          databases.add("CREATE DATABASE " + SqlNames.quote(database));
        }
      }
    }
    return outline;
  }

  private static Outline fill(Outline outline, Script subject, HiveShell shell) {
    shell.forEachStatement(subject, statement -> add(statement, outline, shell));
    return outline;
  }

  private static void add(Statement statement, Outline outline, HiveShell shell) {
    HiveStatement classified = Survey.SESSION.session().classify(statement);
    if (classified instanceof HiveStatement.Sql sql) {
      outline.add(sql);
    } else if (classified instanceof HiveStatement.Unparsed
        || classified instanceof HiveStatement.SetValue) {
      // Later statements need what SET does. For bad SQL, this gets Hive's reason and its place.
      shell.query(statement);
    }
  }

  /** Chooses scripts that create a needed table, and read and write none. */
  private List<Script> findSetup() {
    Set<TableName> missing = new HashSet<>(outline(script).neededTables());
    List<Script> found = new ArrayList<>();
    for (Path file : nearbyScripts()) {
      try {
        Script candidate = ShellOptions.read(file);
        if (mayCreate(candidate, missing)) {
          Outline other = outline(candidate);
          if (Collections.disjoint(other.written(), other.neededTables())
              && missing.removeAll(other.created())) {
            found.add(candidate);
          }
        }
      } catch (IllegalArgumentException ignored) {
        // A script that cannot be read or parsed is no use as a setup.
      }
    }
    return found;
  }

  /** Avoids parsing most scripts. A variable may stand for any name. */
  private static boolean mayCreate(Script candidate, Set<TableName> tables) {
    String text = candidate.text().toLowerCase(Locale.ROOT);
    return text.contains("create")
        && tables.stream().anyMatch(name -> text.contains(name.table()) || text.contains("${"));
  }

  /** Those in the script's folder first, and then those in the working folder. */
  private List<Path> nearbyScripts() {
    Path self = requireNonNull(script.file()).normalize();
    return Stream.of(self.resolveSibling(""), Path.of("").toAbsolutePath())
        .flatMap(folder -> scriptsBelow(folder).stream())
        .filter(file -> !file.equals(self))
        .distinct()
        .toList();
  }

  private List<Path> scriptsBelow(Path folder) {
    try {
      return TestFiles.below(
          folder, SEARCH_DEPTH, file -> ScriptFiles.isScriptName(file.toString()));
    } catch (BadFileException e) {
      warnings.add(String.valueOf(e.getMessage()));
      return List.of();
    }
  }

  private void tryOut(Outline outline, HiveShell shell) {
    databases.forEach(shell::execute);
    setup.forEach(one -> run(one, shell));
    for (TableName table : outline.neededTables()) {
      if (!exists(table, shell)) {
        String definition = outline.guessDefinition(table);
        shell.execute(definition);
        guessedTables.add(definition);
        warnings.add("Found no definition of " + table + ", so its columns are guessed.");
      }
    }
    returnsRows = false;
    try {
      run(script, shell);
    } catch (ScriptException e) {
      // It may need rows. If it fails with them too, that is reported.
      fails = true;
    }

    outline.written().stream()
        .filter(table -> !outline.isTemporary(table) && (fails || exists(table, shell)))
        .forEach(outputs::add);
  }

  private void run(Script one, HiveShell shell) {
    shell.forEachStatement(
        one,
        statement -> {
          imports |= statement.script().importedBy() != null;
          Table table = shell.query(statement);
          returnsRows |= Rehearsal.returnsData(statement) && !table.columns().isEmpty();
        });
  }

  private static boolean exists(TableName table, HiveShell shell) {
    try {
      shell.query("DESCRIBE " + table.toSql());
      return true;
    } catch (ScriptException e) {
      return false;
    }
  }
}
