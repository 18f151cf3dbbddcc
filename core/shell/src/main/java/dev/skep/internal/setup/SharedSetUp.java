package dev.skep.internal.setup;

import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.shell.StatementRunner;
import dev.skep.script.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The state that the first steps of a test's set-up left, from which later tests may start.
 *
 * @param steps those that it takes the place of
 * @param rest the statements of the last of these steps that had not run yet
 * @param statements how many had run
 * @param hasComputedDefaults whether an insert may have to work out a column's default
 */
record SharedSetUp(
    SetUpInputs inputs,
    List<SetUpStep> steps,
    List<Statement> rest,
    int statements,
    boolean hasComputedDefaults,
    Snapshot snapshot,
    StatementRunner.Notes notes) {

  private static final int MAX_KEPT = 16;

  /** A table's definition takes some 20 KB, so this keeps the states within about 400 MB. */
  private static final int MAX_STATEMENTS = 20_000;

  /** The most recently used comes first. */
  private static final List<SharedSetUp> KEPT = new ArrayList<>();

  /** Finds the accepted state that saves a test with these inputs and steps the most work. */
  static synchronized Optional<SharedSetUp> best(
      SetUpInputs inputs, List<SetUpStep> steps, Predicate<Snapshot> isAccepted) {
    Optional<SharedSetUp> best =
        KEPT.stream()
            .filter(kept -> kept.stepsInCommon(steps) == kept.steps.size())
            .sorted(Comparator.comparingInt(SharedSetUp::statements).reversed())
            .filter(kept -> kept.inputs.holdFor(inputs) && isAccepted.test(kept.snapshot))
            .findFirst();
    best.ifPresent(SharedSetUp::keep);
    return best;
  }

  /** The greatest number of these steps that an earlier test began with too. */
  static synchronized int stepsSeenBefore(List<SetUpStep> steps) {
    return KEPT.stream().mapToInt(kept -> kept.stepsInCommon(steps)).max().orElse(0);
  }

  /** Makes a state the most recently used one, and frees the least recently used if need be. */
  static synchronized void keep(SharedSetUp state) {
    KEPT.removeIf(kept -> kept.snapshot.equals(state.snapshot));
    KEPT.add(0, state);
    while (KEPT.size() > MAX_KEPT
        || (KEPT.size() > 1
            && KEPT.stream().mapToInt(SharedSetUp::statements).sum() > MAX_STATEMENTS)) {
      KEPT.remove(KEPT.size() - 1).snapshot.close();
    }
  }

  private int stepsInCommon(List<SetUpStep> others) {
    int mismatch = Arrays.mismatch(steps.toArray(), others.toArray());
    return mismatch < 0 ? steps.size() : mismatch;
  }
}
