package dev.skep.check.internal;

import dev.skep.check.internal.Finding.Kind;
import dev.skep.check.internal.rules.Warning;
import dev.skep.check.internal.rules.Warnings;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.schema.ObjectNames;
import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.HiveStatement.Sql;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Place;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.text.ScriptText;
import dev.skep.yaml.internal.format.Project;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Checks each statement of one run, and collects the findings of each unit. */
final class Checker {

  private final Project project;
  private final TestSession session;
  private final LocalSandbox sandbox;
  private final DryRun dryRun;
  private final SharedObjects shared;
  private final Definitions definitions;
  private final Causes causes;

  /** The scripts that have a warning, each of which is searched for comments only once. */
  private final Map<String, ScriptText> texts = new HashMap<>();

  private UnitFindings found = new UnitFindings();
  private boolean isSettingUp = true;

  /** Takes what the schema is already known not to define, each with the reason. */
  Checker(TestSession session, Project project, Map<Name, Finding> missing) {
    this.project = project;
    this.session = session;
    this.sandbox = (LocalSandbox) session.sandbox();
    this.dryRun = new DryRun(sandbox);
    this.shared = new SharedObjects(sandbox);
    this.definitions = Definitions.of(sandbox);
    this.causes = new Causes(session);
    missing.forEach(causes::addMissing);
  }

  /** Returns what was found in the schema and the setup. */
  UnitFindings endSetUp() {
    isSettingUp = false;
    causes.endSetUp();
    return next();
  }

  /** Returns what was found in a unit, which a failure may have kept from its start or its end. */
  UnitFindings endUnit(Unit unit, Optional<Failure> stop) {
    if (stop.isPresent()) {
      Place start = unit.start();
      Finding finding = Obstacles.finding(stop.get(), start);
      found.findings().add(finding);
      WrittenNames.definedIn(start.script().text(), "default").stream()
          .filter(name -> !shared.exists(name))
          .forEach(name -> causes.addMissing(name, finding));
    }
    try {
      causes.created(shared.endUnit());
    } catch (StatementException e) {
      String summary = "A table that this drops cannot be put back for the other scripts: ";
      found
          .findings()
          .add(Obstacles.finding(Failure.reading(null, summary + e.reason()), unit.start()));
    }
    return next();
  }

  private UnitFindings next() {
    UnitFindings ended = found;
    found = new UnitFindings();
    return ended;
  }

  /** Compiles a statement, and looks for mistakes in it. A failure goes to {@link #failed}. */
  Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
    if (!(classified instanceof Sql sql)) {
      return dryRun.run(classified, hive);
    }
    ObjectNames names = WrittenNames.of(sql, causes.database());
    if (!causes.database().equals(session.currentDatabase())
        && names.reads().contains(new Name(ObjectNames.Kind.DATABASE, causes.database()))) {
      throw new StatementException("The script's USE has failed", null);
    }
    Result result = runShared(sql, names, () -> dryRun.run(sql, hive));

    causes.succeeded(sql, names);
    if (!sql.root().is("TOK_SWITCHDATABASE")) {
      found.compiled().add(statement.placeOf(0));
      warn(statement, sql);
    }
    return result;
  }

  private void warn(Statement statement, Sql classified) {
    definitions.use(session.currentDatabase());
    ParsedSql sql = new ParsedSql(statement, classified, sandbox::substitute);
    try {
      for (Warning warning : Warnings.in(sql, definitions, sandbox)) {
        Place place = sql.placeOf(warning.at());
        String name = warning.rule().toString();
        if (!isSilenced(place, name) && !isSilenced(statement.placeOf(0), name)) {
          Failure text = Failure.reading(place, warning.message(), Hint.of(warning.fix()));
          found.findings().add(Finding.of(text, place, Kind.WARNING, warning.rule()));
        }
      }
      definitions.add(sql);
    } catch (RuntimeException | StackOverflowError e) {
      String summary = "Hive compiles this, but Skep failed to look for warnings in it: " + e;
      found.findings().add(Obstacles.finding(Failure.reading(null, summary), statement.placeOf(0)));
    }
  }

  private boolean isSilenced(Place place, String name) {
    Path file = place.script().file();
    return (file != null && project.ignores(file, name))
        || texts
            .computeIfAbsent(place.script().text(), ScriptText::new)
            .isMarked(place.offset(), "ignore", name);
  }

  void failed(Statement statement, Failure failure) {
    if (Obstacles.isShellCommand(statement)) {
      skipShellCommand(statement);
      return;
    }
    HiveStatement classified = WrittenNames.classify(statement, session);
    ObjectNames names = WrittenNames.of(classified, causes.database());

    Optional<Finding> earlier = causes.of(failure, names);
    Finding cause = earlier.orElseGet(() -> Obstacles.finding(failure, statement.placeOf(0)));
    if (earlier.isPresent()) {
      found.blocked().add(new UnitFindings.Blocked(statement.placeOf(0), cause));
    } else {
      found.findings().add(cause);
      if (cause.kind() == Kind.ERROR) {
        found.compiled().add(statement.placeOf(0));
      }
    }

    Set<Name> notCreated = new HashSet<>(names.creates());
    if (classified instanceof Sql sql) {
      createStandIn(sql, names, failure);
      // A second definition of a table fails, and leaves the first as it is.
      notCreated.removeIf(shared::exists);
    }
    causes.failed(classified, failure, notCreated, cause);
  }

  /** The command may run SQL, which only the script's author knows. */
  private void skipShellCommand(Statement statement) {
    Place place = statement.placeOf(0);
    if (!isSilenced(place, Obstacles.SHELL_COMMAND)) {
      found.findings().add(Obstacles.shellCommand(place));
    }
  }

  /** A table whose SerDe is missing still has its columns, so its readers can be checked. */
  private void createStandIn(Sql failed, ObjectNames names, Failure failure) {
    if (failed.root().is("TOK_CREATETABLE") && Obstacles.lacksClass(failure)) {
      try {
        Result unused = runShared(failed, names, () -> dryRun.createPlain(failed));
      } catch (StatementException e) {
        // The table stays missing, which excuses its readers.
      }
    }
  }

  private Result runShared(Sql sql, ObjectNames names, Supplier<Result> usual) {
    return isSettingUp ? usual.get() : shared.run(sql, names, usual);
  }
}
