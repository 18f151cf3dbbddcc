package dev.skep.check.internal;

import dev.skep.internal.schema.ObjectNames;
import dev.skep.internal.schema.ObjectNames.Name;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.shell.UnknownName;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Failure.Phase;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Remembers what failed statements have left undone, to tell which later failures follow. */
final class Causes {

  private static final Pattern IMPORT = Pattern.compile("(?i)(source|!\\s*run)\\s");

  /** What has gone wrong in one of Hive's sessions, and ends with it. */
  private static final class InSession {
    private final Map<Name, Finding> missing = new HashMap<>();
    private final Map<String, Finding> unsetVariables = new HashMap<>();
    private @Nullable Finding failedJar;
    private @Nullable Finding failedImport;
    private String database;

    InSession(String database) {
      this.database = database;
    }
  }

  /** An {@code ALTER} that has failed, so that its table lacks the columns that it names. */
  private record FailedChange(Finding finding, String sql) {}

  private final PerSession<InSession> session = new PerSession<>();
  private final Map<Name, Finding> missing = new HashMap<>();
  private final Map<Name, FailedChange> unchanged = new HashMap<>();

  Causes(TestSession testSession) {
    session.follow(testSession, () -> new InSession(testSession.currentDatabase()));
  }

  /** The database that the script has asked for, even if its {@code USE} has failed. */
  String database() {
    return session.get().database;
  }

  /** Every later session inherits the temporary functions of the schema, and so their faults. */
  void endSetUp() {
    missing.putAll(session.get().missing);
  }

  void addMissing(Name name, Finding cause) {
    missing.put(name, cause);
  }

  /** These exist now. */
  void created(Set<Name> names) {
    names.forEach(missing::remove);
    names.forEach(session.get().missing::remove);
    names.forEach(unchanged::remove);
  }

  void succeeded(HiveStatement statement, ObjectNames names) {
    WrittenNames.usedDatabase(statement).ifPresent(used -> session.get().database = used);
    created(names.creates());
  }

  /**
   * Notes a failure.
   *
   * @param notCreated what the statement should have created, and does not exist
   * @param cause its own finding, or the earlier one that it follows from
   */
  void failed(HiveStatement statement, Failure failure, Set<Name> notCreated, Finding cause) {
    InSession now = session.get();
    ObjectNames names = WrittenNames.of(statement, now.database);
    WrittenNames.defined(statement, names).stream()
        .filter(name -> !names.creates().contains(name))
        .forEach(name -> unchanged.put(name, new FailedChange(cause, statement.text())));
    Map<Name, Finding> scope = WrittenNames.isTemporary(statement) ? now.missing : missing;
    notCreated.forEach(name -> scope.put(name, cause));

    if (lacksVariable(failure)) {
      now.unsetVariables.putIfAbsent(failure.summary(), cause);
    }
    if (statement instanceof HiveStatement.Resources) {
      now.failedJar = cause;
    } else if (failure.phase() == Phase.READING && IMPORT.matcher(statement.text()).lookingAt()) {
      now.failedImport = cause;
    }
    Optional<String> used = WrittenNames.usedDatabase(statement);
    if (used.isPresent()) {
      now.database = used.get();
      now.missing.put(new Name(ObjectNames.Kind.DATABASE, used.get()), cause);
    }
  }

  /** The earlier finding that explains a failure of a statement with these names. */
  Optional<Finding> of(Failure failure, ObjectNames names) {
    InSession now = session.get();
    Optional<Finding> failedImport = Optional.ofNullable(now.failedImport);
    if (lacksVariable(failure)) {
      return Optional.ofNullable(now.unsetVariables.get(failure.summary())).or(() -> failedImport);
    }
    if (failure.phase() == Phase.READING || failure.phase() == Phase.PARSING) {
      return Optional.empty();
    }
    Optional<UnknownName> unknown = Obstacles.unknownName(failure);
    return Stream.of(names.reads(), names.changes(), names.drops())
        .flatMap(Set::stream)
        .flatMap(name -> causeAt(name, unknown).stream())
        .findFirst()
        .or(() -> Optional.ofNullable(Obstacles.lacksClass(failure) ? now.failedJar : null))
        .or(
            () ->
                unknown
                    .filter(one -> one.kind() != UnknownName.Kind.COLUMN)
                    .flatMap(one -> failedImport));
  }

  /** Where Hive says which name it does not know, only a failure to define that name counts. */
  private Optional<Finding> causeAt(Name name, Optional<UnknownName> unknown) {
    String lacking = unknown.map(one -> one.name().toLowerCase(Locale.ROOT)).orElse("");
    FailedChange change = unchanged.get(name);
    if (change != null && mentions(change.sql(), lacking)) {
      return Optional.of(change.finding());
    }
    boolean isOther =
        name.kind() != ObjectNames.Kind.DATABASE
            && unknown.filter(one -> one.kind() != UnknownName.Kind.COLUMN).isPresent()
            && !mentions(name.text(), lacking);
    return WrittenNames.spellings(name).stream()
        .filter(one -> !isOther)
        .flatMap(
            one -> Stream.ofNullable(session.get().missing.getOrDefault(one, missing.get(one))))
        .findFirst();
  }

  private static boolean mentions(String text, String word) {
    return Pattern.compile("(?i)\\b" + Pattern.quote(word) + "\\b").matcher(text).find();
  }

  private static boolean lacksVariable(Failure failure) {
    return failure.phase() == Phase.READING && failure.summary().contains("${");
  }
}
