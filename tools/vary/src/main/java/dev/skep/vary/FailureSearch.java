package dev.skep.vary;

import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.Rerun;
import dev.skep.script.Statement;
import dev.skep.vary.runs.Observation;
import dev.skep.vary.runs.RunComparison;
import dev.skep.vary.runs.RunComparison.Finding;
import dev.skep.vary.runs.RunComparison.Side;
import dev.skep.vary.runs.RunRecorder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out which variation made a test fail, and at which statement, by running it again. */
final class FailureSearch {

  /** A statement may move without harm, in what the test does not check. So several are tried. */
  private static final int STATEMENTS_TRIED = 5;

  /** Rows can only be reordered with these plans, which may be what really changed the answer. */
  private static final List<Variation> PLANS_FOR_REORDERING =
      List.of(
          Variation.NO_VECTORIZATION,
          Variation.NO_FETCH,
          Variation.NO_MERGED_SORTS,
          Variation.NO_EARLY_LIMIT);

  private record Attempt(RecordedRun run, @Nullable Throwable failure) {
    boolean failed() {
      return failure != null;
    }

    Side side(String name) {
      return new Side(name, run.recorder().record(null));
    }
  }

  private final Rerun test;
  private final long seed;
  private final FirstResults first;
  private final Map<Variations, Attempt> attempts = new HashMap<>();

  FailureSearch(Rerun test, long seed, FirstResults first) {
    this.test = test;
    this.seed = seed;
    this.first = first;
  }

  /** Returns the error for a test that has failed under a combination of variations. */
  AssertionError explain(Variations combined, Throwable failure) {
    if (Thread.currentThread().isInterrupted() || failure instanceof InterruptedException) {
      return new AssertionError("The test was stopped while it was being varied", failure);
    }
    Throwable unvaried = attempt(Variations.NONE).failure();
    if (unvaried != null) {
      return error(
          "The test passed once, but it fails when it runs again with nothing varied.", unvaried);
    }
    Variations guilty = narrow(combined);
    Throwable cause = attempt(guilty).failure();
    List<String> lines = new ArrayList<>();
    lines.add(
        "The test passes only %s. It fails when %s."
            .formatted(isPlanOnly(guilty) ? "with one plan" : "by luck", guilty.condition()));
    firstMoved(guilty)
        .ifPresent(
            finding -> {
              Statement statement = statementOf(finding, guilty);
              lines.add(finding.text());
              if (statement != null && !isPlanOnly(guilty)) {
                lines.addAll(causesIn(statement, guilty));
              }
            });
    if (isPlanOnly(guilty)) {
      lines.add(adviceOnPlan(guilty.all().get(0)));
    }
    return error(String.join("\n", lines), cause == null ? failure : cause);
  }

  /**
   * Picks one variation under which the test fails. Those of the rows go first, since another plan
   * also changes their order, and is then not at fault.
   */
  private Variations narrow(Variations combined) {
    List<Variations> candidates = new ArrayList<>();
    if (combined.direction() != 0) {
      PLANS_FOR_REORDERING.stream()
          .map(Variations::of)
          .filter(plan -> attempt(plan).failed() && !orderMovesMoreThan(plan))
          .findFirst()
          .ifPresent(candidates::add);
    }
    candidates.addAll(List.of(Variations.ORDER, Variations.OPPOSITE_ORDER));
    combined.all().forEach(one -> candidates.add(Variations.of(one)));
    return candidates.stream().filter(one -> attempt(one).failed()).findFirst().orElse(combined);
  }

  /** Whether the statement that a plan moves also gives other rows in the two orders. */
  private boolean orderMovesMoreThan(Variations plan) {
    RunComparison orders =
        RunComparison.apartFromRounding(
            attempt(Variations.ORDER).side("one order"),
            attempt(Variations.OPPOSITE_ORDER).side("the other"));
    return firstMoved(plan)
        .map(Finding::about)
        .filter(moved -> orders.differsAt(moved.step()))
        .isPresent();
  }

  private Optional<Finding> firstMoved(Variations variations) {
    Side usual =
        attempt(Variations.NONE)
            .side("the first run")
            .repeatedAs(run(Variations.NONE, null).run().recorder().record(null));
    Side varied =
        attempt(variations)
            .side("the varied run")
            .repeatedAs(run(variations, null).run().recorder().record(null));
    List<Finding> moved =
        new ArrayList<>(RunComparison.apartFromRounding(usual, varied).findings());
    RunComparison.apartFromRounding(withOrderedResults(usual), withOrderedResults(varied))
        .findings()
        .stream()
        .filter(finding -> moved.stream().noneMatch(known -> known.text().equals(finding.text())))
        .toList()
        .forEach(moved::add);
    if (moved.stream().map(finding -> statementOf(finding, variations)).distinct().count() < 2) {
      return moved.stream().findFirst();
    }
    return moved.stream()
        .limit(STATEMENTS_TRIED)
        .filter(
            finding -> {
              Statement statement = statementOf(finding, variations);
              return statement != null && run(variations, statement).failed();
            })
        .findFirst()
        .or(() -> moved.stream().findFirst());
  }

  private static Side withOrderedResults(Side side) {
    return new Side(
        side.name(), side.run().withOrderedResults(), side.again().withOrderedResults());
  }

  private @Nullable Statement statementOf(Finding finding, Variations variations) {
    Observation about = finding.about();
    return about == null ? null : attempt(variations).run().recorder().statementOf(about);
  }

  private List<String> causesIn(Statement statement, Variations guilty) {
    Causes causes = new Causes(statement, guilty);
    try {
      test.run(causes);
    } catch (Throwable unexpected) {
      // The message is of use without a cause.
      return List.of();
    }
    return causes.found();
  }

  private static boolean isPlanOnly(Variations variations) {
    return variations.all().size() == 1 && !variations.all().get(0).planSettings().isEmpty();
  }

  private static String adviceOnPlan(Variation plan) {
    Map.Entry<String, String> setting = plan.planSettings().entrySet().iterator().next();
    return ("Only the plan has changed, so this is probably a fault of Hive's. If the varied answer"
            + " is the right one, avoid the fault with SET %s=%s, and correct the test. If not,"
            + " production may give the wrong answer whenever it takes that plan.")
        .formatted(setting.getKey(), setting.getValue());
  }

  private AssertionError error(String explanation, Throwable failure) {
    return new AssertionError(
        "%s\nThe test then fails with:\n%s\nRepeat this with --seed %d, or in Java with -D%s=%3$d."
            .formatted(
                explanation,
                RunRecorder.describe(failure).strip().indent(2).stripTrailing(),
                seed,
                Setting.VARY_SEED),
        failure);
  }

  private Attempt attempt(Variations variations) {
    return attempts.computeIfAbsent(variations, any -> run(variations, null));
  }

  /** Varies only the statements at the place of {@code only}, or all with null. */
  private Attempt run(Variations variations, @Nullable Statement only) {
    VariedRun varied = new VariedRun(variations, seed, first);
    RecordedRun run =
        new RecordedRun(
            new RunRecorder(error -> false, false),
            only == null ? varied : varied.only(one -> one.location().equals(only.location())));
    try {
      test.run(run);
      return new Attempt(run, null);
    } catch (Throwable failure) {
      return new Attempt(run, failure);
    }
  }
}
