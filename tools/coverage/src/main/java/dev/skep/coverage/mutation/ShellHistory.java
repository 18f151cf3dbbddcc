package dev.skep.coverage.mutation;

import dev.skep.internal.sandbox.Snapshot;
import dev.skep.sql.internal.query.ParsedSql;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * What one shell has run with no mistake planted. A shell that starts from a shared set-up is not
 * told of that set-up's statements, so it takes over the history of the shell that ran them.
 */
final class ShellHistory {
  private static final Map<Snapshot, ShellHistory> OF_SNAPSHOTS =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Where each statement that has run begins. */
  final Set<Mutant.Start> statements = new HashSet<>();

  /** The statements under test, and the definitions of the views that they read. */
  final Set<ParsedSql> used = new HashSet<>();

  // These three become the components of UnchangedRun that have their names.
  final Map<String, String> texts = new HashMap<>();
  final Map<String, Set<String>> importers = new HashMap<>();
  final Set<ScriptPart> parts = new HashSet<>();

  final TableUse.Tracker tables = new TableUse.Tracker();

  /** How long the statements that were taken over took to run. */
  Duration savedTime = Duration.ZERO;

  /** The history that led to a state, if the state was made while mutants were looked for. */
  static Optional<ShellHistory> before(Snapshot state) {
    return Optional.ofNullable(OF_SNAPSHOTS.get(state));
  }

  /** Keeps a copy for the shells that start from a state, which this one has reached in a time. */
  void keepFor(Snapshot state, Duration time) {
    ShellHistory copy = new ShellHistory();
    copy.savedTime = time;
    copy.add(this);
    OF_SNAPSHOTS.put(state, copy);
  }

  void add(ShellHistory other) {
    statements.addAll(other.statements);
    used.addAll(other.used);
    texts.putAll(other.texts);
    other.importers.forEach(this::addImporters);
    parts.addAll(other.parts);
    tables.add(other.tables);

    savedTime = savedTime.plus(other.savedTime);
  }

  void addImporters(String file, Set<String> more) {
    importers.computeIfAbsent(file, any -> new HashSet<>()).addAll(more);
  }
}
