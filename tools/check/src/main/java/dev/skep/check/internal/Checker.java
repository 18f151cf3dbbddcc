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
import dev.skep.sql.internal.text.TextRange;
import dev.skep.table.internal.SqlNames;
import dev.skep.yaml.internal.format.Project;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks each statement of one run, and notes which failures only follow from earlier ones. */
final class Checker {

  /** What has gone wrong so far in one of Hive's sessions. */
  private static final class SessionState {
    private final Map<Name, Finding> broken = new HashMap<>();
    private final Map<String, Finding> unsetVariables = new HashMap<>();
    private @Nullable Finding missingJar;

    /** The database that the script has asked for, even if that has failed. */
    private String database;

    SessionState(String database) {
      this.database = database;
    }
  }

  private final Project project;
  private final TestSession session;
  private final LocalSandbox sandbox;
  private final DryRun dryRun;
  private final SharedObjects shared;
  private final Definitions definitions;
  private final PerSession<SessionState> state = new PerSession<>();

  /** What should exist by now, and the finding that says why it does not. */
  private final Map<Name, Finding> broken = new HashMap<>();

  private UnitFindings found = new UnitFindings();
  private boolean isSettingUp = true;

  /** Takes what the schema is already known not to define, each with the reason. */
  Checker(TestSession session, Project project, Map<Name, Finding> missing) {
    broken.putAll(missing);
    this.project = project;
    this.session = session;
    this.sandbox = (LocalSandbox) session.sandbox();
    this.dryRun = new DryRun(sandbox);
    this.shared = new SharedObjects(sandbox);
    this.definitions = Definitions.of(sandbox);
    state.follow(session, () -> new SessionState(session.currentDatabase()));
  }

  /** Returns what was found in the schema and the setup. */
  UnitFindings endSetUp() {
    isSettingUp = false;
    broken.putAll(state.get().broken);
    return next();
  }

