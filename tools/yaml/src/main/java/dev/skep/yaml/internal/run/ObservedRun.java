package dev.skep.yaml.internal.run;

import static java.util.stream.Collectors.joining;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.Resource;
import dev.skep.internal.shell.ShellInternals;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Hint.Audience;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import dev.skep.table.internal.SqlNames;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.Observation.Role;
import dev.skep.yaml.internal.run.Observation.SeenRows;
import dev.skep.sql.internal.statement.Effects;
import dev.skep.sql.internal.statement.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A run of a YAML test that checks nothing, and notes what each statement does. It goes on after a
 * failure, since it cannot know whether another Hive would have stopped there too.
 */
public final class ObservedRun {
  private final YamlTest test;
  private final HiveShell shell;
  private final ShellInternals internals;
  private final Tables tables;
  private final List<Observation> seen;
  private final Map<String, Integer> visits = new HashMap<>();
  private @Nullable GivenRows given;

  private ObservedRun(YamlTest test, HiveShell shell, List<Observation> seen) {
    this.test = test;
    this.shell = shell;
    this.internals = (ShellInternals) shell;
    this.tables = new Tables(shell);
    this.seen = seen;
  }

  /**
   * Takes what {@link TestRun#run} does, and runs on this JVM's Hive whatever version or cluster
   * the test names.
   */
  public static List<Observation> of(YamlTest test, HiveShell.Builder shell, List<Path> jars) {
    List<Observation> seen = new ArrayList<>();
    TestRun.configure(test, shell, jars);
    shell.setting(Setting.JDBC_URL.key(), "");
    shell.run(started -> new ObservedRun(test, started, seen).run());
    return seen;
  }

  private void run() {
    String place = test.place().toString();
    test.setup().forEach(script -> run(script, Role.REQUIRED));
    attempt(place, "the test's files and given rows", this::giveInputs);
    Role role = test.error() == null ? Role.REQUIRED : Role.MAY_END_THE_TEST;
    test.run().forEach(script -> run(script, role));
    GivenRows rows = given;
    if (rows != null) {
      attempt(place, "the test's given rows", () -> rows.requireWritten(""));
    }
    for (Check check : test.checks()) {
      if (check.subject() instanceof Check.OfQuery query) {
        run(query.query(), Role.REQUIRED);
      }
    }
    // A table can also change through its folder or its definition, and a view through its tables.
    attempt(
        place, "the list of tables", () -> allTables().forEach(name -> inspect(place, 0, name)));
  }

  private void giveInputs() {
    test.files().forEach((target, file) -> internals.write(Resource.ofFile(target, file)));
    given = new GivenRows(shell, test.given());
  }

  private void run(Script script, Role role) {
    attempt(
        script.name() + ":" + script.firstLine(),
        "the script",
        () -> shell.forEachStatement(script, statement -> run(statement, role)));
  }

  private void run(Statement statement, Role role) {
    String place = statement.location();
    int visit = visits.merge(place, 1, Integer::sum);
    HiveStatement classified = internals.classify(statement);
    Optional<Effects> effects =
        classified instanceof HiveStatement.Sql sql
            ? Optional.of(new Effects(sql))
            : Optional.empty();
    boolean ordered = effects.filter(Effects::isOrdered).isPresent();
    int before = seen.size();
    // The statement may overwrite what these queries read.
    effects
        .map(Effects::writtenFolders)
        .orElse(Map.of())
        .forEach(
            (folder, query) ->
                seen.add(
                    observe(
                        place,
                        visit,
                        "the folder " + written(folder),
                        Role.INSPECTION,
                        () -> SeenRows.of(shell.query(statement.withText(query)), ordered))));
    Observation ran =
        observe(
            place,
            visit,
            "the statement",
            goesOnAfterErrors() ? Role.OPTIONAL : role,
            () -> {
              Table result = shell.query(statement);
              return effects.filter(Effects::returnsData).isEmpty() || result.columns().isEmpty()
                  ? null
                  : SeenRows.of(result, ordered);
            });
    seen.add(before, ran);
    if (ran.failure() != null) {
      seen.subList(before + 1, seen.size()).clear();
      return;
    }
    effects
        .map(Effects::writtenTables)
        .orElse(List.of())
        .forEach(name -> inspect(place, visit, nameOf(name)));
    if (given != null) {
      given.retryAfter(classified);
    }
  }

  /** The test's own folder has another name in each JVM. */
  private String written(String folder) {
    return folder.replace(shell.getBaseDir().toString(), "...");
  }

  private boolean goesOnAfterErrors() {
    return Boolean.parseBoolean(
        shell.expandVariableSubstitutes("${hiveconf:hive.cli.errors.ignore}"));
  }

  private TableName nameOf(SqlNode table) {
    return tables.name(
        table.children().stream().map(SqlNode::name).collect(joining(".")), test.place());
  }

  private List<TableName> allTables() {
    List<TableName> all = new ArrayList<>();
    for (String database : shell.executeQuery("SHOW DATABASES")) {
      for (String table : shell.executeQuery("SHOW TABLES IN " + SqlNames.quote(database))) {
        all.add(new TableName(database, table));
      }
    }
    return all;
  }

  private void inspect(String place, int visit, TableName table) {
    seen.add(
        observe(
            place,
            visit,
            table.toString(),
            Role.INSPECTION,
            () -> SeenRows.of(tables.content(table.toString(), test.place()), false)));
  }

  private void attempt(String place, String subject, Runnable action) {
    Supplier<@Nullable SeenRows> withNoRows =
        () -> {
          action.run();
          return null;
        };
    seen.add(
        observe(
            place,
            visits.merge(place + subject, 1, Integer::sum),
            subject,
            Role.REQUIRED,
            withNoRows));
  }

  private static Observation observe(
      String place, int visit, String subject, Role role, Supplier<@Nullable SeenRows> action) {
    try {
      return new Observation(place, visit, subject, role, null, action.get());
    } catch (IllegalArgumentException e) {
      String failure =
          e instanceof ScriptException script
              ? script.failure().describe(Audience.YAML_OR_COMMAND)
              : String.valueOf(e.getMessage());
      return new Observation(place, visit, subject, role, failure, null);
    }
  }
}
