package dev.skep.coverage.internal.mutate;

import dev.skep.coverage.internal.mutate.Fate.Status;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.ScriptFiles;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one test, with a mistake planted in the statement as it goes to Hive. */
final class Trial {

  /** The state of a fixture that was made with a mistake in it. */
  private static final Map<Snapshot, Trial> MUTATED_FIXTURES =
      Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * A tape of a test up to a statement.
   *
   * @param shell which of the test's shells it is of, from 0. A class fixture has one of its own
   */
  record Recording(int shell, Tape tape) {}

  private final Mutant mutant;
  private final boolean plants;
  private final Duration limit;
  private final boolean records;
  private final @Nullable Recording played;
  private int shells;
  private volatile @Nullable Recording recorded;
  private volatile boolean isReached;
  private volatile boolean usesMutatedFixture;
  private volatile @Nullable String refusal;

  private Trial(
      Mutant mutant, boolean plants, Duration limit, boolean records, @Nullable Recording played) {
    this.mutant = mutant;
    this.plants = plants;
    this.limit = limit;
    this.records = records;
    this.played = played;
  }

  /** A run of the test as it is. Without {@code plants} it only checks that the test passes. */
  static Trial whole(Mutant mutant, boolean plants, Duration limit) {
    return new Trial(mutant, plants, limit, false, null);
  }

  /** A run that leaves a {@link #recording()}, if the test allows one. */
  static Trial recording(Mutant mutant, Duration limit) {
    return new Trial(mutant, true, limit, true, null);
  }

  /** A run that begins where a recording ends. */
  static Trial played(Mutant mutant, boolean plants, Duration limit, Recording played) {
    return new Trial(mutant, plants, limit, false, played);
  }

  /**
   * Runs the test.
   *
   * @throws IllegalStateException if an earlier mutant has left this JVM unfit for further ones
   */
  Fate run(RepeatableTest test) {
    long start = System.nanoTime();
    Optional<String> failure = test.run(Planter::new);
    if (usesMutatedFixture) {
      throw new IllegalStateException(
          "The test keeps a fixture that was made with another mutant.");
    } else if (refusal != null) {
      return new Fate(Status.REFUSED, null, refusal, 1);
    } else if (!isReached) {
      String why =
          failure
              .map(text -> "failed before it came to the statement: " + text)
              .orElse("did not run the statement again.");
      return new Fate(Status.UNDECIDED, null, "The test '" + test.name() + "' " + why, 1);
    } else if (failure.isEmpty()) {
      return new Fate(Status.SURVIVED, null, "", 1);
    }
    boolean isLate = System.nanoTime() - start >= limit.toNanos();
    return new Fate(isLate ? Status.TIMED_OUT : Status.KILLED, test, failure.get(), 1);
  }

  /** What the run has recorded, if the test can be played. */
  Optional<Recording> recording() {
    return Optional.ofNullable(recorded);
  }

  private boolean isChanged(Statement statement) {
    return Mutant.Start.of(statement, ScriptFiles::fileOf).equals(Optional.of(mutant.statement()));
  }

  private final class Planter implements StatementListener {
    private final TestPlan plan;
    private final int number = shells++;
    private @Nullable Tape tape;

    @SuppressWarnings("NullAway.Init") // The lease comes first, and sets it.
    private LocalSandbox sandbox;

    Planter(TestPlan plan) {
      this.plan = plan;
      usesMutatedFixture |=
          !MUTATED_FIXTURES.getOrDefault(plan.origin(), Trial.this).equals(Trial.this);
    }

    @Override
    public Sandbox lease(Supplier<Sandbox> usual) {
      if (played != null && played.shell == number) {
        sandbox = played.tape.lease(plan.name());
        return played.tape.play(sandbox);
      }
      sandbox = (LocalSandbox) usual.get();
      tape = records && !isReached ? new Tape() : null;
      return tape == null ? sandbox : tape.record(sandbox);
    }

    @Override
    public Duration limit(@Nullable Duration usual) {
      return usual == null || limit.compareTo(usual) < 0 ? limit : usual;
    }

    @Override
    public Statement reached(Statement statement) {
      if (!isChanged(statement)) {
        return statement;
      }
      if (!isReached && tape != null && tape.finish(sandbox)) {
        recorded = new Recording(number, tape);
      }
      isReached = true;
      return plants && sandbox.classify(statement.text()) instanceof HiveStatement.Sql parsed
          ? statement.withText(
              mutant.plantedIn(
                  new ParsedSql(statement, parsed, sandbox::substitute), ScriptFiles::fileOf))
          : statement;
    }

    @Override
    public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
      try {
        return hive.get();
      } catch (StatementException e) {
        if (e.phase() != Failure.Phase.RUNNING && isChanged(statement)) {
          refusal = e.reason();
        }
        throw e;
      }
    }

    @Override
    public void recorded(Snapshot snapshot) {
      if (isReached && plants) {
        MUTATED_FIXTURES.put(snapshot, Trial.this);
      }
    }
  }
}