  /** Returns what was found in a unit, which a failure may have kept from its start or its end. */
  UnitFindings endUnit(Unit unit, Optional<Failure> stop) {
    if (stop.isPresent()) {
      Place start = unit.start();
      Finding finding = Obstacles.finding(stop.get(), start);
      found.add(finding);
      WrittenNames.definedIn(start.script().text(), "default").stream()
          .filter(name -> !shared.exists(name))
          .forEach(name -> broken.putIfAbsent(name, finding));
    }
    try {
      broken.keySet().removeAll(shared.endUnit());
    } catch (StatementException e) {
      String summary = "A table that this drops cannot be put back for the other scripts: ";
      found.add(Obstacles.finding(Failure.reading(null, summary + e.reason()), unit.start()));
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
    SessionState now = state.get();
    if (!(classified instanceof Sql sql)) {
      return dryRun.run(classified, hive);
    }
    ObjectNames names = WrittenNames.of(sql, now.database);
    if (!now.database.equals(session.currentDatabase())
        && names.reads().contains(new Name(ObjectNames.Kind.DATABASE, now.database))) {
      throw new StatementException("The script's USE has failed", null);
    }
    Result result =
        isSettingUp ? dryRun.run(sql, hive) : shared.run(sql, names, () -> dryRun.run(sql, hive));

    WrittenNames.usedDatabase(sql).ifPresent(used -> now.database = used);
    names.creates().forEach(broken::remove);
    names.creates().forEach(now.broken::remove);
    if (!sql.root().is("TOK_SWITCHDATABASE")) {
      found.compiled(statement);
      warn(statement, sql);
    }
    return result;
  }

  private void warn(Statement statement, Sql classified) {
    if (!definitions.database().equals(session.currentDatabase())) {
      Sql use = (Sql) sandbox.classify("USE " + SqlNames.quote(session.currentDatabase()));
      definitions.add(new ParsedSql(statement, use, sandbox::substitute));
    }
    ParsedSql sql = new ParsedSql(statement, classified, sandbox::substitute);
    try {
      for (Warning warning : Warnings.in(sql, definitions, sandbox)) {
        TextRange span = sql.span(warning.at());
        Place place = new Place(sql.scriptOf(span), sql.inScript(span).start());
        String name = warning.rule().toString();
        if (!isSilenced(place, name) && !isSilenced(statement.placeOf(0), name)) {
          Failure text = Failure.reading(place, warning.message(), Hint.of(warning.fix()));
          found.add(Finding.of(text, place, Kind.WARNING, warning.rule()));
        }
      }
      definitions.add(sql);
    } catch (RuntimeException | StackOverflowError e) {
      String summary = "Hive compiles this, but Skep failed to look for warnings in it: " + e;
      found.add(Obstacles.finding(Failure.reading(null, summary), statement.placeOf(0)));
    }
  }

  private boolean isSilenced(Place place, String name) {
    Path file = place.script().file();
    String text = place.script().text();
    return (file != null && project.ignores(file, name))
        || (text.contains("skep:ignore")
            && new ScriptText(text).isMarked(place.offset(), "ignore", name));
  }

  void failed(Statement statement, Failure failure) {
    if (Obstacles.isShellCommand(statement)) {
      skipShellCommand(statement);
      return;
    }
    SessionState now = state.get();
    HiveStatement classified = WrittenNames.classify(statement, session);
    ObjectNames names = WrittenNames.of(classified, now.database);

    Optional<Finding> earlier = earlierCause(failure, names, now);
    Finding cause = earlier.orElseGet(() -> Obstacles.finding(failure, statement.placeOf(0)));
    if (earlier.isPresent()) {
      found.blocked(statement, cause);
    } else {
      found.add(cause);
      if (cause.kind() == Kind.ERROR) {
        found.compiled(statement);
      }
    }

    if (failure.phase() == Failure.Phase.READING && failure.summary().contains("${")) {
      now.unsetVariables.putIfAbsent(failure.summary(), cause);
    }
    if (classified instanceof HiveStatement.Resources) {
      now.missingJar = cause;
    }
    WrittenNames.usedDatabase(classified)
        .ifPresent(
            used -> {
              now.database = used;
              now.broken.put(new Name(ObjectNames.Kind.DATABASE, used), cause);
            });
    if (!createsStandIn(classified, failure)) {
      Map<Name, Finding> scope = WrittenNames.isTemporary(classified) ? now.broken : broken;
      WrittenNames.defined(classified, names).stream()
          .filter(name -> !names.creates().contains(name) || !isThereAnyway(name, classified))
          .forEach(name -> scope.put(name, cause));
    }
  }

  /** The command may run SQL, which only the script's author knows. */
  private void skipShellCommand(Statement statement) {
    Place place = statement.placeOf(0);
    if (!isSilenced(place, Obstacles.SHELL_COMMAND)) {
      found.add(Obstacles.shellCommand(place));
    }
  }

  /** A second definition of a table fails, and leaves the first as it is. */
  private boolean isThereAnyway(Name name, HiveStatement failed) {
    return failed instanceof Sql && shared.exists(name);
  }

  private Optional<Finding> earlierCause(Failure failure, ObjectNames names, SessionState now) {
    if (failure.phase() == Failure.Phase.READING) {
      return Optional.ofNullable(now.unsetVariables.get(failure.summary()));
    }
    if (failure.phase() == Failure.Phase.PARSING) {
      return Optional.empty();
    }
    return Stream.of(names.reads(), names.changes(), names.drops())
        .flatMap(some -> some.stream().flatMap(name -> WrittenNames.spellings(name).stream()))
        .flatMap(name -> Stream.ofNullable(now.broken.getOrDefault(name, broken.get(name))))
        .findFirst()
        .or(() -> Optional.ofNullable(Obstacles.lacksClass(failure) ? now.missingJar : null));
  }

  /** A table whose SerDe is missing still has its columns, so its readers can be checked. */
  private boolean createsStandIn(HiveStatement failed, Failure failure) {
    if (!(failed instanceof Sql sql && sql.root().is("TOK_CREATETABLE"))
        || !Obstacles.lacksClass(failure)) {
      return false;
    }
    try {
      Result unused =
          shared.run(
              sql, WrittenNames.of(sql, state.get().database), () -> dryRun.createPlain(sql));
      return true;
    } catch (StatementException e) {
      return false;
    }
  }
}
