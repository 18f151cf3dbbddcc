package dev.skep.yaml.internal.run;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Hint.Audience;
import dev.skep.script.ScriptException;
import dev.skep.sql.internal.statement.Effects;
import dev.skep.table.Table;
import dev.skep.table.internal.SqlNames;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.Observation.Role;
import dev.skep.yaml.internal.run.Observation.SeenRows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The observer that checks nothing, and notes what each statement does. It lets the scripts go on
 * after a failure, since it cannot know whether another Hive would have stopped there too.
 */
public final class ObservedRun implements RunObserver {
  private final List<Observation> seen = new ArrayList<>();
  private final List<Observation> folders = new ArrayList<>();
  private final Map<String, Integer> visits = new HashMap<>();
  private int visit;

  private ObservedRun() {}

  /** Runs a test on this JVM's Hive, whatever version or cluster it names. */
  public static List<Observation> of(YamlTest test, HiveShell.Builder shell, List<Path> jars) {
    ObservedRun observer = new ObservedRun();
    shell.setting(Setting.JDBC_URL.key(), "");
    Observation whole =
        observe(
            test.place().toString(),
            0,
            "the test",
            Role.REQUIRED,
            () -> {
              TestRun.observe(test, shell, jars, List.of(observer));
              return null;
            });
    observer.seen.add(whole);
    return observer.seen;
  }

  @Override
  public boolean watchesSetUp() {
    return true;
  }

  /** The statement may overwrite what the queries for its folders read. */
  @Override
  public void before(Step step) {
    String place = step.statement().location();
    visit = visits.merge(place, 1, Integer::sum);
    folders.clear();
    HiveShell shell = step.run().shell();
    effects(step)
        .ifPresent(
            effects ->
                effects
                    .writtenFolders()
                    .forEach(
                        (folder, query) ->
                            folders.add(
                                observe(
                                    place,
                                    visit,
                                    // The test's own folder has another name in each JVM.
                                    "the folder "
                                        + folder.replace(shell.getBaseDir().toString(), "..."),
                                    Role.INSPECTION,
                                    () ->
                                        SeenRows.of(
                                            shell.query(step.statement().withText(query)),
                                            effects.isOrdered())))));
  }

  @Override
  public void after(Step step, Table result) {
    String place = step.statement().location();
    Optional<Effects> effects = effects(step);
    SeenRows rows =
        effects.filter(Effects::returnsData).isEmpty() || result.columns().isEmpty()
            ? null
            : SeenRows.of(result, effects.get().isOrdered());
    seen.add(new Observation(place, visit, "the statement", roleOf(step), null, rows));
    seen.addAll(folders);
    for (SqlNode table : effects.map(Effects::writtenTables).orElse(List.of())) {
      inspect(place, visit, step.run().tables().name(table), step.run());
    }
  }

  @Override
  public boolean failed(Step step, ScriptException failure) {
    seen.add(
        new Observation(
            step.statement().location(),
            visit,
            "the statement",
            roleOf(step),
            describe(failure),
            null));
    return true;
  }

  @Override
  public void finished(TestRun run) {
    for (Check check : run.test().checks()) {
      if (check.subject() instanceof Check.OfQuery || check.subject() instanceof Check.OfCte) {
        Supplier<@Nullable SeenRows> rows =
            () -> SeenRows.of(run.rowsOf(check), run.rowsOf(check).isOrdered());
        String place = check.place().toString();
        seen.add(
            observe(place, visits.merge(place, 1, Integer::sum), "the check", Role.REQUIRED, rows));
      }
    }
    // A table can also change through its folder or its definition, and a view through its tables.
    for (String database : run.shell().executeQuery("SHOW DATABASES")) {
      for (String table : run.shell().executeQuery("SHOW TABLES IN " + SqlNames.quote(database))) {
        inspect(run.test().place().toString(), 0, new TableName(database, table), run);
      }
    }
  }

  private static Optional<Effects> effects(Step step) {
    return step.classified() instanceof HiveStatement.Sql sql
        ? Optional.of(new Effects(sql))
        : Optional.empty();
  }

  private static Role roleOf(Step step) {
    if (Boolean.parseBoolean(step.run().session().setting("hive.cli.errors.ignore"))) {
      return Role.OPTIONAL;
    }
    return step.isSetUp() || step.run().test().error() == null
        ? Role.REQUIRED
        : Role.MAY_END_THE_TEST;
  }

  private void inspect(String place, int visit, TableName table, TestRun run) {
    seen.add(
        observe(
            place,
            visit,
            table.toString(),
            Role.INSPECTION,
            () -> SeenRows.of(run.tables().content(table.toString(), run.test().place()), false)));
  }

  private static Observation observe(
      String place, int visit, String subject, Role role, Supplier<@Nullable SeenRows> action) {
    try {
      return new Observation(place, visit, subject, role, null, action.get());
    } catch (IllegalArgumentException e) {
      return new Observation(place, visit, subject, role, describe(e), null);
    }
  }

  private static String describe(IllegalArgumentException failure) {
    return failure instanceof ScriptException script
        ? script.failure().describe(Audience.YAML_OR_COMMAND)
        : String.valueOf(failure.getMessage());
  }
}
