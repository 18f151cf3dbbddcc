package dev.skep.coverage.mutation;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sandbox.FixtureRow;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.WritableTable;
import dev.skep.internal.sql.HiveStatement;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one shell of a test asks of its sandbox with no mistake planted, and the answers. A run with
 * a mutant is given those answers that the mutant cannot change, so Hive does only the rest. This
 * works for a test in any language.
 *
 * <p>A step is a call that may change the sandbox, with the look-ups that come before it.
 */
final class RecordedCalls {

  private static final Set<String> STEPS = Set.of("start", "execute", "insert");

  /** These return plain data. Any other call may give the test a way around the recording. */
  private static final Set<String> LOOKUPS =
      Set.of(
          "classify",
          "substitute",
          "setting",
          "table",
          "columns",
          "timeZone",
          "currentDatabase",
          "isUntouched");

  /**
   * These leave out work that changes no row. A test that can tell, as one of statistics does,
   * fails while it is recorded, and then runs whole.
   */
  private static final Map<String, String> LESS_WORK =
      Map.of(
          "hive.stats.autogather", "false",
          "hive.stats.column.autogather", "false",
          "hive.vectorized.execution.enabled", "false");

  /** A snapshot copies each table's folder, and this many take about as long as a cheap step. */
  private static final int TABLES_COPIED_IN_A_STEP = 50;

  private record Answer(@Nullable Object value, @Nullable RuntimeException failure) {
    @Nullable Object get() {
      if (failure != null) {
        throw failure;
      }
      return value;
    }
  }

  private record Step(String question, Answer answer, TableUse use) {}

  private record Lookup(int step, String question) {}

  /** The sandbox as it is before a step. */
  record Checkpoint(int step, Snapshot snapshot) {}

  private final List<Step> steps = new ArrayList<>();
  private final Map<Lookup, Answer> lookups = new HashMap<>();
  private final Map<Mutant.Start, BitSet> stepsOfStatements = new HashMap<>();
  private final TableUse.Tracker tables = new TableUse.Tracker();

  /** The shared set-up from which the recorded shell started, or null. */
  private @Nullable Snapshot setUp;

  private boolean isOutdated;

  /** How many steps have run again since the last checkpoint, which a new one would have saved. */
  private long repeatedSteps;

  /** The first step before which the test had a way around the recording. */
  private int unresumableFrom = Integer.MAX_VALUE;

  private boolean mayReadUnseen;

  /** One run of the shell. The first one records. */
  final class Run {
    private final boolean isRecording;
    private final int resumedAt;
    private BitSet skipped = new BitSet();
    private BitSet current = new BitSet();
    private @Nullable Sandbox leased;
    private @Nullable Snapshot ownSetUp;
    private int step;
    private boolean isPastChange;
    private boolean hasSkipped;
    private boolean isOffRecording;
    private boolean hasDiverged;

    /** Takes the step at which the sandbox that it will be given stands. */
    Run(int resumedAt) {
      this.isRecording = steps.isEmpty();
      this.resumedAt = resumedAt;
    }

    /** A sandbox that stands in for {@code sandbox}. */
    Sandbox of(LocalSandbox sandbox) {
      leased = sandbox;
      return proxy(LocalSandbox.class, () -> sandbox, "");
    }

    /** The sandbox behind the stand-in. */
    Sandbox leased() {
      return requireNonNull(leased);
    }

    /** The test has come to a statement, which is written in a file unless this is empty. */
    void reached(Optional<Mutant.Start> statement, boolean isChanged) {
      BitSet own =
          statement
              .map(one -> stepsOfStatements.computeIfAbsent(one, any -> new BitSet()))
              .orElseGet(BitSet::new);
      current = own;
      if (isChanged && !isPastChange && !isRecording && !mayReadUnseen) {
        skipped = TableUse.unaffected(steps.stream().map(Step::use).toList(), own);
      }
      isPastChange |= isChanged;
    }

    /** The step that comes next, if another run could begin there and that is worth a snapshot. */
    OptionalInt stepForCheckpoint() {
      repeatedSteps += step - resumedAt;
      if (step <= resumedAt
          || step >= unresumableFrom
          || repeatedSteps * TABLES_COPIED_IN_A_STEP < tables.size()) {
        return OptionalInt.empty();
      }
      repeatedSteps = 0;
      return OptionalInt.of(step);
    }

    /** Whether the test has left the recording where that was not allowed for. */
    boolean hasDiverged() {
      return hasDiverged;
    }

