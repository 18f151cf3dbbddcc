package dev.skep.coverage.mutation;

import dev.skep.coverage.mutation.RecordedCalls.Checkpoint;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sql.HiveStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The recorded calls of each of a test's shells, and the state before the statement that was last
 * mutated. A class fixture has a shell of its own.
 */
final class Recording implements AutoCloseable {
  private final List<RecordedCalls> shells = new ArrayList<>();
  private @Nullable Checkpoint checkpoint;
  private int shellOfCheckpoint;
  private HiveStatement.@Nullable Sql lastMutated;
  private @Nullable StatementMutants lastMutants;

  /** Takes the shell's number, from 0. */
  RecordedCalls callsOf(int shell) {
    while (shells.size() <= shell) {
      shells.add(new RecordedCalls());
    }
    return shells.get(shell);
  }

  /** Each run is given the recorded tree of a statement, so its mutants are found only once. */
  StatementMutants mutantsOf(HiveStatement.Sql statement, Supplier<StatementMutants> find) {
    if (lastMutants == null || !statement.equals(lastMutated)) {
      lastMutated = statement;
      lastMutants = find.get();
    }
    return lastMutants;
  }

  boolean isOutdated() {
    return shells.stream().anyMatch(RecordedCalls::isOutdated);
  }

  /** The state from which a shell can go on to a statement, if there is one. */
  Optional<Checkpoint> checkpointFor(int shell, Mutant.Start statement) {
    return Optional.ofNullable(checkpoint)
        .filter(one -> shell == shellOfCheckpoint)
        .filter(one -> one.step() <= callsOf(shell).firstStepOf(statement));
  }

  /** Keeps a sandbox's present state in place of the last one, if it can be kept. */
  void keep(int shell, int step, Sandbox sandbox) {
    try {
      Snapshot snapshot = sandbox.snapshot();
      close();
      checkpoint = new Checkpoint(step, snapshot);
      shellOfCheckpoint = shell;
    } catch (IllegalStateException e) {
      // A temporary table cannot be kept, so the runs go on beginning at the earlier state.
    }
  }

  @Override
  public void close() {
    if (checkpoint != null) {
      checkpoint.snapshot().close();
      checkpoint = null;
    }
  }
}
