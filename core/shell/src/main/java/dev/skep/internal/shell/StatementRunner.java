package dev.skep.internal.shell;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.Placeholders.Found;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one test's statements, and explains those that fail. */
public final class StatementRunner {

  private static final int MAX_SUSPICIONS = 5;

  private final Sandbox sandbox;
  private final CheckSettings checkSettings;
  private final MockedTables mocks;
  private final StatementListener listener;
  private final List<Failure> suspicions = new CopyOnWriteArrayList<>();

  private volatile boolean hasFailed;

  /** A caller that asks what a statement is usually runs it next, so it is parsed only once. */
  private final AtomicReference<@Nullable Classified> lastClassified = new AtomicReference<>();

  private record Classified(Statement statement, HiveStatement as) {}

  /** What a runner remembers of past statements, for a test that starts from shared set-up. */
  public record Notes(Map<String, @Nullable String> settingsAtStart, Set<String> usedMocks) {}

  public StatementRunner(Sandbox sandbox, StatementListener listener) {
    this.sandbox = sandbox;
    this.checkSettings = new CheckSettings(sandbox);
    this.mocks = new MockedTables(sandbox, checkSettings);
    this.listener = listener;
  }

  /**
   * Runs a statement.
   *
   * @throws ScriptException if it fails, or would not do what it seems to
   */
  public Result run(Statement statement) {
    Classified known = lastClassified.getAndSet(null);
    HiveStatement classified =
        known != null && known.statement.equals(statement) ? known.as : parse(statement);
    List<Found> placeholders = reading(statement, () -> check(statement, classified));
    checkSettings.before(classified);
    try {
      Result result = listener.run(statement, classified, () -> mocks.execute(classified));
      placeholders.stream().limit(1).forEach(found -> suspect(found.failure()));
      return result.of(classified);
    } catch (StatementException e) {
      hasFailed = true;
      throw new ScriptException(explain(statement, classified, placeholders, e), e);
    }
  }

  /** Runs a query of Skep's own. If it fails, the test's scripts have still run to their end. */
  Result inspect(CheckSettings.Scope scope, Supplier<Result> query) {
    boolean hadFailed = hasFailed;
    try {
      return checkSettings.during(scope, query);
    } finally {
      hasFailed = hadFailed;
    }
  }

  /**
   * Decides what a statement is.
   *
   * @throws ScriptException if its variables have no end, or it sets one of Skep's settings wrongly
   */
  public HiveStatement classify(Statement statement) {
    HiveStatement classified = parse(statement);
    lastClassified.set(new Classified(statement, classified));
    return classified;
  }

  private HiveStatement parse(Statement statement) {
    return reading(statement, () -> sandbox.classify(statement.text()));
  }

  /** Tells whether a script goes on after this failure. Skep's own refusals always end it. */
  public boolean ignores(Failure failure, CommandShellEmulator emulator) {
    boolean ignored =
        failure.reason() != null && emulator.ignoresErrors(key -> SessionValues.get(sandbox, key));
    if (ignored) {
      suspect(failure.with(List.of(Hint.of("The script went on, as its settings ask."))));
    }
    return ignored;
  }

  /**
   * Refuses a name in this value of {@code skep.mock} that no statement has defined, unless a
   * failure may have kept the scripts from getting that far.
   */
  public void requireMocksDefined(String setting) {
    if (!hasFailed) {
      mocks.requireDefined(setting);
    }
  }

  /** The first few faults that were let pass, and may be why a test fails. */
  public List<String> suspicions() {
    return suspicions.stream().map(fault -> fault.describe(Hint.Audience.JAVA)).toList();
  }

  public Notes notes() {
    return new Notes(checkSettings.atStart(), Set.copyOf(mocks.used()));
  }

  public void restore(Notes notes) {
    checkSettings.restore(notes.settingsAtStart());
    mocks.used().addAll(notes.usedMocks());
  }

  public CheckSettings checkSettings() {
    return checkSettings;
  }

  void suspect(Failure fault) {
    if (suspicions.size() < MAX_SUSPICIONS) {
      suspicions.add(fault);
    }
  }

  /** Refuses what is surely a mistake, and returns the placeholders that may be meant as text. */
  private List<Found> check(Statement statement, HiveStatement classified) {
    Optional<Failure> swallowed = MissingSemicolon.in(statement, classified, sandbox);
    if (swallowed.isPresent() && statement.script().kind() != Script.Kind.STRING) {
      throw new ScriptException(swallowed.get(), null);
    }
    swallowed.ifPresent(this::suspect);

    List<Found> placeholders = Placeholders.in(statement, classified, sandbox);
    for (Found found : placeholders) {
      if (found.certain()) {
        throw new ScriptException(found.failure(), null);
      }
    }
    return placeholders;
  }

  /** Runs a step before Hive gets the statement, and adds the statement's place to any error. */
  private static <T> T reading(Statement statement, Supplier<T> step) {
    try {
      return step.get();
    } catch (ScriptException e) {
      throw e;
    } catch (IllegalArgumentException e) {
      throw new ScriptException(
          Failure.reading(statement.placeOf(0), String.valueOf(e.getMessage())), e);
    }
  }

  private Failure explain(
      Statement statement,
      HiveStatement classified,
      List<Found> placeholders,
      StatementException failure) {
    for (Found found : placeholders) {
      // If the placeholder made a path invalid, Hive's reason shows it with the closing brace
      // escaped.
      if (classified instanceof HiveStatement.Unparsed
          || failure.reason().contains("{" + found.name())) {
        return found.failure();
      }
    }
    try {
      return new Diagnosis(statement, classified, failure, sandbox).failure();
    } catch (IllegalStateException e) {
      // Substitution itself is what failed, or the test has ended meanwhile.
      return new Failure(
          failure.phase(), statement.placeOf(0), failure.reason(), null, failure.hints());
    }
  }
}