    private <T> T proxy(Class<T> type, Supplier<Object> target, String table) {
      InvocationHandler handler =
          (proxy, method, given) -> {
            Object[] arguments = given == null ? new Object[0] : given;
            Supplier<Answer> hive = () -> invoke(target.get(), method, arguments);
            String question = table + "." + method.getName() + describe(Arrays.asList(arguments));
            Answer answer = answer(method.getName(), arguments, question, table, hive, target);
            if (method.getReturnType().equals(WritableTable.class) && answer.failure == null) {
              // A recorded table belongs to the sandbox of an earlier run.
              Supplier<Object> own = () -> requireNonNull(hive.get().get());
              return proxy(WritableTable.class, own, String.valueOf(arguments[1]));
            }
            return answer.get();
          };
      return type.cast(
          Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private Answer answer(
        String method,
        Object[] arguments,
        String question,
        String table,
        Supplier<Answer> hive,
        Supplier<Object> target) {
      if (method.equals("resume")) {
        ownSetUp = (Snapshot) arguments[0];
        // A checkpoint holds the set-up already.
        return resumedAt > 0 ? new Answer(null, null) : hive.get();
      }
      if (method.equals("start")) {
        requireRecordedSetUp();
        Map<Object, Object> settings = new HashMap<>(LESS_WORK);
        settings.putAll((Map<?, ?>) arguments[0]);
        arguments[0] = settings;
        if (resumedAt > 0) {
          // The snapshot has the settings and variables.
          ((Sandbox) target.get()).start(Map.of(), Map.of());
        }
      }
      if (isRecording) {
        // This comes before the call, as statements may run inside it.
        if (!STEPS.contains(method) && !LOOKUPS.contains(method) && !method.equals("close")) {
          unresumableFrom = Math.min(unresumableFrom, step);
          mayReadUnseen |= !method.equals("conf");
        }
        return record(method, arguments, question, table, hive.get());
      } else if (STEPS.contains(method)) {
        return step(question, hive);
      }
      // Parsing is the one look-up that is slow.
      boolean isFromRecording = step < resumedAt || method.equals("classify");
      Answer known = isFromRecording ? lookups.get(new Lookup(step, question)) : null;
      return known != null && (step < resumedAt || !isOffRecording) ? known : live(method, hive);
    }

    private void requireRecordedSetUp() {
      if (isRecording) {
        setUp = ownSetUp;
        Optional.ofNullable(setUp)
            .flatMap(ShellHistory::before)
            .ifPresent(history -> tables.add(history.tables));
      } else if (!Objects.equals(setUp, ownSetUp)) {
        isOutdated = true;
        Answer unused = diverge();
      }
    }

    private Answer live(String method, Supplier<Answer> hive) {
      return step < resumedAt && !method.equals("close") ? diverge() : hive.get();
    }

    private Answer record(
        String method, Object[] arguments, String question, String table, Answer answer) {
      if (STEPS.contains(method)) {
        TableUse use =
            arguments[0] instanceof HiveStatement statement
                ? tables.of(statement)
                : table.isEmpty() ? TableUse.NONE : tables.ofRowsFor(table);
        steps.add(new Step(question, answer, use));
        current.set(step++);
      } else if (LOOKUPS.contains(method)) {
        lookups.put(new Lookup(step, question), answer);
      }
      return answer;
    }

    private Answer step(String question, Supplier<Answer> hive) {
      int number = step++;
      Step recorded = number < steps.size() ? steps.get(number) : null;
      if (recorded != null && recorded.question.equals(question)) {
        hasSkipped |= skipped.get(number);
        return number < resumedAt || skipped.get(number) ? recorded.answer : hive.get();
      }
      if (!isPastChange || (hasSkipped && !current.get(number))) {
        return diverge();
      }
      if (!current.get(number)) {
        // The mutant has made the test take another way, on which everything must run.
        skipped.clear();
        isOffRecording = true;
      }
      return hive.get();
    }

    private Answer diverge() {
      hasDiverged = true;
      throw new IllegalStateException("This test does not do the same each time.");
    }
  }

  /** Whether a run has started from another set-up, so that the steps no longer line up. */
  boolean isOutdated() {
    return isOutdated;
  }

  /** The first step of a statement, or -1 if this shell does not come to it. */
  int firstStepOf(Mutant.Start statement) {
    return stepsOfStatements.getOrDefault(statement, new BitSet()).nextSetBit(0);
  }

  private static String describe(@Nullable Object value) {
    if (value instanceof HiveStatement statement) {
      return statement.text();
    } else if (value instanceof FixtureRow row) {
      return describe(row.values());
    } else if (value instanceof List<?> items) {
      return items.stream().map(RecordedCalls::describe).toList().toString();
    }
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
  }

  private static Answer invoke(Object target, Method method, Object[] arguments) {
    try {
      return new Answer(method.invoke(target, arguments), null);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      return new Answer(null, (RuntimeException) e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(method + " is a public method of a public interface", e);
    }
  }
}
