package dev.skep.coverage.mutation;

import dev.skep.coverage.mutation.MutantResult.Status;
import dev.skep.coverage.mutation.RecordedCalls.Checkpoint;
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
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one test, with a mistake planted in the statement as it goes to Hive. */
final class Trial implements StatementListener {

  /** The state of a fixture that was made with a mistake in it. */
  private static final Map<Snapshot, Trial> MUTATED_FIXTURES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Mutant mutant;
  private final boolean plants;
  private final Duration limit;
  private final @Nullable Recording recording;
  private final List<RecordedCalls.Run> runs = new CopyOnWriteArrayList<>();
  private volatile RecordedCalls.@Nullable Run shell;
  private volatile boolean isReached;
  private volatile boolean usesMutatedFixture;
  private volatile @Nullable String refusal;

  @SuppressWarnings("NullAway.Init") // The lease comes first, and sets it.
  private volatile Sandbox sandbox;

  /**
   * Prepares a run.
   *
   * @param plants false to check only that the test passes when it runs in this way
   * @param recording null to run the test as it is. An empty one is filled by this run
   */
  Trial(Mutant mutant, boolean plants, Duration limit, @Nullable Recording recording) {
    this.mutant = mutant;
    this.plants = plants;
    this.limit = limit;
    this.recording = recording;
  }

  /**
   * Runs the test.
   *
   * @throws IllegalStateException if an earlier mutant has left this JVM unfit for further ones
   */
  MutantResult run(RepeatableTest test) {
    long start = System.nanoTime();
    Optional<String> failure = test.run(this);
    if (usesMutatedFixture) {
      throw new IllegalStateException(
          "The test keeps a fixture that was made with another mutant.");
    } else if (refusal != null) {
      return MutantResult.of(Status.REFUSED, refusal);
    } else if (!isReached) {
      String why =
          failure
              .map(text -> "failed before it came to the statement: " + text)
              .orElse("did not run the statement again.");
      return MutantResult.of(Status.UNDECIDED, "The test '" + test.name() + "' " + why);
    } else if (failure.isEmpty()) {
      return MutantResult.of(Status.SURVIVED, "");
    }
    boolean isLate = System.nanoTime() - start >= limit.toNanos();
    return MutantResult.of(isLate ? Status.TIMED_OUT : Status.KILLED, failure.get())
        .withKiller(test);
  }

  /** Whether the test has asked for other things than were recorded, so its result is void. */
  boolean hasDiverged() {
    return runs.stream().anyMatch(RecordedCalls.Run::hasDiverged);
  }

  @Override
  public void planned(TestPlan plan) {
    usesMutatedFixture |= !MUTATED_FIXTURES.getOrDefault(plan.origin(), this).equals(this);
  }

  @Override
  public Sandbox lease(Supplier<Sandbox> usual) {
    // A shell that follows a mutated one may start from its state, which no recording knows.
    if (recording == null || (isReached && plants)) {
      shell = null;
      sandbox = usual.get();
      return sandbox;
    }
    Optional<Checkpoint> checkpoint =
        recording.checkpointFor(runs.size(), mutant.statement()).filter(any -> !isReached);
    RecordedCalls.Run run =
        recording.callsOf(runs.size()).new Run(checkpoint.map(Checkpoint::step).orElse(0));
    Sandbox leased = checkpoint.map(one -> one.snapshot().lease("a mutant")).orElseGet(usual);
    runs.add(run);
    shell = run;
    sandbox = run.of((LocalSandbox) leased);
    return sandbox;
  }

  @Override
  public Duration limit(@Nullable Duration usual) {
    return usual == null || limit.compareTo(usual) < 0 ? limit : usual;
  }

  @Override
  public boolean sharesSetUp() {
    return true;
  }

  @Override
  public boolean recordsSetUp() {
    return false;
  }

  /** A mistake in a statement of the set-up, such as a view, can be planted only if that runs. */
  @Override
  public boolean startsFrom(Snapshot setUp) {
    return ShellHistory.before(setUp)
        .filter(history -> !history.statements.contains(mutant.statement()))
        .isPresent();
  }

  @Override
  public Statement reached(Statement statement) {
    boolean isChanged = isChanged(statement);
    RecordedCalls.Run run = shell;
    if (run != null && recording != null) {
      if (isChanged && !isReached) {
        run.stepForCheckpoint()
            .ifPresent(step -> recording.keep(runs.size() - 1, step, run.leased()));
      }
      run.reached(Mutant.Start.of(statement), isChanged);
    }
    isReached |= isChanged;
    if (!isChanged
        || !plants
        || !(sandbox.classify(statement.text()) instanceof HiveStatement.Sql parsed)) {
      return statement;
    }
    Supplier<StatementMutants> find =
        () -> new StatementMutants(new ParsedSql(statement, parsed, sandbox::substitute));
    return statement.withText(
        (recording == null ? find.get() : recording.mutantsOf(parsed, find)).with(mutant));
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
      MUTATED_FIXTURES.put(snapshot, this);
    }
  }

  private boolean isChanged(Statement statement) {
    return Mutant.Start.of(statement).equals(Optional.of(mutant.statement()));
  }
}
